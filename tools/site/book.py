"""The book: each recorded lesson as a Markdown page, which Sphinx turns into the site."""

import json
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from ..build import HOMEWORK, NOTEBOOKS
from . import front, glossary, lite, parts
from .recording import Output

HERE = Path(__file__).parent
ROOT = NOTEBOOKS.parent
TITLE = "The bootstrap course"
DOCS = [
    "teaching",
    "lessons",
    "homework",
    "own-exercises",
    "activity",
    "files",
    "recipes",
    "helpers",
]
SETTINGS = {
    "project": TITLE,
    "html_title": TITLE,
    "extensions": ["myst_parser", __name__],
    "myst_enable_extensions": ["dollarmath"],
    "myst_heading_anchors": 3,
    "suppress_warnings": ["misc.highlighting_failure"],
    "html_theme": "furo",
    "html_theme_options": {"top_of_page_buttons": []},
    "html_math_renderer": "mathml",
    "html_static_path": [str(HERE / "static")],
    "html_css_files": ["explorer.css", "book.css"],
    "html_js_files": [
        (f"{name}.js", {"defer": "defer"})
        for name in ("progress", "explorer", "exercises", "book")
    ],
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


def unsearched(markdown: str) -> str:
    """Search should find what a lesson teaches, and not the code that draws it."""
    return f"`````{{container}} no-search\n{markdown}\n`````"


def blocks_of(cells: list[Output], has_python: bool) -> Iterator[str]:
    """A lesson's cells as Markdown and HTML."""
    in_a_quiz: list[int] = []  # it marks itself, so its cell and its solution are not needed
    for place, (cell, following) in enumerate(zip(cells, [*cells[1:], cells[0]])):
        source = cell["source"]
        number = parts.exercise_number(following)
        if place in in_a_quiz:
            continue
        if cell["type"] == "markdown" and number and parts.CHOICE.search(source):
            yield parts.CHOICE.sub("", source)
            yield parts.quiz(source, number)
            in_a_quiz = [place + 1, place + 2]
        elif cell["type"] == "markdown":
            yield source
        elif parts.exercise_number(cell):
            yield parts.exercise_box(cell) if has_python else f"```python\n{source}\n```"
        else:
            yield from code_blocks(cell, has_python)


def code_blocks(cell: Output, has_python: bool) -> Iterator[str]:
    code = f"````python\n{cell['source']}\n````"
    if "hide-input" in cell["tags"]:
        summary = "<summary>The code that draws this</summary>"
        code = unsearched(f'<details class="drawing">{summary}\n\n{code}\n\n</details>')
    yield code
    yield parts.printed(cell)
    for output in cell["outputs"]:
        if output["kind"] == "form" and has_python:
            yield form_link("This is a picture from the form.")
        yield unsearched(f"{parts.figure(output, '')}{parts.on_paper(output)}")


def form_link(words: str) -> str:
    link = f'<a class="open-form" href="{lite.address_of(lite.FORM)}">Open the form</a>'
    return f'<p class="to-form">{link} {words}</p>'


def steps_of(cells: list[Output]) -> str:
    """What the Run button runs before an answer: the open cells that draw nothing, and exercises."""
    steps = []
    for cell in cells:
        if number := parts.exercise_number(cell):
            steps.append({"exercise": number})
        elif (
            cell["type"] == "code" and "hide-input" not in cell["tags"] and not cell["outputs"]
        ):
            steps.append({"code": cell["source"]})
    data = json.dumps(steps).replace("<", "\\u003c")
    return f'<script type="application/json" id="steps">{data}</script>'


def lesson_page(name: str, cells: list[Output], has_python: bool) -> str:
    blocks = "\n\n".join(filter(None, blocks_of(cells, has_python)))
    heading, _, rest = blocks.partition("\n")
    links = [
        f'<a href="slides/{name}.html">Slides</a>',
        f'<a href="notebooks/{name}.ipynb" download>Download the notebook</a>',
        '<button class="print">Print as a handout</button>',
    ]
    top = ""
    if has_python:
        links.insert(0, f'<a href="{lite.address_of(f"{name}.ipynb")}">Open as a notebook</a>')
        if any(output["kind"] == "form" for cell in cells for output in cell["outputs"]):
            top = form_link("It runs in your browser, and your file never leaves it.")
    editions = f'<p class="editions">{" · ".join(links)}</p>'
    return f"{heading}\n\n{editions}{top}\n{rest}\n\n{steps_of(cells)}"


def relinked(text: str, pages: list[str], has_python: bool) -> str:
    """A link to a notebook or a page of the manual leads to its place on the site, if it has one."""

    def on_the_site(link: re.Match[str]) -> str:
        words, name, anchor = link[1], link[2], link[3] or ""
        if name in pages:
            return f"[{words}]({name}.md{anchor})"
        if name in HOMEWORK:
            address = (
                lite.address_of(f"{name}.ipynb") if has_python else f"notebooks/{name}.ipynb"
            )
            return f'<a href="{address}">{words}</a>'
        return words

    return re.sub(
        r"\[([^\]]*)\]\((?:\.\./\w+/)?([\w-]+)\.(?:ipynb|md)(#[^)]*)?\)", on_the_site, text
    )


def write_book(lessons: dict[str, list[Output]], site: Path, has_python: bool) -> None:
    terms = glossary.terms_in(lessons)
    pages = {name: lesson_page(name, cells, has_python) for name, cells in lessons.items()}
    pages["glossary"] = glossary.page(terms)
    pages["jupyter"] = (HERE / "pages/jupyter.md").read_text(encoding="utf-8")
    pages |= {name: (ROOT / f"docs/{name}.md").read_text(encoding="utf-8") for name in DOCS}
    pages["index"] = front.page(lessons, has_python)
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in pages.items():
            linked = relinked(text, list(pages), has_python)
            Path(scratch, f"{name}.md").write_text(linked, encoding="utf-8")
        trees = Path(scratch, "trees")
        sphinx = Sphinx(
            scratch, None, site, trees, "html", SETTINGS, status=None, freshenv=True
        )
        sphinx.build(force_all=True)
    (site / "glossary.json").write_text(json.dumps(terms))
    (site / ".nojekyll").touch()  # or GitHub Pages, served from a branch, drops _static
    write_downloads([*lessons, *HOMEWORK], site)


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
