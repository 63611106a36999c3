"""Lesson 10's form: each question against SciPy or statsmodels, and the code that it gives."""

import gc
import re
import weakref
from base64 import b64decode
from datetime import datetime
from html import unescape

import ipywidgets as widgets
import numpy as np
import pandas as pd
import pytest
from traitlets import Bunch

from helpers import load_prices
from helpers.form import workbench as form_module
from helpers.form.sources import EXAMPLES
from helpers.form.workbench import Workbench
from helpers.widgets.painting import Painter
from tests.lessons.running import ROOT
from tests.unit.study import CASES, STUDY, agrees

INPUTS = ROOT / "tests" / "inputs"
QUESTION = "What do you want to know?"
ODD_NAME = '<b>US$ 5_a$</b> {x}\\"); 1/0 #'


@pytest.fixture
def form(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Painter, "picture", lambda self, sharp: b"picture")
    return Workbench()


def words(form):
    """The text that the learner sees."""
    html = form.preview.value + form.levels_list.value + form.result.value + form.folded.value
    return unescape(re.sub(r"<[^>]*>", "", re.sub(r"</(p|td|th)>", " ", html)))


def upload(form, content, name="my 'data'.csv"):
    content = content.encode() if isinstance(content, str) else content
    form.source.origin.value = "Upload"
    file = Bunch(name=name, content=memoryview(content), type="", size=len(content))
    form.source.upload.value = [Bunch(file, last_modified=datetime.now())]


def menu(form, label):
    shown = [
        menu
        for row in (form.reading_row, form.asking_row, form.levels_row)
        for menu in row.row.children
    ]
    return next(menu for menu in shown if menu.description == label)


def ask(form, question, **roles):
    menu(form, QUESTION).value = question
    for role, value in roles.items():
        menu(form, role.capitalize()).value = value


def assert_code_repeats(form, capsys):
    capsys.readouterr()
    exec(unescape(re.sub(r"^.*<pre[^>]*>|</?[a-z]+>", "", form.folded.value)), again := {})
    assert capsys.readouterr().out
    assert str(again.get("answer") or again["result"]) == str(form.report.result)


def assert_no_result(form):
    assert not (form.folded.value or form.links.value or form.stage.children)


def dax(days):
    return load_prices("dax").tail(days).rename("Close").to_csv()


@pytest.mark.parametrize("question, roles, expected", CASES, ids=range(len(CASES)))
def test_each_question_agrees_with_a_peer_and_with_its_code(
    form, capsys, question, roles, expected
):
    upload(form, STUDY.to_csv(index=False))
    ask(form, question, **roles)
    assert agrees(words(form), *expected()), (form.report.sentence, expected())
    assert_code_repeats(form, capsys)


@pytest.mark.parametrize("old, new", [("old", "new"), (1, 2)])
def test_groups_are_never_pooled_in_silence(form, old, new):
    table = STUDY.assign(arm=STUDY["arm"].map({"old": old, "new": new}))
    upload(form, table[["arm", "before"]].to_csv(index=False))
    assert f'The mean of "before" in "{old}" less that in "{new}"' in words(form)
    ask(form, "One measurement")
    assert 'pools the 2 levels of "arm"' in words(form)


def test_every_example_opens_on_a_fitting_question(form):
    questions = []
    for label in EXAMPLES:
        form.source.example.label = label
        questions.append((menu(form, QUESTION).value, bool(form.report.sentence)))
    groups = "Two groups, by a label"
    assert questions == [
        ("One measurement", True),
        ("Two groups, their shares", True),
        (groups, False),
        ("Prices", True),
    ]


def test_two_shares_are_in_points_and_a_rare_outcome_names_its_group(form):
    upload(form, "arm,result\n" + "A,pass\nA,fail\nB,fail\n" * 40 + "B,pass\n" * 2)
    ask(form, "Two groups, their shares", outcome="result", counted="pass")
    assert "is 45.2 percentage points" in words(
        form
    ) and '2 of the 42 in the group "B"' in words(form)


def test_the_preview_marks_columns_and_strikes_out_lines(form):
    upload(form, (INPUTS / "messy/mean_sd_n.csv").read_bytes())
    assert re.findall(r"<del>(\D+?)</del>", form.preview.value) == ["Mean", "Std Dev", "N"]
    assert re.search(r"chosen\">weight<br><small>number", form.preview.value)
    assert "8 rows" in words(form) and "line 11 is labelled as a mean" in words(form)


def test_questions_chain_and_their_answers_reach_the_code(form, capsys):
    rows = [f"0{m}/0{m + 1}/2018;{100 + m}.50{m};{200 - m * m}.25{m}" for m in range(1, 8)]
    upload(form, "\n".join(["Data;ABC;XYZ", *rows]))
    ask(form, "Prices", prices="XYZ")
    for option, answer in {"Dates": "Month first", "Decimals": "Comma, as in 1,5"}.items():
        assert "A question" in words(form) and menu(form, option).label == "Choose…"
        assert_no_result(form)
        menu(form, option).value = answer
    assert "From 2 Jan 2018" in words(form) and "decimal=','" in form.report.code
    assert_code_repeats(form, capsys)
    upload(form, dax(40))
    assert {menu.label for menu in form.reading_row.row.children} == {"Automatic"}


def test_the_header_can_be_overruled(form):
    upload(form, "7\n1\n2\n6")
    assert "n = 4" in words(form)
    menu(form, "Header").value = "Line 1"
    assert 'The mean of "7" is 3.0' in words(form)


def test_another_sheet_starts_afresh(form):
    with pd.ExcelWriter("book.xlsx") as book:
        pd.DataFrame({"a": [1, 5, 3], "b": [7, 9, 4]}).to_excel(book, sheet_name="one")
        pd.DataFrame({"c": [2, 8, 6, 3]}).to_excel(book, sheet_name="two")
    form.source.origin.value, form.source.path.value = "Path", ' "book.xlsx" '
    menu(form, "Sheet").value = "one"
    menu(form, "Column").value = "b"
    assert 'The mean of "b"' in words(form)
    menu(form, "Sheet").value = "two"
    assert 'The mean of "c"' in words(form)


def test_a_learners_text_stays_text_in_the_page_the_report_and_the_code(form, capsys):
    table = pd.DataFrame({ODD_NAME: range(40), "<b>g": [ODD_NAME, "<b>'"] * 20})
    upload(form, "<b>A title\n\n" + table.to_csv(index=False), "<b>.csv".strip("<>"))
    form.picture.sharpen()
    saved = b64decode(re.search(r"text/html;base64,([^\"]*)", form.links.value)[1]).decode()
    assert f'of "{ODD_NAME}" in "{ODD_NAME}"' in words(form)
    assert "<b>" not in form.preview.value + form.result.value + form.folded.value + saved
    for part in "<img", "95% interval", "line 1 is above the header", "read_table(":
        assert part in saved
    assert_code_repeats(form, capsys)


@pytest.mark.parametrize("rule", ["D", "ME"])
def test_the_year_starts_on_or_before_the_anniversary(form, rule):
    upload(form, load_prices("sp500")["2016":"2018"].resample(rule).last().dropna().to_csv())
    ask(form, "Prices")
    assert "to 31 Dec 2018 the return was -6.2%" in words(form) and "not scaled" not in words(
        form
    )
    assert ("Few returns: only 12" in words(form)) == (rule == "ME")


@pytest.mark.parametrize("analysis", ["GARCH fit", "Band test"])
def test_code_repeats_each_analysis_of_prices(form, capsys, analysis):
    upload(form, dax(150))
    ask(form, "Prices", analysis=analysis)
    assert "shaky" in words(form)
    assert_code_repeats(form, capsys)


def test_the_garch_fit_is_that_of_lesson_05(form):
    upload(form, load_prices("dax")["1993-12-30":].to_csv())
    ask(form, "Prices", analysis="GARCH fit")
    assert re.search("1,158.*1.78e-06.*0.914 times today.s variance.*0.072 times", words(form))


@pytest.mark.parametrize(
    "count, analysis", [(2, "Annual return"), (30, "Lineup"), (100, "GARCH fit")]
)
def test_too_few_prices_get_a_reason(form, count, analysis):
    upload(form, dax(count))
    ask(form, "Prices", analysis=analysis)
    assert f"needs at least {count} returns" in words(form)
    upload(form, dax(count + 1))
    ask(form, "Prices", analysis=analysis)
    assert form.report.sentence


@pytest.mark.parametrize("path", sorted((INPUTS / "refuse").iterdir()), ids=lambda p: p.name)
def test_a_bad_file_replaces_the_result_with_its_cause(form, path):
    upload(form, path.read_bytes())
    ask(form, "Prices")
    assert re.search(
        "⚠|A question|Choose|nothing for", form.result.value
    ) and "Error" not in words(form)
    assert_no_result(form)
    upload(form, dax(50))
    assert "50 rows" in words(form) and "the return was" in words(form)


def test_a_fault_in_the_likeliest_column_leaves_the_others_open(form):
    upload(form, "Date,Open,Close\n2020-01-13,5,0\n2020-01-14,6,7\n2020-01-15,4,5")
    assert "above zero" in words(form)
    menu(form, "Prices").value = "Open"
    assert "the return was -20.0%" in words(form)


def test_an_unforeseen_failure_is_a_message(form, monkeypatch):
    monkeypatch.setattr(form_module, "analyse", lambda *a, **k: 1 / 0)
    ask(form, "One measurement", statistic="Median")
    assert "150 rows" in words(form) and "division by zero" in words(form)
    assert_no_result(form)


@pytest.mark.parametrize(
    "origin, prompt", [("Upload", "Choose"), ("Path", "Type"), ("Paste", "Paste")]
)
def test_the_example_is_not_left_standing_for_a_missing_file(form, origin, prompt):
    form.source.origin.value = origin
    assert words(form).startswith(prompt)
    assert_no_result(form)


def test_a_long_paste_uses_every_row_and_its_code_runs(form, capsys):
    values = np.random.default_rng(0).normal(size=25_000).round(4)
    form.source.origin.value, form.source.paste.value = "Paste", "\n".join(map(str, values))
    form.source.read.click()
    assert "n = 25,000" in form.report.sentence and len(form.report.code) < 200
    assert_code_repeats(form, capsys)


def test_the_copy_of_an_upload_overwrites_nothing(form, tmp_path):
    for content in "x\n1\n5\n2", "x\n1\n5\n9", "x\n1\n5\n2":
        upload(form, content, "../data.csv")
    kept = sorted(path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.csv"))
    assert kept == ["my-data/data (2).csv", "my-data/data.csv"] and kept[1] in words(form)


def test_none_is_an_answer_until_the_user_calls_it_a_gap(form, capsys):
    upload(form, "effects\n" + "None\n" * 70 + "Mild\n" * 22 + "Severe\n" * 8 + "NA\n")
    ask(form, "A share", counted="Severe")
    assert "is 8.0%" in words(form) and "None: 70" in words(form)
    menu(form, "Change a level").value = "None (effects)"
    menu(form, "Count it as").value = "A gap"
    assert "is 26.7%" in words(form) and '71 of the 101 rows (70 for "None"' in words(form)
    assert_code_repeats(form, capsys)
    menu(form, "Change a level").value = "Mild (effects)"
    menu(form, "Count it as").value = '"Severe"'
    assert "is 100.0%" in words(form) and '"Mild" as "Severe"' in words(form)


def test_a_proposed_merge_is_shown_and_can_be_undone(form):
    upload(
        form,
        "said\n" + "yes\n" * 10 + "Yes\nY\nYES\nyes\nYes\n" * 10 + "no\n" * 39 + "Not sure",
    )
    assert "is 60.0%" in words(form) and '"Y" as' in words(form)
    menu(form, "Change a level").value = "Y (said)"
    menu(form, "Count it as").value = "Itself"
    ask(form, "A share", counted="yes")
    assert "is 50.0%" in words(form)


def test_clusters_in_two_spellings_are_one_and_f_and_n_are_two(form):
    rows = [
        f"{name} {k}A,{'FN'[k % 2]},{k * j % 7}.5"
        for k in range(24)
        for j, name in enumerate(["Class", "class"] * 2)
    ]
    upload(form, "\n".join(["class,diet,gain", *rows]))
    ask(form, "Two groups, by a label", groups="diet", cluster="class")
    assert 'in "F" less that in "N"' in words(form) and "in 24 clusters" in words(form)


def test_a_missing_code_is_asked_about_and_then_counted(form, capsys):
    upload(form, (INPUTS / "surveys/missing_code.csv").read_bytes())
    assert "-99" in form.result.value and not form.report.sentence
    menu(form, "Codes").value = "It means a gap"
    assert '3 of the 30 rows (3 for "-99" in "age")' in words(form)
    assert_code_repeats(form, capsys)


def test_a_weight_diary_is_not_taken_for_prices(form):
    upload(form, dax(40).replace("Close", "weight"))
    assert menu(form, QUESTION).value == "One measurement"


def test_old_uploads_and_widgets_are_let_go(form):
    content = np.frombuffer(dax(60).encode(), np.uint8)
    kept = weakref.ref(content)
    upload(form, content)
    ask(form, "Prices", analysis="Lineup")
    alive = len(widgets.widgets.widget._instances)
    del content
    form.source.origin.value = "Path"
    upload(form, dax(70))
    ask(form, "Prices", analysis="Lineup")
    gc.collect()
    assert kept() is None and len(widgets.widgets.widget._instances) == alive


def test_text_that_was_pasted_but_not_read_stays_out_of_the_code(form, capsys):
    form.source.origin.value, form.source.paste.value = "Paste", "1 2 3 4 5 6 7 8 9"
    form.source.read.click()
    form.source.paste.value = "100 200 300"
    ask(form, "One measurement", statistic="Median")
    assert_code_repeats(form, capsys)


@pytest.mark.parametrize(
    "levels, share",
    [
        ("yes y TRUE no n", 60),
        ("Done done DONE open", 75),
        ("1 1.0 0 0.0", 50),
        ("AA Aa aa Aa", 25),
    ],
)
def test_spellings_of_one_level_count_together(form, capsys, levels, share):
    upload(form, "\n".join(["answer", *levels.split() * 10]))
    ask(form, "A share")
    assert f"is {share}.0%" in words(form) and ("this counts" in words(form)) == (share != 25)
    assert_code_repeats(form, capsys)


def test_a_group_in_two_spellings_is_one_group(form):
    upload(form, "arm,x\n" + "old,1.5\nOld,2.5\nnew,5.5\n" * 10)
    assert 'in "old" less that in "new" is -3.5' in words(form) and "n = 20 + 10" in words(form)


def test_gaps_in_two_columns_are_counted_by_value(form):
    upload(form, "a,b\n" + "1.5,\n2.5,7.5\n4.5,3.5\n" * 10)
    ask(form, "Two groups, in two columns")
    assert "10 of the 60 values" in words(form) and "n = 30 + 20" in words(form)


def test_a_share_of_a_list_on_one_line(form):
    upload(form, "1 0 1 1 0 0 1 1 1 0 1 1")
    ask(form, "A share")
    assert "is 66.7%" in words(form) and "1 row," in words(form)


def test_a_figure_does_not_depend_on_the_one_before():
    used, fresh = Workbench(), Workbench()
    for label in "DAX prices", "Job applications":
        used.source.example.label = label
    ask(used, "A share")
    fresh.source.example.label = "Job applications"
    fresh.figures.cache_clear()
    ask(fresh, "A share")
    assert used.picture.value == fresh.picture.value
