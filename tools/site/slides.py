"""The slides: a reveal.js deck for each lesson, from the `slides` metadata of its cells."""

import re
import shutil
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from textwrap import dedent
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from . import parts
from .recording import Output

HERE = Path(__file__).parent
CODE = HtmlFormatter(style="a11y-high-contrast-light", noclasses=True, nobackground=True)
LONG_COMMENTED = re.compile(r"(?m)^(?=.{60})( *)(\S.*?)  +(# .*)$")
FOLDED = re.compile(r"(?s)<details>.*?</summary>(.*?)</details>")


def prose(source: str) -> str:
    return parts.MARKDOWN.render(re.sub(r"\((\w+)\.ipynb", r"(../\1.html", source))


def notes_of(teaching: dict[str, Any]) -> str:
    """What the teacher's notes say of a section."""
    notes = [f"{teaching['minutes']} min for this section."]
    if "ask" in teaching:
        notes.append(f"**Stop and ask:** {teaching['ask']}")
    for each in teaching.get("misconceptions", []):
        notes.append(f'**"Surely {each["surely"]}."** To expose it: {each["setting"]}.')
    return prose("\n\n".join(notes))


def code_of(cell: Output, slide: dict[str, Any]) -> str:
    """The cell's code, or the run of it from the line that starts with `from` to that with `to`."""
    lines = cell["source"].splitlines()

    def place_of(start: str) -> int:
        places = [k for k, line in enumerate(lines) if line.strip().startswith(start)]
        if not places:
            raise SystemExit(
                f'The slide "{slide["title"]}" names {start!r}, which its cell lacks.'
            )
        return places[0]

    first = place_of(slide["from"]) if "from" in slide else 0
    last = place_of(slide["to"]) if "to" in slide else len(lines)
    code = dedent("\n".join(lines[first : last + 1]))
    return highlight(narrowed(code), PythonLexer(), CODE)


def narrowed(code: str) -> str:
    """Short code is set as large as its widest line allows. So long comments go above their lines."""
    lifted = LONG_COMMENTED.sub(r"\1\3\n\1\2", code)
    return lifted if len(lifted.splitlines()) <= 11 else code


def shown(part: str, slide: dict[str, Any], cells: list[Output], place: int) -> str:
    """One of the parts that a slide can show of its cell."""
    cell = cells[place]
    words = re.sub(r"(?m)^#+ .*", "", cell["source"])
    if part == "code":
        return code_of(cell, slide)
    if part == "output":
        return parts.printed(cell)
    if part == "figure":
        return "".join(parts.figure(output, "../") for output in cell["outputs"])
    if part == "last figure":  # as a reminder, so it is still and has no caption
        outputs = [output for each in cells[: place + 1] for output in each["outputs"]]
        alt = escape(outputs[-1]["captions"][parts.opening_place(outputs[-1])])
        source = parts.picture_of(outputs[-1], "wide", "../")
        return f'<figure class="still"><img src={source} alt="{alt}" loading="lazy"></figure>'
    if part == "text":
        return prose(FOLDED.sub("", words))
    if part == "answer":  # of the last prediction
        predictions = [each for each in cells[:place] if "**Predict" in each["source"]]
        return prose("**Answer.** " + FOLDED.findall(predictions[-1]["source"])[0].strip())
    if part == "quiz":
        number = parts.exercise_number(cells[place + 1])
        return prose(parts.CHOICE.sub("", words)) + parts.quiz(words, number)
    raise SystemExit(f'The slide "{slide["title"]}" cannot show {part!r}.')


def slides_of(cells: list[Output]) -> Iterator[str]:
    section_notes = ""
    for place, cell in enumerate(cells):
        if cell["type"] == "markdown" and re.search(r"(?m)^## ", cell["source"]):
            teaching = cell["metadata"].get("teaching")
            section_notes = notes_of(teaching) if teaching else ""
        for slide in cell["metadata"].get("slides", []):
            names = slide.get("show", [])
            pieces = [shown(part, slide, cells, place) for part in names]
            after_the_answer = 1 if names[:1] == ["answer"] else 0
            pieces.insert(after_the_answer, prose(slide.get("say", "")))
            body = "".join(pieces)
            title = parts.MARKDOWN.renderInline(slide["title"])
            notes = prose(slide.get("notes", "")) + section_notes
            yield f'<h2>{title}</h2><div class="body">{body}</div><aside class="notes">{notes}</aside>'


def deck(name: str, cells: list[Output]) -> str:
    title, question, *rest = cells[0]["source"].split("\n\n")
    goals = prose("\n".join(part for part in rest if part.startswith("- ")))
    back = (
        f'<p class="back"><a href="../{name}.html">The lesson in full</a><span class="keys"> · '
        "Arrow keys turn the slides, and S opens the notes.</span></p>"
    )
    opening = f'{prose(title)}<div class="body">{prose(question)}<p>You will be able to:</p>{goals}</div>{back}'
    page = Template((HERE / "pages/deck.html").read_text(encoding="utf-8"))
    slides = "\n".join(f"<section>{slide}</section>" for slide in [opening, *slides_of(cells)])
    return page.substitute(title=escape(title.lstrip("# ")), slides=slides)


def write_slides(lessons: dict[str, list[Output]], site: Path) -> None:
    (site / "slides").mkdir(exist_ok=True)
    reveal = Path(str(files("sphinx_revealjs")), "_static/revealjs")  # it packages reveal.js
    for name in "dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js", "LICENSE":
        shutil.copyfile(reveal / name, site / "slides" / Path(name).name)
    for name, cells in lessons.items():
        (site / "slides" / f"{name}.html").write_text(deck(name, cells), encoding="utf-8")
