"""Python runs this as it starts in a browser. It fetches each package when it is first imported.

So the notebooks need no cell that installs anything, and nobody waits for what they do not use.
"""

import importlib
import io
import json
import site
import sys
import zipfile
from functools import cache
from typing import Any

NEEDED_TO_FETCH = {"js", "pyodide", "pyodide_js", "_pyodide", *sys.stdlib_module_names} - {
    "sqlite3",
    "_sqlite3",
}


def download(file: str) -> bytes:
    """A file that lies beside Pyodide. An import cannot await, and a worker may block."""
    import js
    import pyodide_js

    if hasattr(js, "fetched") and js.fetched.has(file):  # a page's worker has asked ahead
        return js.fetched.get(file).to_bytes()
    request = js.XMLHttpRequest.new()
    request.open("GET", pyodide_js._api.config.indexURL + file, False)
    request.responseType = "arraybuffer"
    try:
        request.send()
    except Exception:
        raise ConnectionError(f"{file} could not be downloaded. Are you online?") from None
    if request.status != 200:
        raise ConnectionError(f"{file} is not on the site any more. Reload the page.")
    return request.response.to_bytes()


@cache
def archives() -> dict[str, str]:
    return json.loads(download("archives.json"))


@cache
def unpack(file: str) -> None:
    zipfile.ZipFile(io.BytesIO(download(file))).extractall(site.getsitepackages()[0])
    importlib.invalidate_caches()
    if file.startswith("matplotlib-"):
        quieten_matplotlib()
    if file.startswith("scipy-"):
        let_shared_libraries_load()


def quieten_matplotlib() -> None:
    """It lists its fonts on each start here, and would say so."""
    import logging

    logging.getLogger("matplotlib.font_manager").setLevel("ERROR")


def let_shared_libraries_load() -> None:
    """SciPy's modules ask the loader for OpenBLAS by name. Tell it to look beside Pyodide."""
    import pyodide_js
    from pyodide.ffi import create_proxy

    folder = pyodide_js._api.config.indexURL
    pyodide_js._module.locateFile = create_proxy(lambda name, _: folder + name)


class Fetcher:
    """It finds no module itself. It puts one in place for the usual finders that follow."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        if name.partition(".")[0] in NEEDED_TO_FETCH or "pyodide.ffi" not in sys.modules:
            return
        if name in archives():
            unpack(archives()[name])
        if "" in sys.path[:-1]:  # JupyterLite's folder is slow to search, so it comes last
            sys.path.remove("")
            sys.path.append("")


sys.meta_path.insert(0, Fetcher())
