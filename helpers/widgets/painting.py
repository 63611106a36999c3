"""Turn a figure into pictures, quickly: the axes are drawn once, and only the marks again."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from PIL import Image

from ..plots.style import DPI, styled
from .backdrop import draw_backdrop, furniture_of, settings_of

SHARP = 2  # pixels per screen pixel in a resting picture
BACKDROPS_KEPT = 12


class Painter:
    """Paints a figure. If it is `reusable`, marks can be added and taken away again."""

    def __init__(self, axes: Any, reusable: bool = False) -> None:
        axes = [axes] if isinstance(axes, Axes) else list(axes)
        self.original = deepcopy(axes) if reusable else []
        self.begin(axes)

    def begin(self, axes: list[Any]) -> None:
        """Take this figure as it is now for the one to come back to."""
        self.axes = axes
        self.figure = axes[0].figure
        FigureCanvasAgg(self.figure)
        self.fixed = {artist for ax in self.figure.axes for artist in ax.get_children()}
        self.drawn = [
            a for ax in self.figure.axes for a in [*ax.lines, *ax.collections, *ax.patches]
        ]
        self.settings = [settings_of(ax) for ax in axes]
        self.extents = [ax.dataLim.frozen() for ax in axes]
        self.backdrops: dict[str, tuple[list[Any], dict[int, np.ndarray]]] = {}
        self.marks: list[Artist] = []
        self.renderer: Any = None
        self.refurnished = False

    @contextmanager
    def afresh(self) -> Iterator[list[Any]]:
        """The Axes as they were at first. What is drawn in this `with` block becomes the marks."""
        with styled():
            if self.refurnished:  # that cannot be undone, so start again from a copy
                self.begin(deepcopy(self.original))
            self.clear()
            before = furniture_of(self.figure)
            for artist in self.drawn:
                artist.stale = False
            try:
                yield self.axes
            finally:
                added = [
                    a for ax in self.axes for a in ax.get_children() if a not in self.fixed
                ]
                changed = any(artist.stale or not artist.axes for artist in self.drawn)
                self.refurnished = changed or furniture_of(self.figure) != before
                self.marks = [] if self.refurnished else sorted(added, key=Artist.get_zorder)
        if self.refurnished:
            self.backdrops.clear()
        for ax in self.axes:
            make_room(ax)

    def clear(self) -> None:
        """Put the figure back as it was before its marks."""
        for artist in self.marks:
            artist.remove()
        for ax, settings, extent in zip(self.axes, self.settings, self.extents):
            ax.containers.clear()
            ax.set_prop_cycle(None)
            ax.dataLim.set_points(extent.get_points().copy())
            for name, value in settings_of(ax).items():
                if value != settings[name] or name.startswith("autoscale"):
                    getattr(ax, f"set_{name}")(settings[name])

    def pixels(self, scale: int) -> Image.Image:
        """The marks on their backdrop, at this many pixels per screen pixel."""
        with styled():
            backdrop = self.backdrop()[scale]
            height, width = backdrop.shape[:2]
            if self.figure.dpi != DPI * scale:
                self.figure.set_dpi(DPI * scale)
            if self.renderer is None or self.renderer.width != width:
                self.renderer = RendererAgg(width, height, DPI * scale)
            np.asarray(self.renderer.buffer_rgba())[:] = backdrop
            for artist in self.marks:
                artist.draw(self.renderer)
        return Image.frombuffer("RGBX", (width, height), self.renderer.buffer_rgba())

    def picture(self, sharp: bool) -> bytes:
        """A PNG with double the pixels, or else a JPEG, which takes a tenth of the time."""
        file = BytesIO()
        if sharp:
            with_palette(self.pixels(SHARP), 128).save(file, "png")
        else:
            self.pixels(1).save(file, "jpeg", quality=88)
        return file.getvalue()

    def backdrop(self) -> dict[int, np.ndarray]:
        """The figure without its marks, at both scales. New axes mean a new backdrop."""
        legend = {}
        for ax in self.figure.axes:
            for artist in [*ax.get_children(), *ax.containers]:
                label = artist.get_label()
                if label and isinstance(label, str) and label[0] != "_":
                    legend[label] = artist
        keys = [(label, look_of(artist)) for label, artist in legend.items()]
        key = repr([keys, [settings_of(ax) for ax in self.axes]])
        if key not in self.backdrops:
            if len(self.backdrops) == BACKDROPS_KEPT:
                oldest = next(iter(self.backdrops))
                del self.backdrops[oldest]
            self.figure.set_dpi(DPI * SHARP)
            sharp = draw_backdrop(self.figure, legend, self.marks)
            small = np.asarray(Image.fromarray(sharp).reduce(SHARP))
            pictures = {SHARP: sharp, 1: small}
            positions = [ax.get_position(True) for ax in self.axes]
            self.backdrops[key] = positions, pictures
        positions, pictures = self.backdrops[key]
        for ax, position in zip(self.axes, positions):
            if ax.get_position(True).bounds != position.bounds:
                ax.set_position(position)
                ax.set_in_layout(True)
            ax.apply_aspect()
        return pictures


def look_of(artist: Any) -> str:
    """The colour that a mark's key has in the legend."""
    if hasattr(artist, "get_color"):
        return str(artist.get_color())
    if hasattr(artist, "get_facecolor"):
        return str(artist.get_facecolor())
    return ""


def with_palette(pixels: Image.Image, colours: int) -> Image.Image:
    """The picture in a few colours, which takes under half the space."""
    image = pixels.convert("RGB").quantize(colours, Image.Quantize.FASTOCTREE)
    palette = np.reshape(image.getpalette() or [], (-1, 3))
    palette[palette.min(axis=1) > 250] = 255  # the paper stays white
    image.putpalette(palette.ravel().tolist())
    return image


def make_room(ax: Axes) -> None:
    """Widen fixed limits, by quarters of their range, if a mark would be cut off."""
    for axis, data, set_limits in (
        (ax.xaxis, ax.dataLim.intervalx, ax.set_xlim),
        (ax.yaxis, ax.dataLim.intervaly, ax.set_ylim),
    ):
        view = axis.get_view_interval()
        if view[0] > view[1] or not np.isfinite(data).all():
            continue
        if view[0] <= data[0] and data[1] <= view[1]:
            continue
        scale = axis.get_transform()
        low, high = scale.transform(view)
        least, most = scale.transform(data)
        step = (high - low) / 4
        overhang = np.maximum([low - least, most - high], 0)
        below, above = np.ceil(overhang / step - 1e-6)
        if below or above:
            wider = [low - below * step, high + above * step]
            set_limits(*scale.inverted().transform(wider))
