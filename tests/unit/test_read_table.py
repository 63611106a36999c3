"""Every line of a file is the header, a row, or left out with a reason; or the file is refused."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import Ambiguous, read_table

STUDY = """Plant study

plant;height (cm);watered;sown;bed
P1;12,5;yes;13/03/2020;7
P2;NA;no;14/03/2020;7

P3;30,25;YES;01/04/2020;9
Mean;21,38
Source: simulated
"""


def test_each_column_has_its_kind_and_each_line_its_place():
    table = read_table(STUDY, skip=[9])
    assert list(table.attrs["kinds"].values()) == [
        "label",
        "number",
        "yes/no",
        "date",
        "number",
    ]
    assert table.loc[7].tolist() == ["P3", 30.25, True, pd.Timestamp("2020-04-01"), 9]
    assert table["watered"].dtype == bool and np.isnan(table.loc[5, "height (cm)"])
    assert (table.attrs["header"], list(table.index)) == (3, [4, 5, 7])
    assert table.attrs["left_out"] == {
        1: "is above the header",
        2: "is blank",
        6: "is blank",
        8: "is labelled as a mean",
        9: "is skipped",
    }


def test_columns_can_be_picked_or_kept_as_labels():
    text = "class,score\n1,5\n2,7\n3+,4"
    with pytest.raises(ValueError, match=r'Line 4: "3\+".*"class".*labels='):
        read_table(text)
    assert list(read_table(text, labels=["class"])["class"]) == ["1", "2", "3+"]
    assert list(read_table(text, ["score"])) == ["score"]


def test_a_table_of_words_alone():
    table = read_table("truth,guess\ncat,cat\ndog,cat\ndog,dog")
    assert (table["truth"] == table["guess"]).tolist() == [True, False, True]
    assert len(read_table("cat,cat\ndog,cat\ncat,dog")) == 3


def test_a_cell_of_several_lines_keeps_the_line_numbers():
    assert list(read_table('x,note\n1,"two\nlines"\n5,c').index) == [2, 4]


@pytest.mark.parametrize(
    "text, option, first_row",
    [
        ("a,b\n1,2\n5,4", {"header": 0, "labels": ["column 1", "column 2"]}, ["a", "b"]),
        ("10,20\n1.5,2\n5,4", {"header": 1}, [1.5, 2]),
        ("a b\n1 234,5\n2 345,5", {"separator": " ", "decimal": ","}, [1, 234.5]),
        ("a,b\n1,25\n5,4", {"separator": ""}, [1.25]),
        ("g,x\na,1.234\nb,2.345", {"decimal": ","}, ["a", 1234]),
        ("d\n01/02/2020\n03/04/2020", {"dayfirst": False}, [pd.Timestamp("2020-01-02")]),
        ("g,x\nTotal,3\na,1\nb,2", {"summaries": False}, ["Total", 3]),
    ],
)
def test_the_user_can_overrule(text, option, first_row):
    assert read_table(text, **option).iloc[0].tolist() == first_row


@settings(max_examples=150)
@given(
    st.lists(
        st.one_of(st.integers(-9999, 99999), st.sampled_from(["", "NA", "12O.5", "lost"])),
        min_size=4,
        max_size=25,
    ),
    st.sampled_from([",.", ";,", "\t."]),
    st.sets(
        st.sampled_from(["title", "note", "blank", "Total", "Insgesamt", "Mean", "header"])
    ),
)
def test_each_line_is_returned_listed_or_refused(cells, marks, dress):
    separator, decimal = marks
    cells = [*cells, 1017, 203, 4451, 31, 707, 5, 99]

    def line(label, cents):
        text = cents if isinstance(cents, str) else f"{cents / 100:.2f}".replace(".", decimal)
        return separator.join([label, text])

    numbers = [cell for cell in cells if isinstance(cell, int)]
    lines = ["Results of a study", ""] * ("title" in dress) + [line("id", "x")] * (
        "header" in dress
    )
    truth = {}
    for k, cell in enumerate(cells):
        lines += [""] * ("blank" in dress and k == 2) + [line(f"S{k}", cell)]
        truth[len(lines)] = cell
    lines += [line(word, sum(numbers)) for word in sorted(dress & {"Total", "Insgesamt"})[:1]]
    lines += [line("Mean", np.mean(numbers))] * ("Mean" in dress)
    lines += ["", "Copyright nobody at all"] * ("note" in dress)
    typos = [number for number, cell in truth.items() if cell in ("12O.5", "lost")]
    words = [k for k, text in enumerate(lines, 1) if text.startswith(("Results", "Copyright"))]
    try:
        table = read_table("\n".join(lines), skip=words)
    except Ambiguous as question:
        assert question.option in ("summaries", "header", "missing")
        cited = int(re.search(r"(?i)line (\d+)", question.question)[1])
        assert "Insgesamt" in dress or cited in truth
    except ValueError as error:
        assert str(error).startswith(f"Line {typos[0]}:")
    else:
        expected = [cell / 100 if isinstance(cell, int) else np.nan for cell in truth.values()]
        assert not typos and list(table.index) == list(truth)
        assert np.array_equal(table.iloc[:, 1], expected, equal_nan=True)
        places = [*table.index, *table.attrs["left_out"], table.attrs["header"]]
        assert sorted(filter(None, places)) == list(range(1, len(lines) + 1))
