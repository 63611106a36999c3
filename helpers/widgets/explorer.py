"""Put a figure on the page: still, with `show`, or with controls, with `explore`."""

from base64 import b64encode
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from ..plots.style import DATA, RESAMPLE, WIDTH
from .controls import row
from .freezing import Freezer
from .keys import GUARD
from .markup import caption
from .painting import Painter
from .picture import Picture

# While the web edition is recorded, figures go to this in place of the notebook.
RECORDER: ContextVar[Any] = ContextVar("RECORDER", default=None)
# An explorer is followed by an ordinary picture and caption, which a saved notebook keeps.
# While the explorer is alive, this rule hides those two.
LIVE = ".jp-OutputArea-child:has(.explorer)"
RULES = f"""
{LIVE} + *, {LIVE} + * + * {{ display: none !important; }}
.explorer .widget-readout {{ min-width: 48px; }}
.explorer .noUi-handle {{ background: {DATA} !important; border: 2px solid white !important; }}
.explorer :focus-visible {{ outline: 2px solid {RESAMPLE} !important; outline-offset: 1px; }}
"""
CSS = f"<style>{RULES}</style>{GUARD}"
# The next day the explorer is gone, and JupyterLab prints an error in its place. This rule is
# saved with the caption, and hides the error.
NEXT_DAY = (
    '<style class="saved-explorer">.jp-OutputArea-child:has(> .jupyter-widgets)'
    ":not(:has(.explorer)):has(+ * + * .saved-explorer) { display: none; }</style>"
)


def publish(png: bytes, description: str, rule: str = "") -> None:
    """Display a picture, and under it the description, which is also its alt text."""
    if recorder := RECORDER.get():
        return recorder.still(png, description)
    bundle = {"image/png": b64encode(png).decode(), "text/plain": description}
    display(bundle, raw=True, metadata={"image/png": {"width": WIDTH, "alt": description}})
    display({"text/html": caption(description) + rule}, raw=True)


def publish_live(widget: widgets.Widget, png: bytes, description: str) -> None:
    """Display a widget, followed by its picture for the saved notebook."""
    if recorder := RECORDER.get():
        return recorder.live(widget, png, description)
    display({**widget._repr_mimebundle_(), "text/plain": ""}, raw=True)
    publish(png, description, NEXT_DAY)


def show(axes: Any, description: str) -> None:
    """Display a figure, with a caption under it.

    Args:
        axes: What `figure` returned.
        description: What to see, with the key numbers. It is the caption and the alt text.

    Outside a notebook, the picture is printed as a dictionary.

    >>> ax = figure(panel("Weights", "Grams"), height=160)
    >>> mark(ax, 20)
    >>> show(ax, "The mean is 20 g.")
    {...The mean is 20 g...
    """
    publish(Painter(axes).picture(sharp=True), description)


def explore(draw: Callable[..., str], axes: Any, **controls: Any) -> None:
    """Display a figure under its controls, and draw it again whenever one changes.

    Args:
        draw: Called as `draw(*axes, **values)`. It draws the marks, and returns a description.
        axes: What `figure` returned.
        controls: A `slider`, `player`, `choice` or `button` for each other argument of `draw`.

    The explorer keeps a copy of the notebook's arrays, tables, containers and functions
    that `draw` uses or a menu offers. To give it new data, run its cell again.

    >>> def draw(ax, grams):
    ...     mark(ax, grams)
    ...     return f"The line is at {grams} g."
    >>> ax = figure(panel("Weights", "Grams"), height=160)
    >>> explore(draw, ax, grams=slider("Weight", [18, 20, 22]))
    {...The line is at 18 g...
    """
    Explorer(draw, axes, controls).display()


class Explorer(widgets.VBox):
    """Controls, a picture that follows them, and the current numbers as text."""

    def __init__(self, draw: Callable[..., str], axes: Any, controls: dict[str, Any]) -> None:
        self.painter = Painter(axes, reusable=True)
        self.freezer = Freezer(draw)
        self.draw = self.freezer.copy(draw)
        for control in controls.values():
            self.freezer.copy(getattr(control, "_options_values", None))  # what a menu offers
        self.controls = controls
        self.description = self.update()
        self.picture = Picture(self.painter)
        self.row = row(*controls.values())
        self.text = widgets.HTML(caption(self.description), layout={"min_height": "40px"})
        rule = widgets.HTML(CSS, layout={"display": "none"})
        super().__init__([self.row, self.picture, self.text, rule])
        self.add_class("explorer")
        for control in controls.values():
            control.observe(self.refresh, "value")

    def display(self) -> None:
        publish_live(self, self.picture.png, self.description)

    def update(self, /, **values: Any) -> str:
        """Draw for these values, or else the controls' own, and return the description."""
        current = {name: control.value for name, control in self.controls.items()}
        values = {name: self.freezer.known(value) for name, value in (current | values).items()}
        with self.painter.afresh() as axes:
            return self.draw(*axes, **values)

    def refresh(self, change: object = None) -> None:
        """Repaint for the controls' values. An error is shown, or nobody would see it."""
        try:
            self.description = self.update()
            self.picture.repaint(self.painter)
            self.text.value = caption(self.description)
        except Exception as error:
            self.picture.repaint(None)
            self.text.value = caption(f"⚠ {type(error).__name__}: {error}")
