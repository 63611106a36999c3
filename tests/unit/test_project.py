"""Set-up, installation and documentation."""

import doctest
import re
import shutil
import subprocess
import sys
from inspect import getdoc, isclass, isfunction, signature
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pytest

import helpers
from tests.lessons.running import PATHS, ROOT, cells

DOCS = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    ROOT / "data/README.md",
    *sorted(ROOT.glob("docs/*.md")),
]


@pytest.mark.thorough
def test_nbval_fails_when_a_helper_is_wrong(tmp_path):
    for name in ("helpers", "data"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(PATHS["01"], tmp_path)  # its kernel starts here, and imports this copy
    source = tmp_path / "helpers/stats/schemes.py"
    source.write_text(
        source.read_text().replace("rng.integers(n, size", "rng.integers(n - 1, size")
    )
    nbval = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", PATHS["01"].name]
    result = subprocess.run(
        nbval, cwd=tmp_path, capture_output=True, text=True, errors="replace"
    )
    assert result.returncode == 1 and "Cell outputs differ" in result.stdout


def test_the_reference_names_everything_and_its_examples_run():
    reference = ROOT / "docs/helpers.md"
    text = reference.read_text(encoding="utf-8")
    public = helpers.__all__
    assert [name for name in public if not re.search(rf"`{name}\b", text)] == []
    text += (ROOT / "docs/recipes.md").read_text(encoding="utf-8")
    examples = doctest.DocTestParser().get_doctest(text.replace("```", "\n"), {}, "", "", 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried > 10 and not failed


PUBLIC = {name: getattr(helpers, name) for name in helpers.__all__}
RECIPES = {name: getattr(helpers.recipes, name) for name in helpers.recipes.__all__}


@pytest.mark.parametrize("name", PUBLIC | RECIPES)
def test_a_public_function_names_its_arguments_and_has_an_example_that_runs(name):
    function = (PUBLIC | RECIPES)[name]
    if not callable(function) or (isclass(function) and issubclass(function, Exception)):
        return
    text = getdoc(function)
    for argument in signature(function).parameters:
        assert re.search(rf"\b{argument}\b", text.partition("Args:")[2]), argument
    names = {"np": np, "pd": pd} | PUBLIC
    examples = doctest.DocTestParser().get_doctest(text, names, name, "", 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried and not failed


def test_the_benchmark_calls_every_public_function():
    code = "".join(p.read_text(encoding="utf-8") for p in ROOT.glob("tools/benchmarks/*.py"))
    functions = [name for name, each in PUBLIC.items() if isfunction(each)]
    functions += [f"recipes.{name}" for name in RECIPES]
    judges = "".join(p.read_text(encoding="utf-8") for p in ROOT.glob("notebooks/checks/*.py"))
    for home in "exercises.judging", "exercises.checking", "homework.sets":
        through_check = [name for name in helpers.HOMES[home] if f"{name}(" in judges]
        functions = [name for name in functions if name not in through_check]
    untimed = [name for name in functions if not re.search(rf"\bours\.{name}\b", code)]
    assert untimed == ["iid"]  # the default scheme


def prose(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "\n".join(c.source for c in cells(path.name[:2]) if c.cell_type == "markdown")


@pytest.mark.parametrize("path", [*DOCS, *PATHS.values()], ids=lambda path: path.name)
def test_links_within_the_course_resolve(path):
    for link in re.findall(
        r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"(?s)```.*?```", "", prose(path))
    ):
        file, _, anchor = unquote(link).partition("#")
        target = (path.parent / file).resolve() if file else path
        assert target.exists(), link
        if path.suffix == ".ipynb":  # an installed course has the lessons and nothing else
            assert target.parent == path.parent, link
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", prose(target))
            assert anchor.lower() in [
                re.sub(r"[^\w -]", "", h).replace(" ", "-").lower() for h in headings
            ]
