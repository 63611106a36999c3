"""The web edition, built afresh and served from a folder of a plain web server.

Set BOOTSTRAP_COURSE_SITE to a site that is already built, to test that one.
"""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import urljoin

import pytest

from tests.conftest import missing
from tests.lessons.running import ROOT
from tools.browser import served
from tools.site import pyodide


@pytest.fixture(scope="session")
def site(browser, tmp_path_factory):
    if built := os.environ.get("BOOTSTRAP_COURSE_SITE"):
        return Path(built).resolve()
    if not (pyodide.cache_folder() / pyodide.LOCK).exists():
        missing("Pyodide is not cached: run `python run.py site` once")
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared
    folder = shared / "www" / "course"
    with closing(sqlite3.connect(shared / "site-lock", timeout=3600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")  # the first process builds it, and the others wait
        if not (folder / "slides").exists():
            command = [sys.executable, "-m", "tools.site", f"--into={folder}"]
            subprocess.run(command, cwd=ROOT, check=True)
    return folder


@pytest.fixture(scope="session")
def address(site):
    with served(site) as top:
        yield top


def is_fine(response):
    """JupyterLite asks the site about each folder, also those that only the browser has."""
    return response.status < 400 or "/lite/api/contents/" in response.url


@pytest.fixture
def visit(browser, address):
    """Opens a page. It may ask for nothing outside the site, and nothing may fail."""
    context, faults = browser.new_context(), []
    context.set_default_timeout(30_000)
    page = context.new_page()
    context.on("weberror", lambda fault: faults.append(fault.error))
    heartbeat = urljoin(
        address, "/api/service-worker-heartbeat"
    )  # JupyterLite answers it itself
    inside = (address, heartbeat, "data:", "blob:")
    context.on("request", lambda r: r.url.startswith(inside) or faults.append(r.url))
    context.on("response", lambda r: is_fine(r) or faults.append(r.url))

    def open_page(name, width=1280, height=720):
        page.set_viewport_size({"width": width, "height": height})
        page.goto(address + (name if ".html" in name else f"{name}.html"))
        return page

    yield open_page
    context.close()
    assert not faults
