"""Simulated homework: saved sheets, and the downloads and class lists that they come in."""

import json
from io import BytesIO
from unittest.mock import patch
from zipfile import ZIP_DEFLATED, ZipFile

from helpers import Homework
from tests.unit.answers import ANSWERS, worked


def saved(shown):
    """A cell that shows this. Its code would leave a trace if it were run."""
    data = shown._repr_mimebundle_() | {"text/plain": repr(shown)}
    return {"source": "open('ran', 'w')", "outputs": [{"data": data}]}


def cell(action, *arguments):
    """The saved cell that calls `homework.answer` or `homework.missing`."""
    with patch("helpers.homework.sheet.display") as display:
        action(*arguments)
    return saved(display.call_args.args[0])


def notebook_of(sheet, cells):
    return json.dumps({"cells": [saved(sheet), *cells]}).encode()


def answered(student, word="cocoa", wrong=(), words="Because.", name="a", data=None):
    sheet = Homework(name, student, word)
    codes = [pair[k in wrong][0] for k, pair in enumerate(ANSWERS[name], 1)]
    answers = [worked(code, data or sheet.data, 1) for code in codes] + [words]
    cells = [cell(sheet.answer, k, answer) for k, answer in enumerate(answers, 1)]
    return notebook_of(sheet, [*cells, cell(sheet.missing)])


def zipped(files):
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, file in files.items():
            archive.writestr(name, file)
    return content.getvalue()


def id_of(k):
    return f"0{90054300 + k}" if k % 2 else f"EX{2027 + k}A"


def download(system, sheets):
    """These sheets as the system delivers them. Every third is in a zip of the student's."""
    files = {}
    for k, sheet in enumerate(sheets):
        name = "homework_a.ipynb"
        if k % 3 == 2:
            litter = {"__MACOSX/._x": "", "w/.ipynb_checkpoints/x.ipynb": "", "w/x.pdf": "%PDF"}
            name, sheet = "work.zip", zipped({f"w/{name}": sheet} | litter)
        if system == "Moodle":
            person = f"{'Студентка ' * 15}{k}_{500 + k}_assignsubmission"
            files[f"{person}_file{'/_'[k % 2]}{name}"] = sheet
            files[f"{person}_onlinetext/onlinetext.html"] = "<p>Here it is</p>"
        elif system == "Canvas":
            files[f"student{k}{'_LATE' * (k % 2)}_{500 + k}_{7000 + k}_{name}"] = sheet
        else:
            attempt = f"Homework A_user{k}_attempt_2027-01-04-09-30-00"
            files[f"{attempt}.txt"] = "Name: a student"
            files[f"{attempt}_{name}"] = sheet
    return zipped(files)


def class_list(system, size):
    """The list as the system exports it, with {} where each grade will go, and its encoding."""
    if system == "Moodle":
        top = "\ufeffIdentifier,Full name,Grade,Maximum Grade,Last modified (grade)"
        rows = [f"Participant {500 + k},Студентка {k},{{}},60.00,-" for k in range(size)]
    elif system == "Canvas":
        top = "Student,ID,SIS User ID,Section,Quiz (3),Homework A (4)\r\n"
        top += "    Points Possible,,,,5.00,60.00"
        rows = [f'"Student, {k}",{500 + k},{id_of(k)},One,4.00,{{}}' for k in range(size)]
    else:
        top = "\ufeffLast Name\tUsername\tStudent ID\tHomework A [Total Pts: 60 Score] |77"
        rows = [f"Ünal {k}\tuser{k}\t{id_of(k)}\t{{}}" for k in range(size)]
    encoding = "utf-16-le" if system == "Blackboard" else "utf-8"
    return "\r\n".join([top, *rows, ""]), encoding
