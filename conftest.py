import os
import re

import pytest

os.environ["TQDM_DISABLE"] = "1"  # a progress bar would differ from a lesson's saved output
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the tests already use every core


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the thorough tests")
    parser.addoption("--lesson", help="run only this lesson's tests, such as 03")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Leave out the thorough tests, and send all tests of one lesson to one process."""
    for item in items:
        if {"browser", "whole_decade"} & set(getattr(item, "fixturenames", ())):
            item.add_marker("thorough")
        lesson = re.search(r"(?:test_lesson_|test_every_lesson.*[\[-])(\d\d)\b", item.nodeid)
        item.add_marker(pytest.mark.xdist_group(lesson[1] if lesson else item.path.stem))
    if wanted := config.getoption("--lesson"):
        own = re.compile(rf"(test_lesson_|notebooks/|[\[-]){wanted.zfill(2)}(?!\d)")
        items[:] = [
            item for item in items if own.search(item.nodeid) and "/unit/" not in item.nodeid
        ]
    if not config.getoption("--all"):
        slow = [item for item in items if item.get_closest_marker("thorough")]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]
