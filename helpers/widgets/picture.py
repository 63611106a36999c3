"""A picture that is quick while the hand moves, and sharp once it rests."""

import asyncio
from contextlib import suppress

import ipywidgets as widgets
import traitlets

from ..plots.style import WIDTH
from .markup import address
from .painting import Painter

REST = 0.4  # seconds without a move, after which the picture sharpens


class Picture(widgets.Image):
    """Shows what its `painter` holds. `png` is the sharp picture, or empty until it is there."""

    png = traitlets.Bytes()

    def __init__(self, painter: Painter | None = None) -> None:
        layout = {"width": f"{WIDTH}px", "max_width": "100%", "margin": "0"}
        super().__init__(format="url", layout=layout)  # a browser shows this sooner than bytes
        self.painter = painter
        self.timer: asyncio.TimerHandle | None = None
        self.sharpen()

    def repaint(self, painter: Painter | None) -> None:
        """Show this painter's figure, or hide the picture."""
        if self.timer:
            self.timer.cancel()
        self.painter = painter
        self.png = b""
        if painter:
            jpeg = painter.picture(sharp=False)
            self.value = address(jpeg, "image/jpeg").encode()
            with suppress(RuntimeError):  # outside a kernel there is no hand to wait for
                self.timer = asyncio.get_running_loop().call_later(REST, self.sharpen)
        self.layout.visibility = None if painter else "hidden"

    def sharpen(self) -> None:
        if self.painter and not self.png:
            self.png = self.painter.picture(sharp=True)
            self.value = address(self.png).encode()
