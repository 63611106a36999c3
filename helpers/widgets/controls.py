"""The controls of an explorer. Each is a widget with a `value`."""

from collections.abc import Iterable, Mapping
from typing import Any

import ipywidgets as widgets
import traitlets

from ..plots.style import WIDTH
from .keys import stops_class

WHOLE_LABEL = {"description_width": "initial"}


class Slider(widgets.SelectionSlider):
    """A slider whose moves are not echoed back to the browser, which would delay the picture."""

    index = traitlets.Int().tag(sync=True, echo_update=False)


def slider(label: str, values: Iterable[Any], start: Any = None) -> Slider:
    """Make a slider for `explore`.

    Args:
        label: The words beside it.
        values: The numbers or names that it steps through.
        start: The value that it starts on. By default, the first.

    >>> slider("Sample size", [20, 50, 150], start=50).value
    50
    """
    options = []
    for value in values:
        name = value if isinstance(value, str) else f"{value:g}"
        options.append((name, value))
    steps = Slider(
        description=label,
        options=options,
        value=options[0][1] if start is None else start,
        style=WHOLE_LABEL,
        layout={"flex": "1 1 260px", "max_width": "480px"},
    )
    return steps.add_class(stops_class(name for name, _ in options))


def choice(
    label: str, options: Iterable[str] | Mapping[str, Any], start: str | None = None
) -> widgets.Dropdown:
    """Make a dropdown of names for `explore`.

    Args:
        label: The words beside it.
        options: The names. Given a dictionary, the value is what the chosen name maps to.
        start: The name that it starts on. By default, the first.

    >>> choice("Level", {"90%": 0.9, "95%": 0.95}, start="95%").value
    0.95
    """
    dropdown = widgets.Dropdown(
        description=label, options=options, style=WHOLE_LABEL, layout={"width": "auto"}
    )
    if start is not None:
        dropdown.label = start
    return dropdown


class Counter(widgets.Button):
    """A button whose value is the number of clicks so far."""

    value = traitlets.Int(0)

    def click(self) -> None:
        self.value += 1
        super().click()


def button(label: str) -> Counter:
    """A button whose value counts its clicks: add it to a seed to draw again.

    Args:
        label: The words on it.

    >>> again = button("Draw again")
    >>> again.click()
    >>> again.value
    1
    """
    return Counter(description=label, layout={"width": "auto"})


class Player(widgets.HBox):
    """A slider with a play button."""

    value = traitlets.Any()


def player(label: str, values: Iterable[Any], start: Any = None) -> Player:
    """Make a slider that can also step through its values by itself.

    Args:
        label, values, start: As for `slider`.

    >>> player("Resamples", [1, 10, 100]).value
    1
    """
    steps = slider(label, values, start)
    play = widgets.Play(value=steps.index, max=len(steps.options) - 1, interval=450)
    both = Player([play, steps], layout={"flex": "1 1 400px"})
    widgets.jslink((play, "value"), (steps, "index"))
    traitlets.link((steps, "value"), (both, "value"))
    return both


def row(*controls: widgets.Widget) -> widgets.HBox:
    """Controls side by side, on as many lines as they need."""
    layout = {"flex_flow": "row wrap", "max_width": f"{WIDTH}px", "grid_gap": "0 12px"}
    return widgets.HBox(controls, layout=layout)


def discard(widget: widgets.Widget) -> None:
    """Close a widget and its parts, which ipywidgets would otherwise keep for ever."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    parts += getattr(widget, "children", [])
    widget.unobserve_all()
    widget.close()
    for part in filter(None, parts):
        discard(part)
