"""Lesson 10's form, used as a learner would use it, in a window 800 pixels wide."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.lessons.running import ROOT, cells
from tests.unit.study import CASES, STUDY, agrees
from tools.browser import command, run_all, scroll_to

ODD_NAME = "<b>US$ 5_a$</b>"


@pytest.fixture(scope="module")
def form(lab):
    with lab.open("10_your_own_data.ipynb") as page:
        run_all(page)
        page.set_viewport_size({"width": 800, "height": 1000})
        command(page, "application:toggle-left-area")
        scroll_to(page, next(i for i, c in enumerate(cells("10")) if "workbench(" in c.source))
        form = page.locator(".workbench")
        see(form, "150 rows")
        press(form, "Upload")
        see(form, "Choose a CSV")
        yield form


def see(form, words):
    expect(form).to_contain_text(words, timeout=60_000)


def press(form, name):
    form.get_by_role("button", name=name).click()


def pick(form, label, option):
    menu = form.get_by_label(label, exact=True)
    menu.select_option(value=option)
    form.page.wait_for_timeout(300)
    expect(form).not_to_contain_text("Working…", timeout=60_000)


def upload(form, path):
    with form.page.expect_file_chooser() as chooser:
        press(form, "Choose a file")
    chooser.value.set_files(path)
    see(form, path.name)


def test_each_question_is_answered_from_an_upload(form, tmp_path):
    STUDY.to_csv(tmp_path / "study.csv", index=False, sep=";", decimal=",")
    upload(form, tmp_path / "study.csv")
    for question, roles, expected in CASES:
        pick(form, "What do you want to know?", question)
        for role, value in roles.items():
            pick(form, role.capitalize(), value)
        assert agrees(form.inner_text(), *expected()), form.inner_text()
        assert form.evaluate("form => form.scrollWidth <= form.clientWidth + 1")
    upload(form, ROOT / "data/sp500.csv")
    see(form, "From 28 Dec 2021 to 28 Dec 2022 the return was -21.0%")  # 4786.35 to 3783.22


def test_pick_a_column_save_fail_and_carry_on(form, tmp_path):
    good = tmp_path / "good.csv"
    good.write_text(f"other,{ODD_NAME}\n" + "".join(f"7,{i * 17 % 41}\n" for i in range(41)))
    upload(form, good)
    see(form, 'Choose "Column"')
    pick(form, "Column", ODD_NAME)
    see(form, f'The mean of "{ODD_NAME}" is 20.0')
    form.get_by_text("Code that repeats this").click()
    expect(form.locator("b, mjx-container")).to_have_count(0)

    form.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(form, "Copy the code")
    copied = form.page.evaluate("navigator.clipboard.readText()")
    assert f"read_table('my-data/good.csv', ['{ODD_NAME}'])" in copied
    for link, start in ("Save the figure", b"\x89PNG"), ("Save the report", b"<!doctype html>"):
        with form.page.expect_download() as download:
            form.get_by_text(link).click()
        assert download.value.path().read_bytes().startswith(start)

    upload(form, ROOT / "tests/inputs/refuse/typo_in_a_price.csv")
    see(form, '"12O.50" is not a number')
    expect(form.locator("img, a")).to_have_count(0)
    upload(form, ROOT / "tests/inputs/messy/total_with_no_label.csv")
    pick(form, "Totals", "Leave them out")
    expect(form.locator("del")).to_have_text("165.0")


def test_each_of_the_readers_questions_is_answered_and_no_menu_goes_blank(form):
    inputs = ROOT / "tests/inputs/surveys"
    upload(form, inputs / "missing_code.csv")
    pick(form, "Codes", "It means a gap")
    see(form, '3 for "-99"')
    pick(form, "Header", "Line 1")
    upload(form, inputs / "three_header_rows.csv")
    pick(form, "Odd lines", "Leave them out")
    pick(form, "What do you want to know?", "A share")
    pick(form, "Change a level", "Maybe (Q1)")
    pick(form, "Count it as", '"Yes"')
    see(form, "is 37.5%")
    upload(form, inputs / "merged_cells.xlsx")
    see(form, "7A: 4")
    assert all(form.locator("select").evaluate_all("menus => menus.map(menu => menu.value)"))


@pytest.mark.parametrize(
    "megabytes, words", [(20, "100,000 rows.*The mean"), (60, "larger than 50 MB")]
)
def test_a_large_upload_is_read_or_refused(form, tmp_path, megabytes, words):
    values = np.random.default_rng(0).uniform(1, 9, 5000 * megabytes)
    large = tmp_path / f"{megabytes}.csv"
    large.write_text("weight,note\n" + "".join(f"{x:.4f},{'x' * 192}\n" for x in values))
    upload(form, large)
    see(form, re.compile(words))


def test_paste_and_come_back_to_a_working_upload_button(form):
    press(form, "Paste")
    see(form, "Paste numbers")
    form.get_by_role("textbox").fill("3 5 7 18 43 85 91 98 100 130 230 487")
    press(form, "Read")
    see(form, re.compile("is 108 .*long tail"))
    press(form, "Upload")
    upload(form, ROOT / "tests/inputs/samples/one_row.txt")
