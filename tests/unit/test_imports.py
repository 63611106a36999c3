"""Imports point one way: the form and the exercises, then widgets, plots and stats."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

import helpers
from tests.lessons.running import ROOT

LEVELS = {
    "stats": 0,
    "keeping": 0,
    "editions": 0,
    "tables": 0,
    "datasets": 1,
    "plots": 1,
    "recipes": 1,
}
LEVELS |= {"widgets": 2, "advice": 2, "form": 3, "exercises": 3}
LEVELS |= {"homework": 4, "building": 5, "launch": 6}
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(ROOT.glob("helpers/**/*.py"))
    if path != ROOT / "helpers/__init__.py"
}
HOOK = {"helpers.stats.results": "helpers.widgets.results"}  # result.plot(), the one way up


def imports(module):
    """The modules of helpers that this one loads, at once or inside a function."""
    package = ".".join(MODULES[module].parent.relative_to(ROOT).parts)
    found = set()
    for node in ast.walk(ast.parse(MODULES[module].read_bytes())):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                found.add(inner if (inner := f"{source}.{alias.name}") in MODULES else source)
    assert "helpers" not in found, f"{module} must import each name from its home"
    return (found & set(MODULES)) - {HOOK.get(module)}


@pytest.mark.parametrize("module", MODULES)
def test_imports_point_down(module):
    layer = module.split(".")[1]
    for other in {name.split(".")[1] for name in imports(module)} - {layer}:
        assert LEVELS[other] < LEVELS[layer], f"{module} imports {other}"


def test_there_is_no_circle():
    graph = {module: imports(module) for module in MODULES}
    assert set(TopologicalSorter(graph).static_order()) == set(MODULES)


def test_the_statistics_load_nothing_that_draws():
    stats = ", ".join(
        module for module in MODULES if module.split(".")[1] in ("stats", "tables", "recipes")
    )
    code = f"import sys, {stats}; from helpers import bootstrap; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "numpy" in loaded and not {"matplotlib", "ipywidgets", "IPython"} & set(loaded)


def test_no_public_name_is_hidden_by_a_module():
    modules = [name for name in helpers.__all__ if type(getattr(helpers, name)) is type(sys)]
    assert modules == ["recipes"]


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("notebooks/checks/*.py")), ids=lambda p: p.stem
)
def test_the_checks_use_only_public_names(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0 and not node.module.startswith("helpers.")
            if node.module == "helpers":
                assert {alias.name for alias in node.names} <= set(helpers.__all__)
