"""Sixty students answer in real kernels, each in an untidy way, and all reach the gradebook."""

import os
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from helpers.homework.command import main, mark
from tests.lessons.running import ROOT
from tests.unit.answers import ANSWERS, SET_UP
from tests.unit.sheets import class_list, download, id_of, zipped

pytestmark = pytest.mark.thorough
CALL = "homework.answer(2, parcels)"
# What stands in place of the call; a cell that is added below; whether question 2 then counts.
WAYS = {
    "plain": (CALL, "", 1),
    "a print after it": (f"{CALL}\nprint(parcels)", "", 1),
    "a semicolon": (f"{CALL};", "", 1),
    "a plot after it": (f"{CALL}\nbootstrap(weights, np.mean).plot()", "", 1),
    "inside a print": (f"print({CALL})", "", 1),
    "inside an if": (f"if True:\n    {CALL}", "", 1),
    "cleared": (f"{CALL}\nfrom IPython.display import clear_output\nclear_output()", "", 1),
    "a blank copy below": (CALL, "homework.answer(2, ...)", 1),
    "an error below": (CALL, "1 / 0", 1),
    "an error in it": (f"a_slip\n{CALL}", "", 0),
    "another answer below": (CALL, "homework.answer(2, 5)", 0),
    "left blank": ("homework.answer(2, ...)", "", 0),
}


def answer(course, ways):
    """A saved sheet for each way, from the homework and the helpers in this folder."""
    client = NotebookClient(nbformat.v4.new_notebook(), allow_errors=True)
    sheets = []
    with client.setup_kernel(cwd=str(course), env=os.environ | {"PYTHONPATH": str(course)}):
        for k, way in enumerate(ways):
            call, below, _ = WAYS[way]
            text = (course / "notebooks/homework_a.ipynb").read_text(encoding="utf-8")
            client.nb = nbformat.reads(text, as_version=4)
            cells = client.nb.cells
            top = cells[1].source.replace('ID = ""', f'ID = "{id_of(k)}"')
            cells[1].source = f"%reset -f\nseed = 1{SET_UP}" + top.replace('""', '"cocoa"')
            for place, (right, _) in zip(range(5, 17, 2), ANSWERS["a"]):
                cells[place].source = cells[place].source.replace("...", right[0])
            cells[7].source = cells[7].source.replace(CALL, call)
            cells[17].source = cells[17].source.replace('"""\n"""', '"""Because."""')
            cells.insert(8, new_code_cell(below))
            client.reset_execution_trackers()
            for place, cell in enumerate(cells):
                client.execute_cell(cell, place, execution_count=place)
            sheets.append(nbformat.writes(client.nb).encode())
    return sheets


def test_a_class_of_sixty_goes_from_each_download_to_its_gradebook(tmp_path, monkeypatch):
    ways = list(WAYS) * 5
    sheets = answer(ROOT, ways)
    monkeypatch.chdir(tmp_path)
    for system in "Moodle", "Canvas", "Blackboard":
        text, encoding = class_list(system, 60)
        Path("list.csv").write_bytes(text.format(*[""] * 60).encode(encoding))
        Path(f"{system}.zip").write_bytes(download(system, sheets))
        main([f"{system}.zip", "--gradebook", "list.csv"])
        grades = [50 + 10 * WAYS[way][2] for way in ways]
        filled = Path(f"{system} marked/gradebook.csv").read_bytes()
        assert filled == text.format(*grades).encode(encoding)
    results = {result.student: result for result in mark(Path("Canvas.zip"), [], [])}
    for k, way in enumerate(ways):
        unsure = way in ("an error in it", "another answer below")
        assert (bool(results[id_of(k)].trouble), results[id_of(k)].written) == (
            unsure,
            "Because.",
        )


def test_sheets_of_the_first_release_are_marked_or_named(released, tmp_path):
    sheets = answer(released("5723a8f"), WAYS)
    assert b'"format"' not in sheets[0] and b'"sign"' in sheets[0]
    (tmp_path / "d.zip").write_bytes(zipped({f"{k:02}.ipynb": s for k, s in enumerate(sheets)}))
    results = dict(zip(WAYS, mark(tmp_path / "d.zip", [], [])))
    for k, (way, result) in enumerate(results.items()):
        assert (result.student, result.written) == (id_of(k), "Because.")
        assert result.marks[:1] + result.marks[2:] == [1] * 5
        assert result.marks[1] or way == "left blank" or "Question 2" in result.trouble[0], way
    for way in "plain", "a blank copy below", "an error below":
        assert (results[way].marks[1], results[way].trouble) == (1, [])
    assert results["inside a print"].marks[1] == 1
