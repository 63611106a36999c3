"""Run a lesson, and keep what each cell shows: text, pictures, and every setting of each explorer."""

import hashlib
import json
import re
import shutil
from contextlib import chdir, redirect_stdout
from functools import partial
from io import BytesIO, StringIO
from itertools import product
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np
from PIL import Image

from helpers.building.command import read
from helpers.plots.figures import FOR_PHONE
from helpers.widgets import explorer as explorers
from helpers.widgets.controls import Counter, Player
from helpers.widgets.lineup import Lineup, tally
from helpers.widgets.painting import SHARP, with_palette

from ..build import run_cell

LAYOUTS = ("wide", "phone")
DRAWS = 6  # of a button that draws again
ROUNDS = 10  # of a lineup
Output = dict[str, Any]


def described(control: Any) -> tuple[Output, list[Any]]:
    """What the page needs to know of a control, and its values."""
    if isinstance(control, Counter):
        about = {"kind": "button", "label": control.description, "size": DRAWS, "start": 0}
        return about, list(range(DRAWS))
    kind = "menu" if isinstance(control, widgets.Dropdown) else "slider"
    if isinstance(control, Player):
        kind = "player"
        control = control.children[-1]
    options = control.options.items() if isinstance(control.options, dict) else control.options
    pairs = [each if isinstance(each, tuple) else (str(each), each) for each in options]
    labels = [label for label, _ in pairs]
    about = {"kind": kind, "label": control.description, "labels": labels}
    return about | {"size": len(labels), "start": control.index}, [value for _, value in pairs]


class Recorder:
    """Stands in for the notebook's display. Pictures go to `folder`, and the rest to `outputs`."""

    def __init__(self, folder: Path, seed: int) -> None:
        self.folder, self.seed = folder, seed  # both layouts must hide a lineup's data alike
        self.outputs: list[Output] = []

    def save(self, image: Image.Image) -> str:
        """Name a picture after its content, so that no cache can serve an old one."""
        (image if image.mode == "P" else with_palette(image, 64)).save(
            file := BytesIO(), "webp", lossless=True, method=1, quality=30
        )
        name = hashlib.sha256(file.getvalue()).hexdigest()[:10]
        (self.folder / f"{name}.webp").write_bytes(file.getvalue())
        self.size = [side // SHARP for side in image.size]
        return name

    def add(self, kind: str, pictures: list[str], **more: Any) -> None:
        self.outputs.append({"kind": kind, "pictures": pictures, "size": self.size, **more})

    def still(self, png: bytes, description: str, kind: str = "still") -> None:
        self.add(kind, [self.save(Image.open(BytesIO(png)))], captions=[description])

    def live(self, widget: Any, png: bytes, description: str) -> None:
        if isinstance(widget, Lineup):
            self.lineup(widget)
        elif isinstance(widget, explorers.Explorer):
            self.explorer(widget)
        else:  # lesson 10's form, which cannot be recorded
            self.still(png, description, "form")

    def explorer(self, shown: explorers.Explorer) -> None:
        controls, values = zip(*map(described, shown.controls.values()))
        pictures, captions = {}, {}
        settings = list(product(*(range(control["size"]) for control in controls)))
        menus = [k for k, control in enumerate(controls) if control["kind"] == "menu"]
        # Menus may change the axes.
        for setting in sorted(settings, key=lambda s: [s[k] for k in menus]):
            chosen = {name: each[i] for name, each, i in zip(shown.controls, values, setting)}
            captions[setting] = shown.update(**chosen)
            pictures[setting] = self.save(shown.painter.pixels(SHARP))
        self.add(
            "explorer",
            [pictures[s] for s in settings],
            controls=controls,
            captions=[captions[s] for s in settings],
        )

    def lineup(self, game: Lineup) -> None:
        """Each round before and after the reveal, and all that the game can say."""
        pictures, rounds, picks = [], [], range(1, game.m + 1)
        game.rng = np.random.default_rng(self.seed)
        game.position = 0
        for _ in range(ROUNDS):
            game.deal()
            prompts, verdicts = [game.news(pick) for pick in [None, *picks]], []
            for revealed in False, True:
                game.revealed, game.picked = revealed, 1
                game.update(pick=None)
                pictures.append(self.save(game.painter.pixels(SHARP)))
            for pick in picks:
                game.picked = pick
                verdicts.append(game.news(pick))
            rounds.append({"real": game.position + 1, "verdicts": verdicts})
        tallies = [
            [tally(wins, played, game.m) for wins in range(played + 1)]
            for played in range(ROUNDS + 1)
        ]
        columns = game.painter.axes[0].get_gridspec().ncols
        self.add(
            "lineup",
            pictures,
            captions=prompts,
            rounds=rounds,
            tallies=tallies,
            columns=columns,
        )


def record(path: Path, layout: str, site: Path, seed: int) -> None:
    """Write one lesson's pictures and cells, in one layout, under site/pictures."""
    folder = site / "pictures" / path.stem / layout
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    recorder = Recorder(folder, seed)
    names = {"__name__": "__main__"}
    shown = []  # by each cell of code
    FOR_PHONE.set(layout == "phone")
    explorers.RECORDER.set(recorder)
    with chdir(path.parent):
        for cell in read(path).cells:
            if cell.cell_type == "code":
                recorder.outputs = []
                shown.append(run_and_keep(cell.source, names) | {"outputs": recorder.outputs})
    (folder / "cells.json").write_text(json.dumps(shown))


def run_and_keep(source: str, names: dict[str, Any]) -> Output:
    """What a cell prints, and its value as a table or else as text."""
    printed = StringIO()
    with redirect_stdout(printed):
        value = run_cell(source, names)
    html = getattr(value, "_repr_html_", str)()
    table = re.sub(r"(?s)<style.*?</style>|\n", "", html) if "<table" in html else ""
    text = printed.getvalue() + ("" if value is None or table else repr(value))
    return {"source": source, "text": text.rstrip(), "table": table}


def recorded(site: Path, path: Path) -> list[Output]:
    """A lesson's cells as the web shows them, each picture in both layouts; or none."""
    files = [site / "pictures" / path.stem / layout / "cells.json" for layout in LAYOUTS]
    if not all(file.exists() for file in files):
        return []
    wide, phone = (json.loads(file.read_text()) for file in files)
    notebook = read(path)
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    if code != [cell["source"] for cell in wide]:
        raise SystemExit(
            f"The code of {path.name} has changed. Record it again: site {path.name[:2]}"
        )
    shown = map(partial(in_both_layouts, path.stem), wide, phone)
    cells = []
    for cell in notebook.cells:
        metadata = cell.metadata
        own = (
            next(shown)
            if cell.cell_type == "code"
            else {"text": "", "table": "", "outputs": []}
        )
        own |= {"type": cell.cell_type, "source": metadata.get("web", cell.source)}
        own |= {"tags": metadata.get("tags", []), "metadata": metadata}
        if "jupyter-only" not in own["tags"] or "web" in metadata:
            cells.append(own)
    return cells


def in_both_layouts(name: str, wide: Output, phone: Output) -> Output:
    outputs = []
    for pair in zip(wide["outputs"], phone["outputs"], strict=True):
        layouts = {
            layout: {
                "folder": f"pictures/{name}/{layout}/",
                "pictures": each["pictures"],
                "size": each["size"],
            }
            for layout, each in zip(LAYOUTS, pair)
        }
        common = {
            key: value for key, value in pair[0].items() if key not in ("pictures", "size")
        }
        outputs.append(common | {"layouts": layouts})
    return wide | {"outputs": outputs}
