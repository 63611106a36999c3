"""Each student's feedback: as a web page, and packed as Moodle or Canvas takes it back."""

import hashlib
import json
import re
from html import escape
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from .downloads import Sender, sender_of
from .marking import Judged, Result

LONGEST_NAME = 120  # in bytes. Most disks allow 255, and a Cyrillic letter takes two.


def page(title: str, parts: list[str]) -> bytes:
    """A web page of parts that are HTML already."""
    style = "font-family: sans-serif; max-width: 44em; margin: 2em auto; padding: 0 1em"
    html = (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f'<title>{escape(title)}</title><body style="{style}">'
        f"<h1>{escape(title)}</h1>{''.join(parts)}"
    )
    return html.encode(errors="replace")


def paragraph(words: str) -> str:
    return f'<p style="white-space: pre-wrap; overflow-wrap: anywhere">{escape(words)}</p>'


def headline(result: Result) -> str:
    score = f"{sum(result.marks)} of {len(result.marks)}" if result.marks else "not marked"
    return f"{result.student or 'Your homework'}: {score}"


def side_by_side(judged: Judged) -> str:
    return f"Your answer: {judged.given or 'none'}. The right one: {judged.right}."


def parts_of(result: Result) -> list[str]:
    parts = [paragraph(f"⚠ {sentence}") for sentence in result.trouble]
    for number, judged in result.judged.items():
        parts.append(f"<h3>{number}. {escape(judged.topic)}</h3>")
        parts.append(paragraph(side_by_side(judged)))
        parts.append(judged.verdict._repr_html_())
    if result.written:
        parts.append("<h3>Your words, which your teacher marks</h3>")
        parts.append(paragraph(result.written))
    return parts


def as_page(results: list[Result]) -> bytes:
    """The feedback on all the files of one student."""
    if len(results) == 1:
        return page(headline(results[0]), parts_of(results[0]))
    parts = []
    for result in results:
        parts += [f"<h2>{escape(headline(result))}</h2>", paragraph(result.file)]
        parts += parts_of(result)
    return page("Your homework", parts)


def as_notebook(result: Result) -> bytes:
    """The feedback as a notebook of one cell, which is plain text."""
    lines = [headline(result), *result.trouble]
    for number, judged in result.judged.items():
        lines += ["", f"{number}. {judged.topic}", side_by_side(judged), repr(judged.verdict)]
    cell = {"cell_type": "raw", "metadata": {}, "source": "\n".join(lines)}
    notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook).encode()


def page_name(file: str) -> str:
    """A name that any disk takes. One that had to be changed ends in a sign of the whole."""
    whole = file.replace("/", " - ")
    allowed = re.sub(r'[\x00-\x1f<>:"\\|?*]|^\.', "_", whole)
    name = allowed.encode(errors="replace")[:LONGEST_NAME].decode(errors="ignore")
    if name != whole:
        name += " " + hashlib.sha256(file.encode(errors="replace")).hexdigest()[:6]
    return f"{name}.html"


def for_upload(results: list[Result]) -> bytes | None:
    """A zip of the feedback under the download's own names, if the system takes one."""
    by_sender: dict[Sender, list[Result]] = {}
    for result in results:
        if sender := sender_of(result.file):
            by_sender.setdefault(sender, []).append(result)
    files = {}
    for sender, own in by_sender.items():
        name = sender.prefix
        if sender.system == "Moodle":
            files[f"{name}feedback.html"] = as_page(own)
        # Canvas gives the file the submission's own name, so it must be of the same kind.
        elif sender.system == "Canvas" and name.lower().endswith(".zip"):
            files[name] = zipped({"feedback.html": as_page(own)})
        elif sender.system == "Canvas" and name.lower().endswith(".ipynb"):
            files[name] = as_notebook(own[0])
    return zipped(files) if files else None


def zipped(files: dict[str, bytes]) -> bytes:
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, file in files.items():
            archive.writestr(name, file)
    return content.getvalue()
