"""Give a learner their own copy of the lessons, and open it in JupyterLab."""

import os
import shutil
import sys
from inspect import getdoc
from pathlib import Path

from .datasets import HOME
from .editions import LIST, is_unwritten
from .keeping import fingerprint, names_for
from .tables.files import MAX_BYTES

RECORD = ".copied"  # a fingerprint of each file that has been brought to a learner's folder
LITTER = {
    "__pycache__",
    ".virtual_documents",
    ".ipynb_checkpoints",
    ".DS_Store",
    "my-data",
    RECORD,
    LIST,
}


def copy_lessons(folder: Path, source: Path = HOME / "notebooks") -> None:
    """Bring every file of `source` that `folder` lacks. A learner's work is never overwritten."""
    folder.mkdir(exist_ok=True)
    (folder / RECORD).touch()
    brought = (folder / RECORD).read_text().split()
    for file in sorted(source.rglob("*")):
        name = file.relative_to(source)
        if LITTER & set(name.parts) or (file.is_dir() and not file.is_symlink()):
            continue
        if name.parts[0] == "checks":  # they are found where they are, so they never go stale
            continue
        target, version = folder / name, fingerprint(file)
        if not os.path.lexists(target):
            copy(file, target)
        elif version not in brought and version != fingerprint(target):
            place = next(path for path in names_for(target) if is_free(path, source))
            copy(file, place)
            if place != target:
                print(f'Your {name} is kept. Another version of it is now "{place.name}".')
        if version not in brought:
            with (folder / RECORD).open("a") as record:
                print(version, file=record)


def is_free(path: Path, source: Path) -> bool:
    return not os.path.lexists(path) or is_unwritten(path, source)


def copy(file: Path, target: Path) -> None:
    """Copy under another name first, so that an interruption leaves no half a lesson."""
    target.parent.mkdir(parents=True, exist_ok=True)
    part = target.with_name(f".{os.getpid()}.part")
    shutil.copyfile(file, part, follow_symlinks=False)
    part.replace(target)


def start(folder: Path, options: list[str]) -> None:
    """Fill `folder`, and start JupyterLab on its first lesson. `options` go to JupyterLab."""
    from jupyterlab.labapp import LabApp

    if folder.resolve() != (HOME / "notebooks").resolve():
        try:
            copy_lessons(folder)
        except OSError as error:
            raise SystemExit(f"The lessons could not be copied to {folder}: {error}") from None
    # An upload is one message. Leave room for the reader to refuse a large file itself.
    LabApp.serverapp_config["tornado_settings"] = {"websocket_max_message_size": 4 * MAX_BYTES}
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder.resolve()}",
            "--LabApp.default_url=/lab/tree/00_start_here.ipynb",
            *options,
        ]
    )


def main() -> None:
    """bootstrap-course                 open your copy of the lessons, in ./bootstrap-course
    bootstrap-course mark FILE       mark the homework in a zip or a folder (--help says more)
    bootstrap-course build NOTEBOOK  run a notebook of your own, and try it on its checks

    Further options go to JupyterLab.
    """
    if sys.argv[1:2] in (["-h"], ["--help"]):
        print(getdoc(main))
    elif sys.argv[1:2] == ["mark"]:
        from .homework import command as marking

        marking.main(sys.argv[2:])
    elif sys.argv[1:2] == ["build"]:
        from .building import command as building

        building.main(sys.argv[2:])
    else:
        start(Path("bootstrap-course"), sys.argv[1:])


if __name__ == "__main__":  # run.py names the folder
    start(Path(sys.argv[1]), sys.argv[2:])
