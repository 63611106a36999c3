"""A student answers a set in JupyterLab and saves it, and the saved file is marked."""

from helpers.homework.command import mark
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
        page.evaluate(TYPE, ["answer(1, se_of_mean)", "answer(1, se_of_mean)\nprint('done')"])
        page.evaluate(TYPE, ["answer(2, parcels)", "answer(2, parcels);"])
        page.evaluate(TYPE, ["homework.answer(4", "a_slip_of_the_hand\nhomework.answer(4"])
        run_all(page)
        command(page, "docmanager:save")
    results = {result.file: result for result in mark(lab.folder, [], [])}
    result = results["homework_a.ipynb"]
    assert (result.student, result.written) == ("Ab12", "Only the wobble.")
    assert result.marks == [1, 1, 0, 0, 1, 1]
    assert "95% interval" in result.judged[3].verdict.message
    assert len(result.trouble) == 1 and "Question 4" in result.trouble[0]
    saved = (lab.folder / "homework_a.ipynb").read_text(encoding="utf-8")
    assert "Still missing: question 4." in saved and "NameError" in saved
