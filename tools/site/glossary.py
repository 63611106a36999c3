"""The glossary, in which each term leads to the section that teaches it."""

import re

from docutils.nodes import make_id

from helpers.building.command import read

from ..build import NOTEBOOKS
from .parts import MARKDOWN
from .recording import Output

ENTRY = re.compile(r"(?m)^- \*\*(.+?)\*\*(.*) \(\[(\d\d)\]\((\w+)\.ipynb\)\)$")


def section_with(term: str, cells: list[Output]) -> str:
    """The heading under which a lesson sets a term in italics, or else first uses it."""
    heading = ""
    texts: dict[str, str] = {}
    for cell in cells[1:]:
        for line in cell["source"].splitlines() if cell["type"] == "markdown" else []:
            heading = line.removeprefix("## ") if line.startswith("## ") else heading
            texts[heading] = texts.get(heading, "") + " " + line.lower()
    for wanted in f"*{term.lower()}", term.lower():
        for heading, text in texts.items():
            if wanted in text:
                return heading
    return ""


def terms_in(lessons: dict[str, list[Output]]) -> list[dict[str, str]]:
    source = "\n".join(cell.source for cell in read(NOTEBOOKS / "glossary.ipynb").cells)
    terms = []
    for term, definition, number, lesson in ENTRY.findall(source):
        heading = section_with(term, lessons.get(lesson, []))
        place = f"Lesson {number}: {heading}" if heading else f"Lesson {number}"
        link = f'<a href="{lesson}.html#{make_id(heading)}">{MARKDOWN.renderInline(place)}</a>'
        html = f"<b>{MARKDOWN.renderInline(term)}</b>{MARKDOWN.renderInline(definition)} {link}"
        terms.append({"term": term, "id": make_id(f"term {term}"), "html": html})
    return terms


def page(terms: list[dict[str, str]]) -> str:
    entries = [f'<p class="term" id="{term["id"]}">{term["html"]}</p>' for term in terms]
    return "# Glossary\n\nEach term leads to the section that teaches it.\n\n" + "\n".join(
        entries
    )
