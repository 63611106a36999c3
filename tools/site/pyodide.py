"""Get Pyodide from its makers. Each file is checked against its hash, and kept in the cache."""

import json
from pathlib import Path

import pooch

VERSION = "0.27.7"
ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
LOCK = "pyodide-lock.json"  # it has the hashes of the packages
CORE = {
    LOCK: "9c45b916001a750f4102fc287494f3eab215909c7535c626a20db80fd6333e2c",
    "pyodide.js": "b4cb23a53aba19c221659b9fb40a2f18281d685691dc06647fb0afd0681baf98",
    "pyodide.asm.js": "6b4c90de5b7172873f04f21884d0e9d2274e305fe32116558fe3e4fbe3618d51",
    "pyodide.asm.wasm": "a50dd1843f805a0b7c45b61037ee0d7b26dfe85efe0e18ef95a34ad24e401f5f",
    "python_stdlib.zip": "16611534726e5d8ac2bd8f926410b2dcb8d6f49aa24913463533b457a2115c16",
}
WANTED = ["ipython", "jedi", "matplotlib", "micropip", "pandas", "scipy", "sqlite3"]
WITHOUT = "To build a site without Run buttons and JupyterLite, add --no-python."


def cache_folder() -> Path:
    top = pooch.create(pooch.os_cache("bootstrap-course"), "", env="BOOTSTRAP_COURSE_CACHE")
    return Path(top.abspath, f"pyodide-{VERSION}")


def fetch(name: str, sha256: str) -> Path:
    folder = cache_folder()
    try:
        return Path(pooch.retrieve(ADDRESS + name, sha256, name, folder))
    except OSError as error:
        cause = f"It could not be downloaded from {ADDRESS} ({type(error).__name__})."
    except ValueError:
        cause = "The file that was downloaded does not have the right hash."
    raise SystemExit(f"The site needs Pyodide's {name} in {folder}. {cause} {WITHOUT}")


def core_files() -> dict[str, Path]:
    return {name: fetch(name, sha256) for name, sha256 in CORE.items()}


def packages() -> dict[str, Path]:
    """The wanted packages, and all that they depend on."""
    listed = json.loads(fetch(LOCK, CORE[LOCK]).read_bytes())["packages"]
    found: dict[str, Path] = {}
    waiting = list(WANTED)
    while waiting:
        name = waiting.pop().replace("_", "-")
        if name not in found:
            found[name] = fetch(listed[name]["file_name"], listed[name]["sha256"])
            waiting += listed[name]["depends"]
    return found
