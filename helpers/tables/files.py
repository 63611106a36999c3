"""The content of a path, an upload or pasted text, up to the size limit."""

import os
import re
from pathlib import Path
from typing import IO

MAX_BYTES = 50_000_000
File = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes] | IO[str]
LOOKS_LIKE_PATH = re.compile(r"[/\\~].*|[A-Za-z]:.*|.*\.[A-Za-z]\w{1,4}|[^\d,;]+|\S*[/\\]\S*")


def load(file: File) -> bytes | str:
    if isinstance(file, str):
        file = path_or_text(file)
    if isinstance(file, os.PathLike):
        file = content_of(os.path.expanduser(file))
    if not isinstance(file, str | bytes | bytearray | memoryview):
        if not hasattr(file, "read"):
            raise ValueError("Give a file's path, an uploaded file or pasted text.")
        if file.seekable():
            file.seek(0)  # the same upload is read again after each question
        file = file.read(MAX_BYTES + 1)
    check_size(len(file), "The file")
    return file if isinstance(file, str) else bytes(file)


def path_or_text(text: str) -> Path | str:
    if "\n" in text.strip() or len(text) >= 1000:
        return text
    name = text.strip().strip("\"'")
    if re.match(r"https?://|ftp://|www\.", name):
        raise ValueError("That is a web address. Download the file, then choose it here.")
    return Path(name) if os.path.isfile(name) or LOOKS_LIKE_PATH.fullmatch(name) else text


def content_of(path: str) -> bytes:
    if os.path.isdir(path):
        raise ValueError(f"This is a folder: {path}")
    if not os.path.isfile(path):
        raise ValueError(f"There is no such file: {path}")
    try:
        with open(path, "rb") as opened:
            return opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"{path} can't be opened: {error.strerror}.") from error


def check_size(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"{what} is larger than {MAX_BYTES // 10**6} MB. Keep fewer columns.")
