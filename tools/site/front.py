"""The front page: an explorer to try at once, and a card for each lesson."""

from html import escape
from pathlib import Path
from string import Template

from ..build import HOMEWORK
from . import lite, parts
from .recording import Output

HERE = Path(__file__).parent


def cover_of(cells: list[Output]) -> Output:
    """The figure of the cell that has the tag `cover`, or else the first."""
    drawn = [cell for cell in cells if cell["outputs"]]
    tagged = [cell for cell in drawn if "cover" in cell["tags"]]
    return (tagged or drawn)[0]["outputs"][0]


def card(name: str, cells: list[Output]) -> str:
    title, question = cells[0]["source"].split("\n\n")[:2]
    numbers = " ".join(filter(None, map(parts.exercise_number, cells)))
    return (
        f'<a class="card" href="{name}.html">'
        f'<img src={parts.picture_of(cover_of(cells), "wide", "")} alt="" loading="lazy">'
        f"<b>{escape(title.lstrip('# '))}</b><span>{escape(question.replace('**', ''))}</span>"
        f'<small data-exercises="{numbers}"></small></a>'
    )


def contents(caption: str, names: list[str]) -> str:
    return "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", *names, "```"])


def page(lessons: dict[str, list[Output]], has_python: bool) -> str:
    by_part: dict[str, list[str]] = {}
    for name, cells in lessons.items():
        by_part.setdefault(cells[0]["metadata"]["part"], []).append(name)
    cards = []
    for part, names in by_part.items():
        own = "".join(card(name, lessons[name]) for name in names)
        cards.append(f'## {part}\n\n<div class="cards">{own}</div>')

    first = next(iter(lessons))
    figures = [output for cell in lessons[first] for output in cell["outputs"]]
    explorer = next(output for output in figures if "controls" in output or "rounds" in output)
    form = f'<a href="{lite.address_of(lite.FORM)}">the form</a>' if has_python else "lesson 10"
    text = Template((HERE / "pages/index.md").read_text(encoding="utf-8")).substitute(
        explorer=parts.figure(explorer, ""),
        first=first,
        cards="\n\n".join(cards),
        form=form,
        slides=" · ".join(f'<a href="slides/{name}.html">{name[:2]}</a>' for name in lessons),
        homework=" · ".join(f"[{name[-1].upper()}]({name}.ipynb)" for name in HOMEWORK),
    )
    trees = [contents(part, names) for part, names in by_part.items()]
    trees.append(contents("To look up", ["glossary", "files", "recipes", "helpers", "jupyter"]))
    trees.append(
        contents(
            "For teachers", ["teaching", "lessons", "activity", "homework", "own-exercises"]
        )
    )
    return "\n\n".join([text, *trees])
