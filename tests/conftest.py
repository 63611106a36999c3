import os
import subprocess
from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from hypothesis import settings

from tests.lessons.running import ROOT, run_lesson

settings.register_profile(
    "course", derandomize=True, deadline=None, max_examples=30, database=None
)
settings.load_profile("course")


def missing(reason):
    """Skip a test that needs something extra, except in CI, which must skip nothing."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def lesson():
    """lesson("01", SEED=7): that lesson after Run All. Each is run once."""
    return cache(run_lesson)


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """released("5723a8f"): a folder with the course as it was at that commit."""

    @cache
    def unpack(commit):
        try:
            archive = subprocess.check_output(
                ["git", "archive", "--format=zip", commit], cwd=ROOT
            )
        except (OSError, subprocess.CalledProcessError):
            missing(f"git cannot supply the release {commit}")
        folder = tmp_path_factory.mktemp(commit)
        ZipFile(BytesIO(archive)).extractall(folder)
        return folder

    return unpack


def thorough(settings):
    return pytest.param(
        settings, marks=pytest.mark.thorough, id="-".join(map(str, settings.values()))
    )


SEEDS = [pytest.param({}, id="saved"), thorough({"SEED": 2}), thorough({"SEED": 3})]
DECADE = [thorough({"SERIES": "dax_full", "SEED": seed}) for seed in (1, 2, 3)]


@pytest.fixture(params=SEEDS)
def ran(request, lesson):
    """The lesson of this test_lesson_NN.py, as saved and at two other seeds."""
    return lesson(request.path.stem[-2:], **request.param)


@pytest.fixture(params=SEEDS + DECADE)
def ran_on_both(request, lesson):
    """The same, and on the whole DAX decade too."""
    if "SERIES" in request.param:
        request.getfixturevalue("whole_decade")
    return lesson(request.path.stem[-2:], **request.param)


@pytest.fixture(scope="session")
def whole_decade():
    """Makes load_prices("dax_full") safe to call: the file is cached, so nothing is fetched."""
    import pooch

    folder = os.environ.get("BOOTSTRAP_COURSE_CACHE") or pooch.os_cache("bootstrap-course")
    if not (Path(folder) / "dax.csv").exists():
        missing('the whole DAX decade is not cached: call load_prices("dax_full") once')


@pytest.fixture(scope="session")
def browser():
    from tools.browser import chromium, find_chromium

    if not find_chromium():
        missing("no Chromium or Chrome on PATH")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    """JupyterLab on a copy of the lessons, in a real browser."""
    from tools.browser import jupyterlab

    with jupyterlab(tmp_path_factory.mktemp("lab"), browser) as running:
        yield running
