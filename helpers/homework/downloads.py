"""The files that a class handed in, from a folder or a zip. Nothing is unpacked onto the disk."""

import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

MAX_FILE_BYTES = 20_000_000
MAX_TOTAL_BYTES = 1_000_000_000
MAX_FILES = 10_000
MAX_FILES_OF_A_STUDENT = 500
MAX_DEPTH = 2  # a student's zip, and a zip in that
UNREADABLE = (OSError, ValueError, EOFError, RuntimeError, BadZipFile, zlib.error)
OUR_OUTPUT = re.compile(
    r"(marks|summary|gradebook|feedback|handed-in-nothing)( \(\d+\))?\.\w+|feedback/.*"
)
SENDERS = {  # how each system starts a file's name
    "Moodle": r"[^/]*_(?P<id>\d+)_assignsubmission_[a-z]+_?/?",
    "Blackboard": r"[^/]*?_(?P<id>[^/]+)_attempt_\d{4}(-\d\d){5}",
    "Canvas": r"[^/_]*(_LATE)?_(?P<id>\d+)_\d+_[^/]+",
}


@dataclass(frozen=True)
class Sender:
    """Who a learning system says that a file is from, and that part of the file's name."""

    system: str
    id: str
    prefix: str


@dataclass
class HandedIn:
    file: str
    content: bytes = b""
    trouble: str = ""


@dataclass
class Entry:
    """A file that has not been read yet."""

    file: str
    size: int
    read: Callable[[], bytes]


def sender_of(file: str) -> Sender | None:
    for system, pattern in SENDERS.items():
        if found := re.search(rf"(?:^|/)(?P<prefix>{pattern})", file):
            return Sender(system, found["id"], found["prefix"])
    return None


def owner_of(file: str) -> str:
    """What one student's files have in common: their sender, or else the zip they came in."""
    sender = sender_of(file)
    return sender.id if sender else re.split(r"(?i)(?<=\.zip)/", file)[0]


def handed_in(source: Path, ignored: list[Path]) -> list[HandedIn]:
    """Every notebook in a folder or a zip, and one file of each student who gave none."""
    if source.is_dir():
        return notebooks_among(read_all(in_folder(source, ignored)))
    try:
        archive = ZipFile(source)
    except UNREADABLE:
        raise ValueError(f"{source} is not a folder, or a zip that can be opened.") from None
    with archive:
        return notebooks_among(read_all(in_zip(archive, "")))


def is_litter(file: str) -> bool:
    """What a computer leaves in a folder, such as .ipynb_checkpoints."""
    parts = [part for part in file.split("/") if part not in (".", "..")]
    return any(part.startswith((".", "~$")) or part == "__MACOSX" for part in parts)


def in_folder(folder: Path, ignored: list[Path]) -> list[Entry]:
    entries = []
    not_handed_in = {path.resolve() for path in ignored}
    for path in sorted(folder.rglob("*")):
        file = path.relative_to(folder).as_posix()
        if is_litter(file) or OUR_OUTPUT.fullmatch(file) or path.resolve() in not_handed_in:
            continue
        if path.is_file():
            entries.append(Entry(file, path.stat().st_size, path.read_bytes))
    return entries


def in_zip(archive: ZipFile, inside: str) -> list[Entry]:
    entries = []
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        file = member.filename.replace("\\", "/")
        if not file.endswith("/") and not is_litter(file):
            read = partial(unzipped, archive, member)
            entries.append(Entry(inside + file, member.file_size, read))
    return entries


def unzipped(archive: ZipFile, member: ZipInfo) -> bytes:
    """No more than the size that the zip states. Other methods cannot be held to that."""
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValueError("it is packed by an unusual method")
    with archive.open(member) as opened:
        return opened.read(member.file_size)


def read_all(entries: list[Entry]) -> list[HandedIn]:
    """Read the files, and those in their zips, up to the limits for a whole class."""
    check_limits(len(entries), sum(e.size for e in entries if e.size <= MAX_FILE_BYTES))
    files: list[HandedIn] = []
    total = 0
    for entry in entries:
        for handed in read_entry(entry, depth=0):
            files.append(handed)
            total += len(handed.content)
            check_limits(len(files), total)
    return files


def check_limits(count: int, size: int) -> None:
    if count > MAX_FILES:
        raise ValueError(f"There are more than {MAX_FILES:,} files. Mark them in parts.")
    if size > MAX_TOTAL_BYTES:
        limit = f"{MAX_TOTAL_BYTES // 10**6:,} MB"
        raise ValueError(f"Unpacked, the files are larger than {limit}. Mark them in parts.")


def read_entry(entry: Entry, depth: int) -> Iterator[HandedIn]:
    """The file itself or, if it is a zip, those in it. A bad one stops no other."""
    try:
        if entry.size > MAX_FILE_BYTES:
            raise ValueError(f"it is larger than {MAX_FILE_BYTES // 10**6} MB")
        content = entry.read()
        if not entry.file.lower().endswith(".zip"):
            yield HandedIn(entry.file, content)
            return
        inner = in_zip(ZipFile(BytesIO(content)), f"{entry.file}/")
        check_students_zip(inner, depth)
    except UNREADABLE as error:
        yield HandedIn(entry.file, trouble=f"The file cannot be read: {error!s:.100}.")
        return
    for each in inner:
        yield from read_entry(each, depth + 1)


def check_students_zip(entries: list[Entry], depth: int) -> None:
    if not entries:
        raise ValueError("the zip is empty")
    if depth >= MAX_DEPTH:
        raise ValueError("it is a zip within too many others")
    if len(entries) > MAX_FILES_OF_A_STUDENT:
        raise ValueError(f"it holds more than {MAX_FILES_OF_A_STUDENT} files")
    if sum(entry.size for entry in entries) > 5 * MAX_FILE_BYTES:
        raise ValueError(f"unpacked, it is larger than {5 * MAX_FILE_BYTES // 10**6} MB")


def notebooks_among(files: list[HandedIn]) -> list[HandedIn]:
    """Leave out what came along with a notebook: its data, a PDF of it, Blackboard's note."""
    by_owner: dict[str, list[HandedIn]] = {}
    for handed in files:
        by_owner.setdefault(owner_of(handed.file), []).append(handed)
    kept = []
    for own in by_owner.values():
        notebooks = [handed for handed in own if may_be_notebook(handed)]
        kept += notebooks or [HandedIn(own[-1].file, trouble="This is not a notebook.")]
    return kept


def may_be_notebook(handed: HandedIn) -> bool:
    """By its name or, since some browsers add .txt or .json to it, by its content."""
    return (
        handed.file.lower().endswith((".ipynb", ".zip")) or b'"cells"' in handed.content[:999]
    )
