"""The notebooks themselves, in JupyterLite."""

import shutil

import pytest
from playwright.sync_api import expect

from helpers.homework.command import mark
from tests.browser.test_homework_in_browser import TYPE
from tests.lessons.running import PATHS, ROOT, cells
from tests.unit.answers import ANSWERS, SET_UP
from tools.browser import run_all, scroll_to, served, wait_for_kernel
from tools.site.lite import FORM, address_of

CELLS = "jupyterapp.shell.currentWidget.context.model.toJSON().cells"


def started(page):
    page.set_default_timeout(300_000)
    wait_for_kernel(page)
    return page


def said(cell):
    """What a cell printed, and the text of what it showed."""
    texts = [
        o.get("text") or o.get("data", {}).get("text/plain", "")
        for o in cell.get("outputs", [])
    ]
    return "".join("".join(text) for text in texts).split()


@pytest.mark.parametrize("number", PATHS)
def test_a_lesson_runs_with_no_warning_and_prints_its_saved_numbers(visit, number):
    page = visit(PATHS[number].stem)
    page.get_by_role("link", name="Open as a notebook").click()
    run_all(started(page))
    ran = page.evaluate(CELLS)
    outputs = [output for cell in ran for output in cell.get("outputs", [])]
    assert not [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
    for theirs, saved in zip(ran, cells(number), strict=True):
        assert theirs["source"] == saved.source
        assert said(theirs) == said(saved), saved.source


def test_a_slider_is_live(visit):
    page = started(visit(address_of(PATHS["00"].name)))
    run_all(page)
    cell = scroll_to(page, next(k for k, c in enumerate(cells("00")) if "explore(" in c.source))
    cell.locator(".noUi-handle").press("ArrowRight")
    expect(cell.locator(".explorer")).to_contain_text("Resample 750 ")


def test_lesson_10s_page_opens_the_form_which_reads_every_kind_of_workbook(visit):
    page = visit(PATHS["10"].stem)
    page.get_by_role("link", name="Open the form").first.click()
    form = page.locator(".workbench")
    expect(form).to_contain_text("150 rows", timeout=300_000)
    assert page.url.endswith(FORM)
    form.get_by_role("button", name="Upload").click()
    for suffix in "xlsx", "xls", "ods":
        with page.expect_file_chooser() as chooser:
            form.get_by_role("button", name="Choose a file").click()
        chooser.value.set_files(ROOT / f"tests/inputs/workbooks/libreoffice.{suffix}")
        expect(form).to_contain_text(f"libreoffice.{suffix}: 6 rows", timeout=60_000)
    form.get_by_label("What do you want to know?").select_option("One measurement")
    form.get_by_label("Column", exact=True).select_option("score")
    expect(form).to_contain_text('The mean of "score" is 8.2', timeout=60_000)


def test_homework_is_answered_downloaded_and_marked(visit, tmp_path):
    page = started(visit(address_of("homework_a.ipynb")))
    expect(page.locator("#course-bar")).to_contain_text("kept in this browser")
    page.evaluate(TYPE, ['STUDENT_ID = ""', f'seed = 1{SET_UP}STUDENT_ID = "Ab12"'])
    page.evaluate(TYPE, ['CLASS_WORD = ""', 'CLASS_WORD = "cocoa"'])
    for right, _ in ANSWERS["a"]:
        page.evaluate(TYPE, [" = ...", f" = {right[0]}"])
    page.evaluate(TYPE, ["homework.answer(2", "a_slip_of_the_hand\nhomework.answer(2"])
    run_all(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my notebook").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    (result,) = mark(tmp_path, [], [])
    assert (result.file, result.student) == ("homework_a.ipynb", "Ab12")
    assert result.marks == [1, 0, 1, 1, 1, 1]
    assert "NameError" in (tmp_path / result.file).read_text(encoding="utf-8")


def test_work_is_saved_by_itself_and_a_new_build_does_not_replace_it(browser, site, tmp_path):
    copy = tmp_path / "course"
    shutil.copytree(site / "lite", copy / "lite")
    (copy / "python").symlink_to(site / "python")
    with served(copy) as top, browser.new_context() as context:
        page = context.new_page()
        page.goto(top + address_of("homework_a.ipynb"))
        started(page).evaluate(TYPE, ['STUDENT_ID = ""', 'STUDENT_ID = "mine"'])
        page.wait_for_function(
            "!jupyterapp.shell.currentWidget.context.model.dirty", timeout=30_000
        )
        shutil.copy(copy / "lite/files/homework_b.ipynb", copy / "lite/files/homework_a.ipynb")
        page.reload()
        assert 'STUDENT_ID = "mine"' in started(page).evaluate(CELLS)[1]["source"]
