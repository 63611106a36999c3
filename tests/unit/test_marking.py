"""From a folder or a download to the marks, the feedback and the gradebook."""

import csv
import json
import os
import sys
from functools import cache
from pathlib import Path
from zipfile import ZipFile

import nbformat
import openpyxl
import pytest

from helpers import launch
from helpers.homework import downloads
from helpers.homework.command import main
from tests.unit.sheets import answered, class_list, download, id_of, zipped
from tools.build import HOMEWORK

sheet = cache(answered)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def hand_in(files):
    for name, content in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(content)


def rows_of(path="marks.csv"):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


def test_marks_feedback_and_summary(monkeypatch):
    hand_in({"good.ipynb": sheet("s1"), "s2/homework_a.ipynb": sheet("s2", wrong=(1, 5))})
    monkeypatch.setattr(sys, "argv", ["bootstrap-course", "mark", "."])
    launch.main()
    assert [
        (r["student"], r["marks"], r["q5"], r["written answer"], r["trouble"])
        for r in rows_of().values()
    ] == [("s1", "6", "1", "Because.", ""), ("s2", "4", "0", "Because.", "")]
    page = Path("feedback/s2 - homework_a.ipynb.html").read_text(encoding="utf-8")
    assert "spread of single parcels" in page and "You resampled the prices" in page
    summary = Path("summary.html").read_text(encoding="utf-8")
    assert summary.index("A5.") < summary.index("A2.") and "1 of 2 right" in summary


def test_nothing_that_was_handed_in_is_run(folder):
    trace = b"open('ran', 'w')"
    own_set = sheet("s2").replace(b'"set": "a"', b'"set": "x"')
    hand_in({"good.ipynb": sheet("s1"), "own.ipynb": own_set, "homework_x.py": trace})
    hand_in({"homework_a.py": trace, "checks/homework_a.py": trace})
    main(["."])
    assert not (folder / "ran").exists()
    assert (
        rows_of()["good.ipynb"]["marks"] == "6" and "--set" in rows_of()["own.ipynb"]["trouble"]
    )


def test_each_kind_of_trouble_gets_a_row_and_stops_nothing():
    good = sheet("s1")
    cases = {
        "cut.ipynb": (good[:200], "damaged"),
        "deep.ipynb": (b"[" * 100_000, "damaged"),
        "list.ipynb": (b'{"cells": [3]}', "damaged"),
        "essay.pdf": (b"%PDF", "not a notebook"),
        "odd.ipynb": (good.replace(b'"set": "a"', b'"set": []'), "damaged"),
        "unrun.ipynb": (b'{"cells": [{"outputs": []}]}', "has not run"),
        "blank.ipynb": (HOMEWORK["homework_a"].read_bytes(), "no ID"),
        "twin.ipynb.txt": (good, "same ID"),
        "renamed.ipynb": (good.replace(b'"s1"', b'"s9"'), "data differs"),
        "changed.ipynb": (good.replace(b'"s1"', b'"s8"', 1), "another ID"),
        "huge.ipynb": (b"", "larger than"),
        "word.ipynb": (sheet("s3", "coco"), '"coco"'),
        "stray.ipynb": (sheet("s4", "last year", name="c"), '"last year"'),
        "broken.zip": (b"PK", "cannot be read"),
        "crowd.zip": (zipped({str(k): "" for k in range(501)}), "more than 500"),
        "swollen.zip": (zipped({str(k): bytes(19_000_000) for k in range(6)}), "larger than"),
    }
    hand_in({name: content for name, (content, _) in cases.items()})
    hand_in({"good.ipynb": good, "fine.ipynb": sheet("s2")})
    os.truncate("huge.ipynb", downloads.MAX_FILE_BYTES + 1)
    main(["."])
    rows = rows_of()
    for name, (_, words) in cases.items():
        assert words in rows[name]["trouble"], rows[name]
    assert rows["fine.ipynb"]["trouble"] == "" and len(rows) == len(cases) + 2
    assert rows["renamed.ipynb"]["marks"] == ""
    main([".", "--word", "Coco"])
    assert rows_of()["word.ipynb"]["trouble"] == ""


def test_a_tie_between_words_is_no_majority():
    hand_in({"one.ipynb": sheet("s1"), "two.ipynb": sheet("s3", "coco")})
    main(["."])
    assert all("--word" in row["trouble"] for row in rows_of().values())


def test_ids_come_out_as_typed_and_text_stays_text():
    words = "@sum(1);=2 <script>\ud800\x07"
    hand_in({"=x.ipynb": sheet("=1+1", words=words), "a.ipynb": sheet("090054321")})
    hand_in({"b.ipynb": sheet("EX2027A")})
    main(["."])
    rows = rows_of()
    assert [row["student"] for row in rows.values()] == ["'=1+1", "090054321", "EX2027A"]
    assert rows["'=x.ipynb"]["written answer"] == "'@sum(1);'=2 <script>?\x07"
    table = openpyxl.load_workbook("marks.xlsx").active
    assert [cell.value for cell in table["B"]] == ["student", "=1+1", "090054321", "EX2027A"]
    assert {cell.data_type for cell in table["A"] + table["B"] + table["L"]} == {"s"}
    assert table["D2"].value == 6
    assert "&lt;script&gt;" in Path("feedback/=x.ipynb.html").read_text(encoding="utf-8")


def test_edited_marks_are_kept_and_untouched_ones_renewed(folder):
    hand_in({"good.ipynb": sheet("s1")})
    main(["."])
    hand_in({"late.ipynb": sheet("s2")})
    main(["."])
    assert len(rows_of()) == 2
    Path("marks.csv").write_text("my own marks")
    for _ in range(2):
        main(["."])
    assert Path("marks.csv").read_text() == "my own marks"
    assert len(rows_of("marks (2).csv")) == 2 and len(list(folder.glob("*.csv"))) == 2


def test_a_zip_writes_nothing_outside_the_output_folder(folder):
    names = [
        "../out.ipynb",
        "/out.ipynb",
        "..\\..\\out.ipynb",
        "C:/out.ipynb",
        "я" * 300 + ".ipynb",
    ]
    hand_in({"in/d.zip": zipped({name: sheet("s1") for name in names})})
    main(["in/d.zip"])
    outside = [path for path in folder.rglob("*") if "d marked" not in path.parts]
    assert sorted(path.name for path in outside) == ["d.zip", "in"]
    assert len(list(folder.glob("in/d marked/feedback/*.html"))) == len(names)


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_TOTAL_BYTES"])
def test_a_download_past_a_limit_is_refused(folder, monkeypatch, limit):
    monkeypatch.setattr(downloads, limit, 2)
    hand_in({"d.zip": zipped({f"{k}.ipynb": "{}" for k in range(3)})})
    with pytest.raises(SystemExit, match="in parts"):
        main(["d.zip"])
    assert len(list(folder.iterdir())) == 1


def to_gradebook(content, class_list, *options):
    hand_in({"d.zip": content, "list.csv": class_list})
    main(["d.zip", "--gradebook", "list.csv", *options])
    return Path("d marked/gradebook.csv").read_bytes()


def three_sheets():
    return [sheet(id_of(k), wrong=tuple(range(1, k + 1))) for k in range(3)]


@pytest.mark.parametrize("system", ["Moodle", "Canvas", "Blackboard"])
def test_a_download_fills_its_own_gradebook_and_changes_nothing_else(system):
    text, encoding = class_list(system, 4)
    blank = text.format("", "", "", "").encode(encoding)
    filled = to_gradebook(download(system, three_sheets()), blank)
    assert filled == text.format(60, 50, 40, "").encode(encoding)
    assert [row["trouble"] for row in rows_of("d marked/marks.csv").values()] == [""] * 3
    (absent,) = Path("d marked/handed-in-nothing.txt").read_text(encoding="utf-8").splitlines()
    assert " 3" in absent


def test_feedback_goes_back_under_the_downloads_own_names():
    hand_in({f"{name}.zip": download(name, three_sheets()) for name in ("Moodle", "Canvas")})
    main(["Moodle.zip"])
    main(["Canvas.zip"])
    handed = [name for name in ZipFile("Moodle.zip").namelist() if "_file" in name]
    assert ZipFile("Moodle marked/feedback.zip").namelist() == [
        name.replace("homework_a.ipynb", "feedback.html").replace("work.zip", "feedback.html")
        for name in handed
    ]
    upload = ZipFile("Canvas marked/feedback.zip")
    assert upload.namelist() == ZipFile("Canvas.zip").namelist()
    notebook = json.loads(upload.read(upload.namelist()[1]))
    nbformat.validate(notebook)
    assert "5 of 6" in notebook["cells"][0]["source"]
    assert ZipFile(upload.open(upload.namelist()[2])).namelist() == ["feedback.html"]


def test_a_translated_worksheet_asks_for_its_column_and_keeps_its_commas():
    text = "ID;Name;Bewertung;Bestwertung\r\n"
    text += "".join(f"Teilnehmer/in{500 + k};Müller {k};{{}};10,00\r\n" for k in range(3))
    files = download("Moodle", three_sheets()), text.format("", "", "").encode("cp1252")
    with pytest.raises(SystemExit, match="--column.*Bewertung"):
        to_gradebook(*files)
    filled = to_gradebook(*files, "--column", "bewertung")
    assert filled == text.format("10", "8,33", "6,67").encode("cp1252")
    assert b";3;10,00" in to_gradebook(*files, "--column", "Bewertung", "--out-of", "3")


def test_any_other_list_is_matched_by_the_typed_id_and_gains_a_column():
    files = zipped({f"{k}.ipynb": content for k, content in enumerate(three_sheets())})
    filled = to_gradebook(files, b"No,Number,Name\n1,ex2029a,x\n2,90054301,y\n3,77\n")
    assert filled.decode().splitlines() == [
        "No,Number,Name,Homework A",
        "1,ex2029a,x,4",
        "2,90054301,y,5",
        "3,77,,",
    ]
    assert "nobody in the class list" in rows_of("d marked/marks.csv")["0.ipynb"]["trouble"]


def test_a_grade_that_is_not_sure_is_left_blank_and_named():
    files = {
        "a_500_1_homework_a.ipynb": sheet(id_of(0)),
        "a_500_2_homework_a-1.ipynb": sheet(id_of(0), wrong=(1,)),
        "b_501_3_homework_c.ipynb": sheet(id_of(1), name="c"),
        "c_502_4_homework_a.ipynb": sheet(id_of(2)),
        "d_503_5_homework_a.ipynb": HOMEWORK["homework_a"].read_bytes(),
        "e_504_6_essay.pdf": b"%PDF",
    }
    blank = class_list("Canvas", 5)[0].format("", "", "33", "", "").encode()
    assert to_gradebook(zipped(files), blank) == blank
    assert all("No grade" in row["trouble"] for row in rows_of("d marked/marks.csv").values())
    assert Path("d marked/handed-in-nothing.txt").read_text() == ""


def test_a_grade_cannot_pass_the_maximum_and_an_unclear_column_is_asked_for():
    text, encoding = class_list("Blackboard", 3)
    text = text.format("", "", "").replace("Homework A", "Total |1\tHW 1")
    files = download("Blackboard", three_sheets()), text.encode(encoding)
    with pytest.raises(SystemExit, match="--column"):
        to_gradebook(*files)
    with pytest.raises(SystemExit, match="above"):
        to_gradebook(*files, "--column", "HW 1", "--out-of", "80")


def test_the_rest_of_a_students_folder_is_passed_over():
    others = {"b.ipynb": HOMEWORK["homework_b"].read_bytes(), "01.ipynb": b'{"cells": []}'}
    hand_in({"mine.zip": zipped({"a.ipynb": sheet("s1")} | others)})
    main(["."])
    assert list(rows_of()) == ["mine.zip/a.ipynb"]


def test_a_friends_file_is_named():
    blank = class_list("Canvas", 2)[0].format("", "").encode()
    to_gradebook(download("Canvas", [sheet(id_of(1))]), blank)
    (row,) = rows_of("d marked/marks.csv").values()
    assert "another student's" in row["trouble"]


@pytest.mark.parametrize(
    "content, words",
    [(b"", "row of headings"), (b"PK\x03\x04", "workbook"), (b"ID\n5\n", "this class's")],
)
def test_a_wrong_class_list_is_refused_with_its_cause(content, words):
    with pytest.raises(SystemExit, match=words):
        to_gradebook(download("Canvas", three_sheets()), content)
