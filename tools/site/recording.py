"""Run a lesson, and keep what each cell shows: text, pictures, and every setting of each explorer."""

import hashlib
import json
import shutil
from contextlib import chdir, redirect_stdout
from io import BytesIO, StringIO
from itertools import product
from pathlib import Path
from typing import Any
from unittest.mock import patch

import ipywidgets as widgets
import numpy as np
import pandas as pd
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
        return {"kind": "button", "label": control.description, "size": DRAWS, "start": 0}, [
            *range(DRAWS)
        ]
    kind = (
        "player"
        if isinstance(control, Player)
        else "menu"
        if isinstance(control, widgets.Dropdown)
        else "slider"
    )
    control = control.children[-1] if kind == "player" else control
    options = control.options.items() if isinstance(control.options, dict) else control.options
    labels, values = zip(
        *(each if isinstance(each, tuple) else (str(each), each) for each in options)
    )
    about = {"kind": kind, "label": control.description, "labels": labels}
    return about | {"size": len(labels), "start": control.index}, list(values)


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

    def still(self, png: bytes, description: str, rule: str = "") -> None:
        """A rule comes only with a widget, and so with something that the page cannot offer."""
        self.add(
            "needs-jupyter" if rule else "still",
            [self.save(Image.open(BytesIO(png)))],
            captions=[description],
        )

    def explorer(self, shown: explorers.Explorer) -> None:
        if isinstance(shown, Lineup):
            return self.lineup(shown)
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
    recorder, names, cells = Recorder(folder, seed), {"__name__": "__main__"}, []
    FOR_PHONE.set(layout == "phone")
    with (
        chdir(path.parent),
        patch.object(explorers, "display", lambda *bundle, **options: None),
        patch.object(explorers, "publish", recorder.still),
        patch.object(explorers.Explorer, "display", lambda shown: recorder.explorer(shown)),
    ):
        for cell in read(path).cells:
            tags, recorder.outputs, value = cell.metadata.get("tags", []), [], None
            with redirect_stdout(printed := StringIO()):
                value = run_cell(cell.source, names) if cell.cell_type == "code" else None
            table = value.to_html(border=0) if isinstance(value, pd.DataFrame) else ""
            text = printed.getvalue() + ("" if value is None or table else repr(value))
            if "jupyter-only" not in tags or "web" in cell.metadata:
                cells.append(
                    {
                        "type": cell.cell_type,
                        "source": cell.metadata.get("web", cell.source),
                        "tags": tags,
                    }
                )
                cells[-1] |= {
                    "text": text.rstrip(),
                    "table": table,
                    "outputs": recorder.outputs,
                }
    (folder / "cells.json").write_text(json.dumps(cells))


def recorded(site: Path, name: str) -> list[Output]:
    """A lesson's cells, each picture with its address and size in both layouts; or none."""
    files = [site / "pictures" / name / layout / "cells.json" for layout in LAYOUTS]
    if not all(file.exists() for file in files):
        return []
    wide, phone = (json.loads(file.read_text()) for file in files)
    for cells in zip(wide, phone, strict=True):
        for outputs in zip(*(cell["outputs"] for cell in cells), strict=True):
            outputs[0]["layouts"] = {
                layout: {
                    "folder": f"pictures/{name}/{layout}/",
                    "pictures": output.pop("pictures"),
                    "size": output.pop("size"),
                }
                for layout, output in zip(LAYOUTS, outputs)
            }
    return wide
