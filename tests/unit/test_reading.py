"""The readers give the right numbers, a question or a message that names the cause."""

import datetime as dt
import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import Ambiguous, read_prices, read_sample
from helpers.tables.files import MAX_BYTES

INPUTS = Path(__file__).parents[1] / "inputs"
PRICES = pd.read_csv(INPUTS / "prices/expected.csv", index_col=0, parse_dates=True).price
SAMPLE = list(pd.read_csv(INPUTS / "samples/expected.csv").value)
seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def days(prices):
    return list(prices.index.strftime("%Y-%m-%d"))


@pytest.mark.parametrize("path", sorted(INPUTS.glob("prices/*")), ids=lambda p: p.name)
def test_price_files(path):
    prices = read_prices(path)
    assert list(prices.items()) == list(PRICES.items())
    assert isinstance(prices.index, pd.DatetimeIndex) and prices.index.tz is None
    assert prices.attrs["skipped"] == {"fred.csv": 2, "yahoo.csv": 1}.get(path.name, 0)


@pytest.mark.parametrize("path", sorted(INPUTS.glob("samples/*")), ids=lambda p: p.name)
def test_sample_files(path):
    sample = read_sample(path)
    assert list(sample) == SAMPLE
    assert list(read_sample(path, sample.name)) == SAMPLE


@pytest.mark.parametrize(
    "name, case", json.loads((INPUTS / "messy/cases.json").read_text()).items()
)
def test_messy_files(name, case):
    read = {"read_sample": read_sample, "read_prices": read_prices}[case["reader"]]
    try:
        values = list(read(INPUTS / "messy" / name, **case.get("options", {})))
    except ValueError as error:
        assert case["message_names"].lower() in str(error).lower()
    else:
        assert values == case["values"]


@pytest.mark.parametrize(
    "name, message",
    [
        ("empty", "No rows of dates and prices"),
        ("header_only", "No rows of dates and prices"),
        ("web_page", "No rows of dates and prices"),
        ("zero_price", r"Line \d+.*above zero"),
        ("typo_in_a_price", r"Line \d+.*12O\.50"),
        ("one_date_two_prices", "2017-03-14"),
        ("day_or_month", "can't be told apart.*dayfirst="),
        ("two_assets", "column='ABC' or column='XYZ'"),
    ],
)
def test_refused_files(name, message):
    with pytest.raises(ValueError, match=message):
        read_prices(INPUTS / f"refuse/{name}.csv")


@pytest.mark.parametrize(
    "text, values",
    [
        ("5", [5]),
        ("120,130,140", [120, 130, 140]),
        ("120 130 140", [120, 130, 140]),
        ("120 130 140\n150 160", [120, 130, 140, 150, 160]),
        ("1,2,3,\n4,5,6,\n7", [1, 2, 3, 4, 5, 6, 7]),
        ("20,4 19,3 18", [20.4, 19.3, 18]),
        ("20,4, 19,3, 18,1", [20.4, 19.3, 18.1]),
        ("20,4; 19,3", [20.4, 19.3]),
        ("20,4\n19\n18,25", [20.4, 19, 18.25]),
        ("My weights\n1.5 2.5 3.5 4\n5 6", [1.5, 2.5, 3.5, 4, 5, 6]),
        ("Exercise 3.2\n1.5\n2.5", [1.5, 2.5]),
        ("x\n1 234,5\n2 345,5", [1234.5, 2345.5]),
        ("x\n1\u00a0234,5\n45,5", [1234.5, 45.5]),
        ("x\n1,234.5\n2,345.5", [1234.5, 2345.5]),
        ("x\n1,200,300\n950", [1200300, 950]),
        ("x\n-$1.50\n$2.00", [-1.5, 2]),
        ("x\n1.5 kg\n2 kg", [1.5, 2]),
        ("x\n−1.5\n2e-3\n.5\n１２", [-1.5, 0.002, 0.5, 12]),
        ("x\r1\r2\r", [1, 2]),
        ("x\n1.234\n0.567", [1.234, 0.567]),
        ("name,x\na,1.234\nb,2.345", [1.234, 2.345]),
        ("name,height\nPlant 1,20\nPlant 2,35", [20, 35]),
        ("x,note\n1.5,a;b\n2.5,c;d", [1.5, 2.5]),
        ('x,note\n1.5,"two\nlines"\n2.5,', [1.5, 2.5]),
        ("g,x\na,NA\nb,2\nc,3", [2, 3]),
        ("g,x\na,1\nb,2\nTotal,3\nMean,1.5", [1, 2]),
        ("g,x\nAverage,1\nGood,2\nAverage,3", [1, 2, 3]),
        ("g,x\nTotal,12\na,5\nb,7", [5, 7]),
        ("g,x\nAnn,5\nBo,9\nMax,7", [5, 9, 7]),
        ("g,h,x\na,u,\nb,v,2\nc,w,3", [2, 3]),
        ("x\n#DIV/0!\n1\n2", [1, 2]),
        ("```csv\nx\n1\n2\n```", [1, 2]),
        ("# Exported: 2024-06-08\n# Source: a, b\nx\n1\n2", [1, 2]),
        ("sep=;\ng;x\na;1,5\nb;2", [1.5, 2]),
        ("| g | x |\n|---|---|\n| a | 1 |\n| b | 2 |", [1, 2]),
        (",0\n0,1.5\n1,2.5", [1.5, 2.5]),
        ("x,\n1.5,1.0\n2.5,2.0\n4,3.0", [1.5, 2.5, 4]),
        ("g,x\nType: a,1\nType: b,2\nSource: me", [1, 2]),
        ("Device,X\nRuns,12\n\ng,x,note\na,1,u\nb,2,u", [1, 2]),
        (",x\n7,15\n2,25", [15, 25]),
        ('"x"\n"3" 1.5\n"8" 2.5', [1.5, 2.5]),
        ("x\n1 1.5\n2 2.5\n3 4", [1.5, 2.5, 4]),
    ],
)
def test_kinds_of_sample(text, values):
    assert list(read_sample(text)) == values


@pytest.mark.parametrize(
    "text, message",
    [
        ("x\n19.3\nabout 20.4\n18", 'Line 3: "about 20.4"'),
        ("x\n12a\n13\n14", 'Line 2: "12a"'),
        ("x\n1\n\noops\n2", 'Line 4: "oops"'),
        ("x\n２０．４\n19.3\n18", "Line 2"),
        ('"","x"\n"1",\n"2",', "No column of numbers"),
        ("100m\n10.5\n11.2", 'Line 1: "100m"'),
        ("x\n1\ninf\n2", 'Line 3: "inf"'),
        ("x\n1\n1e999", 'Line 3: "1e999"'),
        ("x\n1.5\n2.5\n3,5", 'Line 4: "3,5"'),
        ("x\n1.5 kg\n2 kg\n500 g", 'Line 4: "500 g"'),
        ("1, 2, x, 4", 'Line 1: "x"'),
        ("g,x,y\na,1,7\nb, c,2,8\nd,3,9\ne,3,9", "Line 3, .* does not have one cell"),
        ("g,x\na,1\nb,2,5\nc,3", "Line 3, .* does not have one cell"),
        ('x,note\n1,"open\n2,b\n3,c', "Line 2.*quotation mark"),
        ("a\nb\n", "No column of numbers"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "not text or a workbook"),
        (b"PK\x03\x04 cut short", "workbook can't be read"),
        ("missing 2024.csv", "no such file"),
        (r"C:\data\2024", "no such file"),
        ("https://example.invalid/1.csv", "web address"),
        (INPUTS, "folder"),
        (None, "Give a file"),
    ],
)
def test_bad_samples(text, message):
    with pytest.raises(ValueError, match=message) as caught:
        read_sample(text)
    assert not isinstance(caught.value, Ambiguous)


@pytest.mark.parametrize(
    "text, option, answer, values",
    [
        ("x\n122.506\n123.100", "decimal", ",", [122506, 123100]),
        ("x\n122.506\n123.100", "decimal", ".", [122.506, 123.1]),
        ("1,234\n2,345", "decimal", ".", [1234, 2345]),
        ("20,4\n19,3", "decimal", ",", [20.4, 19.3]),
        ("x\nabout 20.4\n19.3\n18", "skip", [2], [19.3, 18]),
        ("g,x\na,1\nb,5\ng,x\nc,2", "skip", [4], [1, 5, 2]),
        ("2O.4\n19.3\n18", "header", 1, [19.3, 18]),
        ("R1,lost\nS1,3\nS2,4", "header", 1, [3, 4]),
        ("Sweets\nweight\n13\n14", "header", 2, [13, 14]),
        ("2019\n13\n14", "header", 1, [13, 14]),
        ("x\n3\n5\n9\n17", "summaries", True, [3, 5, 9]),
        ("x\n3\n5\n9\n17", "summaries", False, [3, 5, 9, 17]),
        ("x\n3\n5\n9\n2\n4\n4.6", "summaries", True, [3, 5, 9, 2, 4]),
        ("g,x\na,3\nb,5\nZS,8\nc,2\nd,7\nZS,9", "summaries", True, [3, 5, 2, 7]),
        ("g,x\nPoor,1\nGood,2\nAverage,7", "summaries", False, [1, 2, 7]),
        ("x\n3\n5\n9\n2\n4\n4.6\n2.7\n5", "summaries", True, [3, 5, 9, 2, 4]),
        ("g,x\na,3\nb,5\nc,9\nd,17\nTotal,34", "summaries", False, [3, 5, 9, 17]),
        ("g,x\nAnn,5\nBo,3\nMax,5\nEd,2", "summaries", False, [5, 3, 5, 2]),
        ("g,x\nGood,5\nPoor,1\nAverage,3\nFair,2", "summaries", False, [5, 1, 3, 2]),
        ("id,time\n71,25:13\n35,24:02", "column", "id", [71, 35]),
        ("id,x\n71,#REF!\n35,#REF!", "column", "id", [71, 35]),
        ("a,b\n5,2\n3,4", "column", "b", [2, 4]),
        ("a,a\n5,2\n3,4", "column", "a (column 2)", [2, 4]),
        ("5 6 7\n8 9 1", "column", "column 2", [6, 9]),
        ("5 6 7\n8 9 1", "column", "all values", [5, 6, 7, 8, 9, 1]),
        ("land,2019,2020\nA,1,2\nB,3,4", "column", "2020", [2, 4]),
        ("mass,height\nkg,cm\n70,180\n60,170", "column", "mass", [70, 60]),
        ("a,b\n" + "1,\n" * 500 + "1,2\n", "column", "b", [2]),
        (workbook(A=[[1], [2]], B=[[3], [4]]), "sheet", "B", [3, 4]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_questions(text, option, answer, values):
    with pytest.raises(Ambiguous, match=f"{option}=") as caught:
        read_sample(text)
    assert caught.value.option == option and answer in caught.value.choices.values()
    assert "=" not in caught.value.question
    assert list(read_sample(text, **{option: answer})) == values


@pytest.mark.parametrize(
    "layout",
    [
        "%Y%m%d",
        "%Y/%m/%d",
        "%d-%b-%y",
        "%B %d, %Y",
        "%a, %d %b %Y",
        "%d.%m.%y",
        "%d\u00a0%b\u00a0%Y",
    ]
    + ["%m/%d/%Y 4:00 PM", "%Y-%m-%dT23:30:00-05:00", "%Y-%m-%dT00:00:00.000Z"],
)
def test_kinds_of_date(layout):
    assert days(read_prices(PRICES.to_csv(date_format=layout))) == days(PRICES)


@pytest.mark.parametrize(
    "text, message",
    [
        ("d,p\n2017-02-28,1\n2017-02-30,2", 'Line 3: "2017-02-30"'),
        ("d,p\n13/01/2017,1\n14/01/2017,1\n01/15/2017,2", 'Line 4: "01/15/2017"'),
        ("d,p\n17/03/13,1\n17/03/14,2", "four digits"),
        ("d,p\n2017-03-01,1\n,2\n2017-03-03,3", "Line 3.*no date"),
        ("d,p\n2017-03-01,2358,14\n2017-03-02,2377,59", "Line 2, .* does not have one cell"),
        ("d,p\n2017-03-01,about 3\n2017-03-02,2", "Line 2.*about 3"),
        ("2017-O3-01,1\n2017-03-02,2\n2017-03-03,2", "Line 1.*2017-O3-01"),
        ("d,p\n42795,1\n42796,2", "day numbers"),
        ("Date,Close,Volume\n2017-03-01,,5\n2017-03-02,,6", "column="),
        ("Data,Valor\n13/03/2017,122.506\n14/03/2017,123.100", "decimal="),
    ],
)
def test_bad_prices(text, message):
    with pytest.raises(ValueError, match=message):
        read_prices(text)


def test_day_order_is_answered():
    path = INPUTS / "refuse/day_or_month.csv"
    assert days(read_prices(path, dayfirst=True))[0] == "2018-02-01"
    assert days(read_prices(path, dayfirst=False))[0] == "2018-01-02"


def test_other_columns_settle_the_decimal_mark():
    text = "Data;Último;Var%\n13.03.2017;122.506;0,35%\n14.03.2017;123.100;0,48%"
    assert list(read_prices(text)) == [122506, 123100]


def test_repeats_are_dropped_and_counted():
    prices = read_prices("2017-03-02,2\n2017-03-01,1\n2017-03-02,2\nTotal,5")
    assert list(prices) == [1, 2]
    assert (prices.attrs["repeats"], list(prices.attrs["left_out"])) == (1, [4])


def test_gaps_are_counted():
    assert read_sample("x\n1\n\nNA\nnull\n.\n2\n\n").attrs["skipped"] == 4


def test_times_are_kept_within_a_day():
    prices = read_prices("t,p\n2017-03-01 09:30+01:00,1\n2017-03-01 16:00+01:00,2")
    assert list(prices.index.hour) == [9, 16]


def test_two_tickers_are_told_apart():
    text = "Price,Close,Close,Low,Low\nTicker,A,B,A,B\nDate,,,,\n2017-03-01,1,2,3,4"
    assert list(read_prices(text, "Close B")) == [2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "name", ["<b>US$ 5_a$</b>", "Eröffnung", "ação (µg)", "PM2.5", "é", "Größe €", "ação™"]
)
def test_names_are_kept_as_typed(name, encoding):
    assert read_sample(f"{name}\n1\n2\n".encode(encoding)).name == name
    assert read_prices(f"d,{name}\n2017-03-01,1\n".encode(encoding)).name == name


def test_ways_to_give_a_file(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    path = tmp_path / "my data.xlsx"
    path.write_bytes(content := b"x\n1\n2\n")
    upload = io.BytesIO(content)
    paths = [path, str(path), f'"{path}"', "~/my data.xlsx"]
    for file in [*paths, content, memoryview(content), upload, upload, io.StringIO("1 2")]:
        assert list(read_sample(file)) == [1, 2]
    assert path.read_bytes() == content


def test_workbook_cells():
    assert list(read_sample(workbook(Notes=[["hi"]], A=[[1.234], [2]]))) == [1.234, 2]
    rows = [["Title"], [], [None, "d", "p"], [None, dt.datetime(2017, 3, 1, 16), 1.5]]
    assert days(read_prices(workbook(A=rows))) == ["2017-03-01"]
    assert read_sample(workbook(A=[["x"], [1], ["#DIV/0!"], [2]])).attrs["skipped"] == 1
    with pytest.raises(ValueError, match="Line 4.*oops"):
        read_sample(workbook(A=[[], ["x"], [1], ["oops"]]))


def test_a_hidden_sheet_is_not_offered():
    book = openpyxl.load_workbook(io.BytesIO(workbook(A=[[1], [2]], B=[[3], [4]])))
    book["A"].sheet_state = "hidden"
    book.save(saved := io.BytesIO())
    assert list(read_sample(saved)) == [3, 4]


@pytest.mark.parametrize("name", ["table.xls", "table.ods"])
def test_other_workbooks(name):
    assert list(read_sample(INPUTS / "workbooks" / name)) == [1.234, 20.5, 7]


def test_size_limit(tmp_path):
    with open(path := tmp_path / "big.csv", "wb") as big:
        big.truncate(MAX_BYTES + 1)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(path, "xl/worksheets/sheet1.xml")
    for file in [path, bytes(MAX_BYTES + 1), packed]:
        with pytest.raises(ValueError, match="50 MB"):
            read_sample(file)


def test_very_long_rows():
    assert len(read_sample("1.5, " * 50_000)) == 50_000
    assert len(read_sample("g,x\n" + "a,1\n" * 50_000 + "b,2" + "," * 50_000)) == 50_001


@seeded
@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=20),
    st.sampled_from([",.", ";,", ";.", "\t,", "\t.", " ."]),
    st.booleans(),
)
def test_samples_round_trip(values, marks, index):
    text = pd.DataFrame({"x": values}).to_csv(
        sep=marks[0], decimal=marks[1], index=index and len(values) > 2
    )
    assert list(read_sample(text, decimal=marks[1], summaries=False)) == values


@seeded
@given(
    st.dictionaries(
        st.dates(dt.date(1900, 1, 1), dt.date(2030, 1, 1)), st.integers(1, 10**9), min_size=1
    ),
    st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d %b %Y"]),
    st.sampled_from(";\t"),
)
def test_prices_round_trip(cents, layout, separator):
    text = "\n".join(f"{d:{layout}}{separator}${c / 100:,.2f}" for d, c in cents.items())
    prices = read_prices(text.encode(), dayfirst=layout.startswith("%d"))
    assert list(zip(prices.index.date, prices)) == [(d, cents[d] / 100) for d in sorted(cents)]


@settings(seeded, max_examples=200)
@given(st.lists(st.sampled_from([*',;\t \n\n"-.x012', "NA", "2017-03-01", "Total", "1/2/17"])))
def test_any_text_is_read_or_refused_in_our_own_words(pieces):
    for read in (read_sample, read_prices):
        try:
            assert len(read("".join(pieces).encode()))
        except Ambiguous:
            pass
        except ValueError as error:
            assert str(error).startswith(("Line", "No "))
