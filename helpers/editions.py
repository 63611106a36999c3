"""Tell a notebook that is as the course issued it from one that somebody has written in."""

import hashlib
import json
from pathlib import Path

LIST = ".editions"  # beside the notebooks: a sign of each edition that has been built


def sign_of(notebook: bytes) -> str:
    """A short text that changes with what the cells say, and not when they are only run."""
    cells = json.loads(notebook)["cells"]
    sources = ["".join(cell["source"]) for cell in cells]
    written = [source for source in sources if source.strip()]  # Shift+Enter adds an empty one
    return hashlib.sha256(json.dumps(written).encode()).hexdigest()[:16]


def editions(folder: Path) -> list[str]:
    return (folder / LIST).read_text().split() if (folder / LIST).exists() else []


def add_edition(notebook: Path) -> None:
    sign = sign_of(notebook.read_bytes())
    if sign not in editions(notebook.parent):
        with (notebook.parent / LIST).open("a") as signs:
            print(sign, file=signs)


def is_unwritten(file: Path, originals: Path) -> bool:
    """Whether this is an edition from the folder `originals`, in which nobody has written."""
    if file.suffix != ".ipynb" or file.is_symlink():
        return False
    try:
        return sign_of(file.read_bytes()) in editions(originals)
    except (OSError, ValueError, LookupError, TypeError):  # it is damaged, so it stays
        return False
