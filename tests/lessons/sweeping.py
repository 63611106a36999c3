"""Move every control of an explorer, and see that it ends as it began."""

import re

import ipywidgets as widgets

from helpers.widgets.controls import Counter


def moves(control):
    """Take a control through its range: every choice, or both ends and the middle."""
    if isinstance(control, Counter):
        for _ in range(2):
            yield control.click()
        return
    control = control.children[-1] if isinstance(control, widgets.Box) else control
    start, last = control.index, len(control.options) - 1
    sliding = isinstance(control, widgets.SelectionSlider)
    for index in [0, last // 2, last, start] if sliding else [*range(last + 1), start]:
        control.index = index
        yield


def sweep(explorer):
    """Each control must change the picture, and the way back must end on the very same one."""
    first = explorer.description
    explorer.refresh()
    assert explorer.description == first, "a later cell changed what this explorer uses"
    picture = explorer.picture.value
    for name, control in explorer.controls.items():
        pictures = set()
        for _ in moves(control):
            assert "⚠" not in explorer.text.value, (explorer.controls, explorer.text.value)
            assert not re.search(r"\b(nan|inf)\b", explorer.description), explorer.controls
            pictures.add(explorer.picture.value)
        assert len(pictures) > 1, f"{name} changes nothing"
        if isinstance(control, Counter):
            control.value = 0
    assert explorer.description == first
    assert explorer.picture.value == picture, "something was left behind in the picture"
