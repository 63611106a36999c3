"""Write site/python: Pyodide, and each package compiled and packed to be fetched when imported."""

import gzip
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ..build import NOTEBOOKS
from . import pyodide

HERE = Path(__file__).parent
ROOT = NOTEBOOKS.parent
Files = dict[str, bytes]  # by their path under site-packages
# Pyodide lacks these. They are plain Python, so the installed ones serve.
INSTALLED = [
    "beautifulsoup4",
    "comm",
    "et-xmlfile",
    "ipywidgets",
    "openpyxl",
    "soupsieve",
    "tqdm",
    "typing-extensions",
    "xlrd",
]
LITE_WHEELS = "share/jupyter/labextensions/@jupyterlite/pyodide-kernel-extension/static/pypi"
# JupyterLite's kernel asks for these by name. They need no installing here: see sitecustomize.py.
KERNEL = [
    "micropip",
    "piplite",
    "ssl",
    "sqlite3",
    "ipykernel",
    "comm",
    "pyodide_kernel",
    "jedi",
    "ipython",
]
NEVER_READ = re.compile(
    r"\.(pyi|pxd|pyx|h|a|c|pyc|afm)$|/RECORD$|/sample_data/|/DejaVu(Serif|SansMono)[^/]*$"
)
COURSE = {"helpers/**/*.py": "", "data/*": "helpers/", "notebooks/checks/*.py": "helpers/"}


def unzipped(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {
            name: archive.read(name) for name in archive.namelist() if not name.endswith("/")
        }


def zipped(contents: Files) -> bytes:
    """The same files always give the same bytes."""
    with tempfile.TemporaryFile() as file:
        with ZipFile(file, "w") as archive:
            for name, content in sorted(contents.items()):
                archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
        file.seek(0)
        return file.read()


def installed(name: str) -> Files:
    inside = [path for path in distribution(name).files or [] if ".." not in path.parts]
    return {path.as_posix(): path.read_binary() for path in inside if path.suffix != ".pyc"}


def libraries() -> dict[str, Files]:
    """Every package but the course's own."""
    wheels = pyodide.packages()
    for name in "ipykernel", "piplite", "pyodide_kernel":
        (wheels[name],) = Path(sys.prefix, LITE_WHEELS).glob(f"{name}-*.whl")
    packages = {name: unzipped(path) for name, path in wheels.items()}
    packages |= {name: installed(name) for name in INSTALLED}
    return {
        name: {
            path: content for path, content in contents.items() if not NEVER_READ.search(path)
        }
        for name, contents in packages.items()
    }


def course() -> Files:
    """The course as its wheel installs it. It keeps its source, which the form shows."""
    contents = {"page_runner.py": (HERE / "in_browser/page_runner.py").read_bytes()}
    for pattern, under in COURSE.items():
        for file in ROOT.glob(pattern):
            contents[under + file.relative_to(ROOT).as_posix()] = file.read_bytes()
    return contents


def compiled(packages: dict[str, Files]) -> dict[str, Files]:
    """With bytecode for source, which more than halves the time of an import in a browser.

    Only Pyodide's own Python can write it. That takes a minute, so the result is kept.
    """
    script = HERE / "in_browser/compile.js"
    source = zipped(
        {f"{name}/{path}": c for name, own in packages.items() for path, c in own.items()}
    )
    sign = hashlib.sha256(source + script.read_bytes()).hexdigest()[:16]
    kept = pyodide.cache_folder() / f"compiled-{sign}.zip"
    if not kept.exists():
        node = next(Path(str(files("playwright")), "driver").glob("node*"))  # it brings Node.js
        with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
            Path(scratch, "source.zip").write_bytes(source)
            subprocess.run([node, script, kept.parent, scratch], check=True)
            Path(scratch, "compiled.zip").replace(kept)
    result: dict[str, Files] = {name: {} for name in packages}
    for path, content in unzipped(kept).items():
        name, _, inside = path.partition("/")
        result[name][inside] = content
    return result


def in_parts(scipy: Files) -> dict[str, Files]:
    """SciPy is large, and a lesson uses little of it. So each subpackage is fetched by itself."""
    parts: dict[str, Files] = {}
    for path, content in scipy.items():
        top, second, *rest = [*path.split("/"), ""]
        is_subpackage = top == "scipy" and len(rest) > 1 and not second.startswith("_")
        parts.setdefault(f"scipy.{second}" if is_subpackage else "scipy", {})[path] = content
    return parts


def importable(name: str, contents: Files) -> set[str]:
    """The names whose import must fetch this package."""
    if name.startswith("scipy"):
        return {name}
    tops = {path.split("/")[0] for path in contents}
    return {top.partition(".")[0] for top in tops if not top.endswith("-info")}


def write_python(folder: Path) -> None:
    """Each archive's name holds a hash, so no cache can serve an old one."""
    core = pyodide.core_files()
    packages = compiled(libraries() | {"stdlib": unzipped(core["python_stdlib.zip"])})
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name in "pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm":
        shutil.copyfile(core[name], folder / name)
    wasm = core["pyodide.asm.wasm"].read_bytes()
    (folder / "pyodide.asm.wasm.bin").write_bytes(gzip.compress(wasm, mtime=0))

    stdlib = packages.pop("stdlib")
    # The loader asks for a shared library by its bare name, beside Pyodide itself.
    shared = packages.pop("openblas") | packages["scipy"]
    for path, content in shared.items():
        if Path(path).match("lib*.so"):
            (folder / Path(path).name).write_bytes(content)
    packages |= in_parts(packages.pop("scipy")) | {"course": course()}
    archives: dict[str, str] = {}
    for name, contents in packages.items():
        content = zipped(contents)
        file = f"{name}-{hashlib.sha256(content).hexdigest()[:10]}.zip"
        (folder / file).write_bytes(content)
        archives |= dict.fromkeys(importable(name, contents), file)

    stdlib["sitecustomize.py"] = (HERE / "in_browser/sitecustomize.py").read_bytes()
    (folder / "python_stdlib.zip").write_bytes(zipped(stdlib))
    (folder / "archives.json").write_text(json.dumps(archives))
    write_lock(folder, json.loads(core[pyodide.LOCK].read_bytes())["info"])


def write_lock(folder: Path, info: dict[str, str]) -> None:
    """A list of packages that are all one empty file, so that JupyterLite installs nothing."""
    nothing = zipped({})
    (folder / "nothing.zip").write_bytes(nothing)
    entry = {
        "version": "0",
        "file_name": "nothing.zip",
        "sha256": hashlib.sha256(nothing).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "imports": [],
        "depends": [],
    }
    packages = {name.replace("_", "-"): entry | {"name": name} for name in KERNEL}
    (folder / pyodide.LOCK).write_text(json.dumps({"info": info, "packages": packages}))
