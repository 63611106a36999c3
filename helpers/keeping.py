"""Write a file without ever overwriting what a person has changed."""

import hashlib
import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path


def fingerprint(file: Path) -> str:
    """A short text that changes when the file does."""
    if file.is_symlink():
        return hashlib.sha256(os.fsencode(file.readlink())).hexdigest()
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def names_for(path: Path) -> Iterator[Path]:
    """marks.csv, then marks (2).csv, marks (3).csv and so on."""
    yield path
    for number in count(2):
        yield path.with_stem(f"{path.stem} ({number})")


def write(path: Path, content: bytes, record: Path) -> Path:
    """Replace only a file that is as we wrote it. Beside an edited one, take a new name.

    `record` lists the fingerprint of each file that we have written.
    """
    for folder in path.parent, record.parent:
        folder.mkdir(parents=True, exist_ok=True)
    record.touch()
    ours = record.read_text().split()
    free = next(
        name
        for name in names_for(path)
        if not os.path.lexists(name) or fingerprint(name) in ours
    )
    with record.open("a") as lines:
        print(hashlib.sha256(content).hexdigest(), file=lines)
    free.write_bytes(content)
    return free
