"""The book: each recorded lesson as a Markdown page, which Sphinx turns into the site."""

import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from helpers.building.command import read

from ..build import NOTEBOOKS
from . import parts
from .recording import Output

HERE, ROOT = Path(__file__).parent, NOTEBOOKS.parent
TITLE = "The bootstrap course"
NEEDS_JUPYTER = (
    '<p class="needs-jupyter">{} needs Jupyter. <a href="jupyter.html">How to get it</a></p>'
)
SETTINGS = {
    "project": TITLE,
    "html_title": TITLE,
    "extensions": ["myst_parser", __name__],
    "myst_enable_extensions": ["dollarmath"],
    "myst_heading_anchors": 2,
    "html_theme": "furo",
    "html_theme_options": {"top_of_page_buttons": []},
    "html_math_renderer": "mathml",
    "html_static_path": [str(HERE / "static")],
    "html_css_files": ["explorer.css", "book.css"],
    "html_js_files": [("explorer.js", {"defer": "defer"})],
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_use_index": False,
    "pygments_style": "a11y-high-contrast-light",
}


def setup(app: Sphinx) -> dict[str, Any]:
    """Teach Sphinx to write formulas as MathML, so that no page needs a script for them."""

    def write(translator: Any, node: nodes.Element) -> None:
        translator.body.append(
            parts.formula(node.astext(), {"display_mode": isinstance(node, nodes.math_block)})
        )
        raise nodes.SkipNode

    app.add_html_math_renderer("mathml", (write, None), (write, None))
    return {}


def blocks_of(cells: list[Output]) -> Iterator[str]:
    """A lesson's cells as Markdown and HTML."""
    skip = 0
    for cell, following in zip(cells, [*cells[1:], cells[0]]):
        source, number = cell["source"], parts.exercise_number(following)
        if skip:
            skip -= 1
        elif cell["type"] == "markdown" and number and parts.CHOICE.search(source):
            yield from [parts.CHOICE.sub("", source), parts.quiz(source, number)]
            skip = 2  # it marks itself, so its cell and its solution are not needed
        elif cell["type"] == "markdown":
            yield source
        elif parts.exercise_number(cell):
            yield from [
                f"```python\n{source}\n```",
                NEEDS_JUPYTER.format("Checking an answer in code"),
            ]
        else:
            code = f"````python\n{source}\n````"
            folded = f'<details class="drawing"><summary>The code that draws this</summary>\n\n{code}\n\n</details>'
            yield from [folded if "hide-input" in cell["tags"] else code, parts.printed(cell)]
            for output in cell["outputs"]:
                yield NEEDS_JUPYTER.format("This is a picture from the form, which") * (
                    output["kind"] == "needs-jupyter"
                )
                yield parts.figure(output, "")


def lesson_page(name: str, cells: list[Output]) -> str:
    heading, _, rest = "\n\n".join(filter(None, blocks_of(cells))).partition("\n")
    links = (
        f'<p class="editions"><a href="slides/{name}.html">Slides</a> · '
        f'<a href="notebooks/{name}.ipynb" download>Download the notebook</a> · '
        '<button class="print">Print as a handout</button></p>'
    )
    return f"{heading}\n\n{links}\n{rest}"


def front_page(lessons: dict[str, list[Output]], others: list[str]) -> str:
    """The welcome, each lesson with its question, and the contents."""
    items = []
    for name, cells in lessons.items():
        title, question = cells[0]["source"].split("\n\n")[:2]
        items.append(
            f"- [{title.lstrip('# ')}]({name}.ipynb)\\\n  {question.replace('**', '')}"
        )
    contents = "\n".join(["```{toctree}", ":hidden:", *lessons, *others, "```"])
    return (HERE / "pages/index.md").read_text(encoding="utf-8").format(
        lessons="\n".join(items)
    ) + contents


def write_book(lessons: dict[str, list[Output]], site: Path) -> None:
    others = {
        "glossary": "\n\n".join(
            cell.source for cell in read(NOTEBOOKS / "glossary.ipynb").cells
        ),
        "activity": (ROOT / "docs/activity.md").read_text(encoding="utf-8"),
        "jupyter": (HERE / "pages/jupyter.md").read_text(encoding="utf-8"),
    }
    pages = {name: lesson_page(name, cells) for name, cells in lessons.items()} | others
    pages["index"] = front_page(lessons, list(others))

    def relinked(link: re.Match[str]) -> str:
        return f"[{link[1]}]({link[2]}.md)" if link[2] in pages else link[1]

    with tempfile.TemporaryDirectory() as scratch:
        for name, text in pages.items():
            text = re.sub(r"\[([^\]]*)\]\((\w+)\.ipynb(?:#[^)]*)?\)", relinked, text)
            Path(scratch, f"{name}.md").write_text(text, encoding="utf-8")
        Sphinx(
            scratch,
            None,
            site,
            Path(scratch, "trees"),
            "html",
            SETTINGS,
            status=None,
            freshenv=True,
        ).build(force_all=True)
    write_downloads(list(lessons), site)


def write_downloads(names: list[str], site: Path) -> None:
    """Each notebook, and all that `python run.py` needs to open them."""
    (site / "notebooks").mkdir(exist_ok=True)
    for name in names:
        shutil.copyfile(NOTEBOOKS / f"{name}.ipynb", site / "notebooks" / f"{name}.ipynb")
    wanted = "run.py pyproject.toml constraints.txt *.md docs/*.md helpers/**/*.py data/* notebooks/*.ipynb notebooks/checks/*.py"
    with zipfile.ZipFile(site / "bootstrap-course.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for pattern in wanted.split():
            for file in sorted(ROOT.glob(pattern)):
                archive.write(file, "bootstrap-course" / file.relative_to(ROOT))
