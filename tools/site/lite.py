"""Write site/lite: JupyterLite with the course's own notebooks, on the Python of site/python."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat

from helpers.building.command import METADATA

from ..build import NOTEBOOKS
from .packing import KERNEL

HERE = Path(__file__).parent
FORM = "your_own_data.ipynb"  # lesson 10's form alone. Its page runs it at once.
SETTINGS = {
    "appName": "The bootstrap course",
    "exposeAppInBrowser": True,  # for the bar that pages/lite-bar.html adds
    "contentsStorageName": "bootstrap-course",
    "litePluginSettings": {
        "@jupyterlite/pyodide-kernel-extension:kernel": {
            "pyodideUrl": "./../python/pyodide.js",
            "disablePyPIFallback": True,
            "loadPyodideOptions": {"packages": KERNEL},
        }
    },
}
OVERRIDES = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 3},
    "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
}


def address_of(notebook: str) -> str:
    """From the top of the site."""
    return f"lite/notebooks/index.html?path={notebook}"


def form_alone() -> nbformat.NotebookNode:
    cell = nbformat.v4.new_code_cell("# The form\nfrom helpers import workbench\n\nworkbench()")
    cell.metadata = {"jupyter": {"source_hidden": True}}
    return nbformat.v4.new_notebook(cells=[cell], metadata=METADATA)


def write_lite(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with tempfile.TemporaryDirectory() as scratch:
        own = Path(scratch, "files")
        shutil.copytree(
            NOTEBOOKS, own, ignore=shutil.ignore_patterns(".*", "checks", "my-data")
        )
        nbformat.write(form_alone(), own / FORM)
        Path(scratch, "overrides.json").write_text(json.dumps(OVERRIDES))
        configuration = {"jupyter-lite-schema-version": 0, "jupyter-config-data": SETTINGS}
        Path(scratch, "jupyter-lite.json").write_text(json.dumps(configuration))
        command = [sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={folder}"]
        command += ["--apps=notebooks", "--apps=tree", "--apps=edit", "--no-sourcemaps"]
        built = subprocess.run(command, cwd=scratch, capture_output=True, text=True)
    if built.returncode:
        raise SystemExit(
            f"JupyterLite could not be built:\n{built.stdout[-2000:]}{built.stderr[-2000:]}"
        )
    bar = (HERE / "pages/lite-bar.html").read_text(encoding="utf-8").replace("THE_FORM", FORM)
    page = folder / "notebooks/index.html"
    html = page.read_text(encoding="utf-8")
    page.write_text(html.replace("</body>", f"{bar}</body>"), encoding="utf-8")
