"""A learner's folder gets everything, and loses nothing."""

import nbformat
import pytest

from helpers.editions import add_edition
from helpers.launch import copy_lessons
from tests.lessons.running import ROOT


@pytest.fixture
def folders(tmp_path):
    source, mine = tmp_path / "notebooks", tmp_path / "my-lessons"
    (source / "thesis").mkdir(parents=True)
    (source / "01.ipynb").write_text("lesson")
    (source / "thesis/pesos ç.csv").write_text("1 2 3")
    copy_lessons(mine, source)
    return mine, source


def contents(folder):
    files = (f for f in folder.rglob("[!.]*") if f.is_file())
    return {f.relative_to(folder).as_posix(): f.read_text() for f in files}


def test_a_learners_own_files_come_along(folders):
    assert contents(folders[0]) == {"01.ipynb": "lesson", "thesis/pesos ç.csv": "1 2 3"}


def test_an_edited_lesson_is_kept_and_a_missing_file_comes_back(folders):
    mine, source = folders
    (mine / "01.ipynb").write_text("my work")
    (mine / "thesis/pesos ç.csv").unlink()
    copy_lessons(mine, source)
    assert contents(mine) == {"01.ipynb": "my work", "thesis/pesos ç.csv": "1 2 3"}


def test_each_other_version_arrives_once_beside_the_first(folders):
    mine, source = folders
    for text in "new", "new", "newer":
        (source / "01.ipynb").write_text(text)
        copy_lessons(mine, source)
    found = [text for _, text in sorted(contents(mine).items())]
    assert found == ["new", "newer", "lesson", "1 2 3"]


def test_an_update_replaces_the_lessons_that_were_only_run_and_keeps_the_rest(
    released, tmp_path
):
    copy_lessons(tmp_path, released("5723a8f") / "notebooks")
    only_run, written_in = sorted(tmp_path.glob("0[12]_*"))
    for path, source in (only_run, ""), (written_in, "mine = 1"):
        notebook = nbformat.read(path, 4)
        notebook.cells.append(nbformat.v4.new_code_cell(source, execution_count=99))
        nbformat.write(notebook, path)
    mine = written_in.read_bytes()
    copy_lessons(tmp_path)
    assert [path.name for path in tmp_path.glob("*(*")] == [f"{written_in.stem} (2).ipynb"]
    assert written_in.read_bytes() == mine
    assert only_run.read_bytes() == (ROOT / "notebooks" / only_run.name).read_bytes()


def test_work_that_came_along_from_the_originals_is_not_taken_for_an_edition(folders):
    mine, source = folders
    for text in "worked on in the originals", "restored":
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(text)])
        nbformat.write(notebook, source / "02.ipynb")
        if text == "restored":
            add_edition(source / "02.ipynb")
        copy_lessons(mine, source)
    assert "worked on" in (mine / "02.ipynb").read_text()


def test_the_checks_stay_with_the_course_so_that_they_never_go_stale(folders):
    mine, source = folders
    (source / "checks").mkdir()
    (source / "checks/lesson_01.py").touch()
    copy_lessons(mine, source)
    assert not (mine / "checks").exists()


def test_a_link_to_a_folder_stays_a_link(folders, tmp_path):
    mine, source = folders
    (tmp_path / "big").mkdir()
    (source / "big").symlink_to("../big")
    copy_lessons(mine, source)
    assert (mine / "big").resolve() == tmp_path / "big"
