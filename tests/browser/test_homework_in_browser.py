"""A student answers a set in JupyterLab and saves it, and the saved file is marked."""

from helpers.exercises.submissions import mark_one
from tests.unit.answers import ANSWERS, SET_UP
from tools.browser import command, run_all

TYPE = """([old, typed]) => {
    const cell = jupyterapp.shell.currentWidget.content.widgets
        .map(widget => widget.model.sharedModel).find(cell => cell.source.includes(old));
    cell.setSource(cell.source.replace(old, typed));
}"""


def test_a_saved_sheet_gets_its_marks(lab):
    with lab.open("homework_a.ipynb") as page:
        page.evaluate(TYPE, ['STUDENT_ID = ""', f'seed = 1{SET_UP}STUDENT_ID = "Ab12"'])
        page.evaluate(TYPE, ['CLASS_WORD = ""', 'CLASS_WORD = "cocoa"'])
        for k, (right, wrong) in enumerate(ANSWERS["a"]):
            page.evaluate(TYPE, [" = ...", f" = {(wrong if k == 2 else right)[0]}"])
        page.evaluate(TYPE, ['"""\n"""', '"""\nOnly the wobble.\n"""'])
        run_all(page)
        command(page, "docmanager:save")
    result = mark_one(lab.folder / "homework_a.ipynb", "")
    assert (result.student, result.written, result.trouble) == ("ab12", "Only the wobble.", [])
    assert result.marks == [1, 1, 0, 1, 1, 1] and "95% interval" in result.verdicts[2].message
    assert "Nothing is missing" in (lab.folder / "homework_a.ipynb").read_text(encoding="utf-8")
