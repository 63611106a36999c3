"""Drive the system's Firefox through its Marionette port. Playwright can drive only its own."""

import json
import shutil
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .browser import free_port, wait_for_port

QUIET = {  # nothing that Firefox would fetch by itself
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
}


class Firefox:
    def __init__(self, connection: socket.socket) -> None:
        self.stream = connection.makefile("rwb")
        self.receive()  # its greeting
        self.command("WebDriver:NewSession")
        self.command("WebDriver:SetTimeouts", script=180_000)

    def receive(self) -> Any:
        """A message is its length, a colon, and JSON."""
        digits = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(digits)))

    def command(self, name: str, **parameters: Any) -> Any:
        message = json.dumps([0, 1, name, parameters]).encode()
        self.stream.write(b"%d:%b" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise RuntimeError(error["message"])
        return result.get("value", result) if isinstance(result, dict) else result

    def go(self, address: str) -> None:
        self.command("WebDriver:Navigate", url=address)

    def run(self, script: str) -> Any:
        """What this body of an async function returns, on the page."""
        return self.command(
            "WebDriver:ExecuteScript", script=f"return (async () => {{{script}}})()"
        )


def find_firefox() -> str | None:
    return shutil.which("firefox") or shutil.which("firefox-esr")


@contextmanager
def firefox(profile: Path) -> Iterator[Firefox]:
    port = free_port()
    settings = QUIET | {"marionette.port": port}
    lines = [
        f"user_pref({json.dumps(name)}, {json.dumps(value)});"
        for name, value in settings.items()
    ]
    (profile / "user.js").write_text("\n".join(lines))
    program = find_firefox() or "firefox"
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", str(profile)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        wait_for_port(port, process)
        with socket.create_connection(("127.0.0.1", port)) as connection:
            yield Firefox(connection)
    finally:
        process.terminate()
        process.wait()
