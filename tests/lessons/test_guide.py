"""The teacher's notes, the slides and the glossary agree with the lessons."""

import re

import pytest

from tests.lessons.running import PATHS, ROOT, before_the_exercises, cells


@pytest.mark.parametrize("number", PATHS)
def test_each_section_has_its_minutes_and_they_fit_a_class(number):
    sections = [
        cell
        for cell in before_the_exercises(number)
        if cell.cell_type == "markdown" and re.search(r"(?m)^## ", cell.source)
        if "jupyter-only" not in cell.metadata.get("tags", [])
    ]
    assert 0 < sum(cell.metadata.teaching.minutes for cell in sections) <= 38


@pytest.mark.parametrize("number", PATHS)
def test_the_deck_shows_every_figure_before_the_exercises_under_a_title_of_its_own(number):
    titles = []
    for cell in before_the_exercises(number):
        slides = cell.metadata.get("slides", [])
        titles += [slide.title for slide in slides]
        if any("image/png" in output.get("data", {}) for output in cell.get("outputs", [])):
            assert any("figure" in slide.get("show", []) for slide in slides), cell.source
    assert len(set(titles)) == len(titles) > 4


@pytest.mark.parametrize(
    "term", ["null hypothesis", "plug-in", "jackknife", "central limit", "p-value"]
)
def test_the_books_terms_are_taught_and_in_the_glossary(term):
    assert term in (ROOT / "notebooks/glossary.ipynb").read_text(encoding="utf-8").lower()
    assert any(term in cell.source.lower() for number in PATHS for cell in cells(number))
