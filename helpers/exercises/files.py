"""Find and run the Python files that hold the judges and the problem sets.

The course's own are in notebooks/checks/. A teacher's lie beside their notebook.
"""

import runpy
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ..datasets import HOME

COURSE_CHECKS = HOME / "notebooks" / "checks"
DECLARED: list[Any] = []  # what `exercise`, `multiple_choice` and `question` have just made


@dataclass
class CheckFile:
    """A file that has been run: its `names`, and the exercises or questions it `declared`."""

    path: Path
    names: dict[str, Any]
    declared: list[Any]


def files_named(name: str, folder: Path) -> list[Path]:
    """The files of this name that a notebook in `folder` can use, the nearest first."""
    places = [folder, folder / "checks", COURSE_CHECKS]
    return [place / name for place in places if (place / name).is_file()]


def load(path: Path) -> CheckFile:
    """Run a file, unless it has been run as it now stands."""
    return run(path.resolve(), path.read_bytes())


@cache
def run(path: Path, content: bytes) -> CheckFile:
    """`content` is there for the cache, so that an edit counts at once."""
    DECLARED.clear()
    names = runpy.run_path(str(path))
    return CheckFile(path, names, list(DECLARED))
