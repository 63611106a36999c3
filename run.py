"""Set up the course and start it. Needs Python 3.11 or later, and nothing else.

python run.py              open your own copy of the lessons, in my-lessons/
python run.py test         run the tests (--all adds the browser and the long ones)
python run.py mark FILE    mark the homework in a zip or a folder (--help says more)
python run.py edit         open the original lessons, to change the course
python run.py build        run the lessons, try their solutions and save their outputs
python run.py site         write the web edition, with its slides, to site/
python run.py benchmark    time the sliders, the numerics and the lessons

Further options go to JupyterLab, pytest or the tool.
"""

import hashlib
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent
MARKER = "made-by-run-py"  # only a folder with this file in it is ours to change
TOOLS = {
    "test": ["pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadgroup"],
    "build": ["tools.build"],
    "site": ["tools.site"],
    "benchmark": ["tools.benchmarks"],
}
CAUSES = {  # by what pip or venv said
    "Long Path|WinError 206": "Windows limits the length of a path. Move the course to a "
    r"folder with a short one, such as C:\bootstrap.",
    "ensurepip": "This Python cannot make an environment with pip in it. On Debian or Ubuntu, "
    "run: sudo apt install python3-venv",
    "No space left": "The disk is full. The packages take about 1 GB.",
    "Permission denied|Read-only|Access is denied": "You may not write in this folder. Copy "
    "the course to one of your own.",
    "Connection|ProxyError|SSLError|timed out": "The packages could not be downloaded. The "
    "first start needs the internet.",
    "No matching distribution|ResolutionImpossible": "A package is not available for this "
    "Python on this computer. The README lists the versions that work.",
}
# Python runs this for `import helpers`. A .pth file would do the same, but Python skips one
# that iCloud has hidden, and misreads an accent in it before version 3.12.4.
POINTER = """import sys
from importlib.util import module_from_spec, spec_from_file_location

spec = spec_from_file_location("helpers", {!a})
sys.modules["helpers"] = module_from_spec(spec)
spec.loader.exec_module(sys.modules["helpers"])
"""


class SetUpFailed(Exception):
    """The message is what pip or venv said."""


def environment() -> Path:
    """The folder for the packages: .venv, unless somebody else has made one."""
    for folder in ROOT / ".venv", ROOT / ".venv-course":
        ours = (folder / MARKER).is_file() and folder.resolve() == folder
        if ours or not os.path.lexists(folder):
            return folder
    sys.exit("The course made neither .venv nor .venv-course. Rename one, and start again.")


def python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def call(*command: object) -> None:
    """Run one step of the set-up."""
    done = subprocess.run(list(map(str, command)), cwd=ROOT, capture_output=True)
    if done.returncode:
        raise SetUpFailed((done.stdout + done.stderr).decode(errors="replace").strip())


def stamps(folder: Path, tools: bool) -> dict[Path, str]:
    """The files that record a finished install, with what they should say."""
    inputs = b"".join(
        (ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")
    )
    wanted = hashlib.sha256(os.fsencode(ROOT) + inputs).hexdigest()
    return {folder / name: wanted for name in ["has-course"] + ["has-tools"] * tools}


def works(folder: Path, module: str) -> bool:
    """Whether the environment's Python starts, and has this module."""
    try:
        call(python_in(folder), "-c", f"import {module}")
    except (OSError, SetUpFailed):
        return False
    return True


def ready(folder: Path, tools: bool) -> bool:
    written = stamps(folder, tools).items()
    return all(s.exists() and s.read_text() == text for s, text in written) and works(
        folder, "os"
    )


def install(folder: Path, tools: bool) -> None:
    """Install the pinned packages, in a new environment if the old one is broken."""
    import tomllib

    print(f"Installing the course's packages into {folder.name}. This takes a few minutes.")
    folder.mkdir(exist_ok=True)
    (folder / MARKER).touch()
    if (folder / "unfinished").exists() or not works(folder, "pip"):
        for old in set(folder.iterdir()) - {folder / MARKER}:
            shutil.rmtree(old) if old.is_dir() and not old.is_symlink() else old.unlink()
        (folder / "unfinished").touch()
        call(sys.executable, "-m", "venv", folder)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    packages = project["dependencies"] + project["optional-dependencies"]["dev"] * tools
    pip = [python_in(folder), "-m", "pip", "install", "--quiet", "--only-binary=:all:"]
    call(*pip, "-c", "constraints.txt", *packages)
    site = next(folder.glob("[Ll]ib/**/site-packages"))
    (site / "helpers.py").write_text(POINTER.format(str(ROOT / "helpers" / "__init__.py")))
    for stamp, text in stamps(folder, tools).items():
        stamp.write_text(text)
    (folder / "unfinished").unlink(missing_ok=True)


def prepare(tools: bool) -> Path:
    """The course's own Python, with the packages installed."""
    if not ready(environment(), tools):
        (ROOT / ".set-up-lock").touch()
        # SQLite's lock works on every system, and is let go when its holder dies.
        with closing(sqlite3.connect(ROOT / ".set-up-lock", timeout=0)) as lock:
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                print("Another start is installing the packages. Waiting for it.")
                lock.execute("PRAGMA busy_timeout = 86400000")
                lock.execute("BEGIN EXCLUSIVE")
            if not ready(environment(), tools):
                install(environment(), tools)
    return python_in(environment())


def explain(error: Exception) -> str:
    """What was said, and then the cause, if it is a known one."""
    said = "\n".join(str(error).splitlines()[-12:])
    causes = [cause for words, cause in CAUSES.items() if re.search(words, str(error))]
    return f"{said}\n\nSet-up failed. {causes[0] if causes else 'The reason is above.'}"


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            f"The course needs Python 3.11 or later, and this is {sys.version.split()[0]}."
        )
    first, rest = "".join(arguments[:1]), arguments[1:]
    if first == "build":  # it runs in the course's folder, and a teacher's notebook may not
        rest = [str(Path(name).resolve()) if Path(name).is_file() else name for name in rest]
    if first in TOOLS:
        module = [*TOOLS[first], *rest]
    elif first == "mark":
        module = ["helpers.homework.command", *rest]
    elif first == "edit":
        module = ["helpers.launch", str(ROOT / "notebooks"), *rest]
    elif first in ("-h", "--help") or first[:1].isalpha():
        print(__doc__)
        return 0 if first.startswith("-") else 2
    else:
        module = ["helpers.launch", str(ROOT / "my-lessons"), *arguments]
    try:
        python = prepare(tools=first in TOOLS)
    except KeyboardInterrupt:
        sys.exit("Set-up was interrupted. Run the same command to start it again.")
    except (SetUpFailed, OSError, sqlite3.Error) as error:
        sys.exit(explain(error))
    path = f"{python.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    env = {**os.environ, "PATH": path}
    if first == "test":  # pytest tells its workers the folder's name in UTF-8
        env["PYTHONIOENCODING"] = "utf-8"
    # Marking runs in the teacher's folder. -P keeps Python from importing a student's file there.
    flags, folder = (["-P", "-m"], None) if first == "mark" else (["-m"], ROOT)
    child = subprocess.Popen([python, *flags, *module], cwd=folder, env=env)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the child, which asks first
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
