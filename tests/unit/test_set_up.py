"""run.py, with real environments. Only pip is replaced, so nothing is downloaded."""

import shutil
import subprocess
import tomllib
from concurrent.futures import ThreadPoolExecutor
from time import sleep

import pytest
import yaml
from packaging.requirements import Requirement

import run
from tests.lessons.running import ROOT
from tools.build import PATHS, chosen

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


@pytest.fixture
def course(tmp_path, monkeypatch):
    folder = tmp_path / "Área de Trabalho"
    (folder / "helpers").mkdir(parents=True)
    (folder / "helpers/__init__.py").write_text("from .part import found")
    (folder / "helpers/part.py").write_text("found = 'here'")
    for name in "pyproject.toml", "constraints.txt":
        shutil.copy(ROOT / name, folder)
    monkeypatch.setattr(run, "ROOT", folder)
    return folder


@pytest.fixture
def installs(course, monkeypatch):
    """For each call of pip, whether it asked for the authors' tools."""
    calls, real = [], run.call

    def call(*command):
        if "install" in command:
            calls.append("pytest" in command)
            sleep(0.05)
        elif "venv" in command:
            real(*command, "--without-pip")
            (next(command[-1].glob("[Ll]ib/**/site-packages")) / "pip.py").touch()
        else:
            real(*command)

    monkeypatch.setattr(run, "call", call)
    return calls


def test_a_finished_set_up_is_not_repeated(installs):
    for tools in False, False, True, True, False:
        run.prepare(tools)
    assert installs == [False, True]


def test_helpers_is_found_from_anywhere_with_no_pth_file(course, installs, tmp_path):
    code = "import helpers.part; print(helpers.found)"
    assert b"here" in subprocess.check_output([run.prepare(False), "-c", code], cwd=tmp_path)
    assert not list(course.rglob("*.pth"))
    assert next(course.rglob("helpers.py")).read_bytes().isascii()


@pytest.mark.parametrize("linked", [False, True])
def test_a_venv_that_we_did_not_make_is_left_alone(course, installs, tmp_path, linked):
    theirs = tmp_path / "theirs" if linked else course / ".venv"
    theirs.mkdir()
    (theirs / "has-course").write_text("version 1 stamped other people's folders too")
    if linked:
        (course / ".venv").symlink_to(theirs)
    assert run.prepare(False).parents[1].name == ".venv-course"
    assert [file.name for file in theirs.iterdir()] == ["has-course"]


@pytest.mark.parametrize("lost", ["python*", "pip.py"])
def test_our_own_broken_venv_is_made_again(course, installs, lost):
    run.prepare(False)
    for file in (course / ".venv").rglob(lost):
        if not file.is_dir():
            file.unlink()
    run.prepare(lost == "pip.py")
    assert run.works(course / ".venv", "pip, helpers") and len(installs) == 2


def test_an_interrupted_set_up_starts_afresh(course, installs, monkeypatch):
    def interrupted(*command):
        if "install" in command:
            (course / ".venv/half a package").touch()
            raise KeyboardInterrupt
        working(*command)

    working = run.call
    monkeypatch.setattr(run, "call", interrupted)
    with pytest.raises(SystemExit, match="interrupted"):
        run.main([])
    monkeypatch.setattr(run, "call", working)
    run.prepare(False)
    assert not (course / ".venv/half a package").exists()


def test_two_starts_at_once_install_once(course, installs):
    with ThreadPoolExecutor() as pool:
        pythons = set(pool.map(run.prepare, [False, False]))
    assert installs == [False] and pythons == {run.python_in(course / ".venv")}


@pytest.mark.parametrize(
    "said, cause",
    [
        ("[Errno 13] Permission denied: '.set-up-lock'", "may not write"),
        ("[Errno 30] Read-only file system", "may not write"),
        ("was not created successfully because ensurepip is not\navailable", "python3-venv"),
        ("this system does not have Windows Long Path support enabled", "length of a path"),
        ("NewConnectionError(...)\nNo matching distribution found for tqdm", "internet"),
        ("No matching distribution found for tqdm", "not available"),
        ("Something new", "The reason is above"),
    ],
)
def test_a_failure_names_its_cause(said, cause):
    message = run.explain(run.SetUpFailed(said))
    assert said in message and cause in message
    assert ("internet" in message) == (cause == "internet")


def test_a_mistyped_command_shows_the_usage(capsys):
    assert run.main(["tset"]) == 2 and "run.py test" in capsys.readouterr().out


def test_a_lesson_can_be_named_in_several_ways():
    assert chosen(["3", "03", "notebooks/03_annual_returns.ipynb"]) == [PATHS["03"]] * 3
    with pytest.raises(SystemExit, match="no lesson 33"):
        chosen(["33"])


def test_conda_gets_the_same_packages_and_binder_an_exact_python():
    listed = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    conda = {entry.replace("-base", "") for entry in listed if isinstance(entry, str)}
    needed = {entry.partition(";")[0] for entry in PROJECT["dependencies"]}
    assert conda == {*needed, "pip", "python=3.13"}


def test_every_dependency_is_pinned():
    lines = (ROOT / "constraints.txt").read_text().splitlines()[1:]
    pinned = {Requirement(line).name for line in lines}
    wanted = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]
    assert {Requirement(entry).name for entry in wanted} <= pinned
