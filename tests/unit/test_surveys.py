"""Nothing in a table is changed or dropped on a guess."""

import datetime as dt
import io
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import Ambiguous, read_prices, read_sample, read_table
from helpers.tables.cells import open_grid
from helpers.tables.guess import propose
from helpers.tables.proposal import Options
from helpers.tables.read import apply

INPUTS = Path(__file__).parents[1] / "inputs"
CASES = json.loads((INPUTS / "surveys/cases.json").read_text(encoding="utf-8"))


def listed(column):
    return [None if pd.isna(value) else value for value in column]


@pytest.mark.parametrize("name, case", CASES.items())
def test_survey_files(name, case):
    path = INPUTS / "surveys" / name
    try:
        table = read_table(path)
    except Ambiguous as question:
        assert case.get("may_ask")
        first_answer = next(iter(question.choices.values()))
        table = read_table(path, **{question.option: first_answer})
    except ValueError as error:
        assert case["message_names"] in str(error)
        return
    expected = case["values"]
    if set(expected) == {"Yes", "No"}:
        expected = [value == "Yes" for value in expected]
    assert listed(table[case["column"]]) == expected


def test_a_total_in_a_name_is_data():
    assert len(read_table(INPUTS / "surveys/total_in_a_name.csv")) == 4


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_workbooks_saved_by_libreoffice(suffix):
    table = read_table(INPUTS / f"workbooks/libreoffice.{suffix}")
    assert table.to_dict("list") | {"score": listed(table.score)} == {
        "class": ["7A"] * 3 + ["7B"] * 3,
        "postcode": [f"0{1230 + k}" for k in range(6)],
        "day": list(pd.date_range("2020-03-01", periods=6)),
        "passed": [True, False] * 3,
        "score": [1.234, 20.5, None, 7, 3.25, 9],
        "effects": ["None", "Mild  or less"] * 3,
    }
    assert list(table.attrs["left_out"]) == [1, 2, 10]


def test_stata_keeps_its_labels_and_gaps():
    table = pd.DataFrame({"arm": pd.Categorical(["None", "2", "2"]), "x": [0.1, np.nan, 1.234]})
    for version in 114, 118:
        table.astype({"x": "float32"}).to_stata(
            saved := io.BytesIO(), write_index=False, version=version
        )
        read = read_table(saved)
        assert (listed(read.arm), listed(read.x)) == (["None", "2", "2"], [0.1, None, 1.234])


def test_spss_keeps_its_labels_and_missing_codes(tmp_path):
    pyreadstat = pytest.importorskip("pyreadstat")
    pyreadstat.write_sav(
        pd.DataFrame({"arm": [1.0, 2, 1], "age": [41.0, -1, 35]}),
        str(path := tmp_path / "study.sav"),
        variable_value_labels={"arm": {1: "None", 2: "Drug"}, "age": {-1: "Unknown"}},
        missing_ranges={"age": [-1]},
    )
    read = read_table(path)
    assert (listed(read.arm), listed(read.age)) == (["None", "Drug", "None"], [41, None, 35])
    with pytest.raises(ValueError, match="SPSS file can't be read"):
        read_table(path.read_bytes()[:90])


@pytest.mark.parametrize(
    "gap", ["NA", "NaN", "null", "#N/A", "#WERT!", "#¡VALOR!", "#Н/Д", "#NV"]
)
def test_what_programs_write_for_a_gap_is_one_among_labels(gap):
    assert listed(read_table(f"g,x\na,1\n{gap},7\nb,4").g) == ["a", None, "b"]


@pytest.mark.parametrize("word", ["None", "-", ".", "N/A", "Na", "#METOO"])
def test_what_people_type_is_an_answer_among_labels(word):
    assert listed(read_table(f"g,x\nyes,1\n{word},7\nno,4").g) == ["yes", word, "no"]


def test_missing_overrules():
    text = "land,age,id\nNA,41,99\nDE,-99.0,7\nnone given,35,8"
    assert listed(read_table(text, missing=[]).land) == ["NA", "DE", "none given"]
    table = read_table(text, missing=["none given", -99])
    assert (listed(table.land), listed(table.age)) == (["NA", "DE", None], [41, None, 35])
    assert listed(read_table(text, missing={"age": [99, -99]}).id) == [99, 7, 8]
    with pytest.raises(ValueError, match="'Age'"):
        read_table(text, missing={"Age": [99]})


def test_a_code_is_asked_about_for_its_own_column_and_a_plausible_value_is_not():
    rows = "".join(
        f"{age},{agree}\n" for age, agree in zip([99, 20, 85, 41, 60, 33], [1, 99, 5, 2, 4, 1])
    )
    with pytest.raises(Ambiguous) as caught:
        read_table("age,agree\n" + rows)
    gap, value = (
        read_table("age,agree\n" + rows, missing=a) for a in caught.value.choices.values()
    )
    assert (gap.age.max(), gap.agree.max(), value.agree.max()) == (99, 5, 99)


def test_short_months_are_dates_unless_they_could_be_days():
    prices = read_prices("Month,Price\nNov-19,10\nDec-19,11\nJan-20,12")
    assert list(prices.index) == list(pd.date_range("2019-11-01", periods=3, freq="MS"))
    assert listed(read_table("d,x\nNov-19,1\nNov-20,5\nNov-21,3").d)[0] == "Nov-19"


def test_a_proposal_can_be_edited_and_applying_it_guesses_nothing():
    grid = open_grid("id;x\n007;1.234\n008;2.345", Options())
    proposal = propose(grid, Options())
    with pytest.raises(Ambiguous):
        apply(grid, proposal, ["x"], [])
    proposal.columns["x"] = replace(proposal.columns["x"], decimal=",", questions=[])
    proposal.columns["id"] = replace(proposal.columns["id"], kind="number")
    assert apply(grid, proposal, ["id", "x"], []).to_numpy().tolist() == [[7, 1234], [8, 2345]]


WORDS = ["None", "Mild", "F", "N", "-", "+", "Total knee replacement", "Max", "> 60", "18-29"]
WORDS += ["a, b", 'said "no"', "Class 7A", "class 7a", "Average", "two\nlines", "é; ü", "N/A"]
COLUMNS = {
    "words": st.sampled_from(WORDS),
    "codes": st.integers(0, 999).map("0{}".format),
    "whole": st.integers(-500, 5000),
    "decimals": st.integers(-9999, 99999).map(lambda cents: cents / 100),
    "days": st.dates(dt.date(1950, 1, 1), dt.date(2025, 1, 1)).map(pd.Timestamp),
}


@st.composite
def tables(draw):
    kinds = draw(st.lists(st.sampled_from(list(COLUMNS)), min_size=2, max_size=5))
    rows = draw(st.integers(6, 15))
    columns = {}
    for name, kind in zip(["first", "second", "third", "fourth", "fifth"], kinds):
        values = draw(st.lists(COLUMNS[kind], min_size=rows, max_size=rows))
        if draw(st.booleans()):
            values[draw(st.integers(0, rows - 1))] = None
        columns[name] = pd.Series(values, dtype=float if kind == "decimals" else object)
    return pd.DataFrame(columns)


@settings(max_examples=250)
@given(tables(), st.sampled_from([",.", ";,", "\t."]))
def test_every_cell_comes_back_as_typed_as_its_number_or_date_or_is_listed(table, marks):
    text = table.to_csv(sep=marks[0], decimal=marks[1], index=False, lineterminator="\n")
    try:
        read = read_table(text)
    except Ambiguous as question:  # and then "it is all data" must give all of it
        assert question.option in ("summaries", "skip", "missing", "header")
        read = read_table(text, header=1, summaries=False, skip=[], missing=[])
    breaks = [sum("\n" in str(cell) for cell in row) + 1 for row in table.to_numpy()]
    lines = 2 + np.cumsum([0, *breaks[:-1]])
    assert list(read) == list(table)
    for line, row in zip(lines, table.to_numpy()):
        if line in read.index:
            assert listed(read.loc[line]) == listed(row)
        else:
            reason = read.attrs["left_out"][line]
            assert "labelled" in reason or all(map(pd.isna, row))


def test_a_first_row_that_looks_like_years_is_asked_about_and_a_minus_hides_no_comma():
    with pytest.raises(Ambiguous) as asked:
        read_table("first,second\n1900,1901\n3,4\n5,6\n7,8\n")
    assert asked.value.option == "header"
    assert list(read_table("first,second\n7,-1\n3,4\n5,6\n7,8\n")["second"]) == [-1, 4, 6, 8]


@pytest.mark.parametrize("seed", range(60))
def test_an_ordinary_file_raises_no_question(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(12, 300))
    columns = {
        "id": [f"P{k}" for k in range(n)],
        "number": np.arange(n) + 1,
        "arm": rng.choice(["drug", "placebo", "None"], n),
        "age": rng.integers(18, 100, n),
        "agree": rng.integers(1, 6, n),
        "change": rng.integers(-9, 10, n),
        "weight": np.where(rng.random(n) < 0.1, np.nan, rng.normal(70, 10, n).round(1)),
        "income": rng.lognormal(8, 1, n).round(),
        "comment": rng.choice(["", "", "", "too far to walk", "fine, thanks"], n),
    }
    names = rng.choice(list(columns), rng.integers(2, 7), replace=False)
    table = pd.DataFrame({name: columns[name] for name in names})
    filled = table.replace("", np.nan).dropna(how="all")
    assert len(read_table(table.to_csv(index=False))) == len(filled)


@pytest.mark.parametrize("text", ["Name\nSmith, Jo\nLee, Ann\nDiaz, Eva", "0\n12\n15\n11\n19"])
def test_a_first_line_that_may_be_the_header_is_asked_about(text):
    with pytest.raises(Ambiguous, match="header=1"):
        read_table(text)


def test_a_note_is_asked_about_only_if_it_could_change_the_result():
    text = "g,x\na,1\nb,5\nc,2\nSource: a survey of mine"
    assert list(read_sample(text)) == [1, 5, 2]
    with pytest.raises(Ambiguous, match=r"skip=\[5\]"):
        read_table(text)
