"""Drive JupyterLab in a real browser, for the tests, the benchmark and the README's picture."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


def find_chromium() -> str | None:
    names = ["chromium", "chromium-browser", "google-chrome", "chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@dataclass
class Lab:
    browser: Browser
    address: str
    token: str
    folder: Path

    @contextmanager
    def open(self, name: str) -> Iterator[Page]:
        """A notebook in a 1280 x 720 window, with a kernel that ends with the window."""
        page = self.browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(60_000)
        space = secrets.token_hex(4)
        try:
            page.goto(f"{self.address}/lab/workspaces/{space}/tree/{name}?token={self.token}")
            wait_for_kernel(page)
            yield page
        finally:
            api, token = f"{self.address}/api/sessions", {"token": self.token}
            for session in page.request.get(api, params={**token}).json():
                page.request.delete(f"{api}/{session['id']}", params={**token})
            page.close()


def wait_for_kernel(page: Page) -> None:
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )


def command(page: Page, name: str, **arguments: str) -> None:
    """Run one of JupyterLab's menu commands, and wait for it."""
    page.evaluate(
        "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
    )


def run_all(page: Page) -> None:
    command(page, "notebook:run-all-cells")
    wait_for_kernel(page)


def scroll_to(page: Page, index: int) -> Locator:
    """Bring a cell's output into view, and return the cell."""
    page.evaluate(
        "async i => { await jupyterapp.shell.currentWidget.content.scrollToItem(i, 'end') }",
        index,
    )
    cell = page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')
    page.wait_for_timeout(400)
    cell.evaluate("cell => cell.scrollIntoView({block: 'end'})")
    return cell


@contextmanager
def jupyterlab(folder: Path, browser: Browser | None = None) -> Iterator[Lab]:
    """The course's own launcher on this folder, with settings of its own, and a browser."""
    port = free_port()
    token = secrets.token_hex(16)
    options = [
        *(f"--port={port}", "--ip=127.0.0.1", "--no-browser", "--allow-root"),
        *("--LabApp.expose_app_in_browser=True", "--LabApp.news_url=None"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        own = {"JUPYTER_TOKEN": token, "JUPYTER_CONFIG_DIR": home, "JUPYTER_DATA_DIR": home}
        news = Path(home, "lab/user-settings/@jupyterlab/apputils-extension")
        news.mkdir(parents=True)
        (news / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
        launcher = [sys.executable, "-m", "helpers.launch", str(folder), *options]
        server = subprocess.Popen(launcher, env=os.environ | own, stderr=subprocess.DEVNULL)
        try:
            wait_for_port(port, server)
            with nullcontext(browser) if browser else chromium() as browser:
                yield Lab(browser, f"http://127.0.0.1:{port}", token, folder)
        finally:
            server.terminate()
            server.wait()


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *message: object) -> None:
        """Print no line for each request."""

    def handle(self) -> None:
        with suppress(ConnectionError):  # a page was left before its pictures came
            super().handle()


@contextmanager
def served(site: Path, handler: type[QuietHandler] = QuietHandler) -> Iterator[str]:
    """The address of this folder on a plain web server, below the server's top."""
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(handler, directory=str(site.parent))
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_port(port: int, server: subprocess.Popen) -> None:
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        if server.poll() is not None:
            break
        time.sleep(0.2)
    raise RuntimeError(f"Nothing came to listen on port {port}.")
