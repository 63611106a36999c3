"""The HTML that the book and the slides share. `root` leads from a page to the site's top."""

import json
import re
from html import escape

import numpy as np
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from helpers import check

from .recording import Output

PHONE = "screen and (max-width: 680px)"  # explorer.js asks the same
CHOICE = re.compile(r"(?m)^- \*\*([A-D])\.\*\* (.*)\n?")


def formula(latex: str, options: dict[str, bool]) -> str:
    """MathML, which browsers draw by themselves."""
    return convert(latex, display="block" if options["display_mode"] else "inline")


MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, renderer=formula)


def printed(cell: Output) -> str:
    """What a cell printed or returned."""
    html = ""
    if cell["text"]:
        text = escape(cell["text"]).replace("\n", "&#10;")
        html += f'<pre class="output">{text}</pre>'
    if cell["table"]:
        html += f'<div class="result">{cell["table"]}</div>'
    return html


def opening_place(output: Output) -> int:
    """Which of a figure's pictures it opens on."""
    controls = output.get("controls", [])
    if not controls:
        return 0
    starts = [control["start"] for control in controls]
    return int(np.ravel_multi_index(starts, [control["size"] for control in controls]))


def picture_of(output: Output, layout: str, root: str) -> str:
    """The address and the size of the opening picture, as attributes that follow `src=`."""
    own = output["layouts"][layout]
    width, height = own["size"]
    name = own["pictures"][opening_place(output)]
    return f'"{root}{own["folder"]}{name}.webp" width="{width}" height="{height}"'


def figure(output: Output, root: str) -> str:
    """A picture and its caption, and for an explorer its controls and all its settings."""
    kind = output["kind"]
    caption = escape(output["captions"][opening_place(output)])
    image = f'<img src={picture_of(output, "wide", root)} alt="{caption}" loading="lazy">'
    if not root:  # slides are wide on any screen
        image = f'<picture><source media="{PHONE}" srcset={picture_of(output, "phone", root)}>{image}</picture>'
    if kind not in ("explorer", "lineup"):
        return f'<figure class="still">{image}<figcaption>{caption}</figcaption></figure>'
    buttons = "".join(map(control, output.get("controls", [])))
    picks = ""
    if kind == "lineup":
        buttons = '<button class="reveal-it" disabled>Reveal</button><button class="again">Play again</button>'
        picks = picks_of(output)
    knobs = f'<div class="knobs">{buttons}</div>'
    width, height = output["layouts"]["wide"]["size"]
    frame = f'<div class="frame" style="--shape: {width} / {height}">{image}{picks}<p class="trouble" role="status"></p></div>'
    shown = f'<figure>{frame}<figcaption aria-live="polite">{caption}</figcaption></figure>'
    body = shown + knobs if picks else knobs + shown  # a pick comes before its Reveal
    data = json.dumps(output | {"root": root}).replace("<", "\\u003c")
    script = f'<script type="application/json">{data}</script>'
    return f'<form class="explorer {kind}-kind" autocomplete="off">{body}{script}</form>'


def on_paper(output: Output) -> str:
    """The figure as a handout has it: wide, and at its opening setting."""
    caption = escape(output["captions"][opening_place(output)])
    settings = [
        f"{escape(about['label'])}: <b>{escape(about['labels'][about['start']])}</b>"
        for about in output.get("controls", [])
        if about["kind"] != "button"
    ]
    image = f'<img data-src={picture_of(output, "wide", "")} alt="">'
    return f'<div class="on-paper"><p>{" · ".join(settings)}</p>{image}<p>{caption}</p></div>'


def picks_of(output: Output) -> str:
    radios = "".join(
        f'<label><input type="radio" name="pick" value="{k}" aria-label="Plot {k}"></label>'
        for k in range(1, len(output["captions"]))
    )
    style = f"--columns: {output['columns']}"
    return f'<div class="picks" role="radiogroup" aria-label="Your pick" style="{style}">{radios}</div>'


def control(about: Output) -> str:
    label = escape(about["label"])
    start = about["start"]
    if about["kind"] == "button":
        return f'<button class="control" value="0">{label}</button>'
    if about["kind"] == "menu":
        options = "".join(
            f'<option value="{k}"{" selected" if k == start else ""}>{escape(text)}</option>'
            for k, text in enumerate(about["labels"])
        )
        return f'<label><span>{label}</span><select class="control">{options}</select></label>'
    play = '<button class="play">Play</button>' if about["kind"] == "player" else ""
    return (
        f'<div class="slider">{play}<span aria-hidden="true">{label}</span>'
        f'<button class="step" value="-1" tabindex="-1" aria-label="{label}: one step back">−</button>'
        f'<input class="control" type="range" aria-label="{label}" max="{about["size"] - 1}" value="{start}">'
        f'<button class="step" value="1" tabindex="-1" aria-label="{label}: one step on">+</button>'
        f'<b aria-hidden="true">{escape(about["labels"][start])}</b></div>'
    )


def exercise_box(cell: Output) -> str:
    """An exercise's cell, to type in and run."""
    number = exercise_number(cell)
    code = escape(cell["source"]).replace("\n", "&#10;")
    plain = 'autocapitalize="off" autocorrect="off" spellcheck="false"'
    return (
        f'<form class="exercise" data-number="{number}" autocomplete="off">'
        f'<textarea name="code" aria-label="Your answer to exercise {number}" {plain}>{code}</textarea>'
        '<div class="knobs"><button name="run">Run</button>'
        '<button name="stop" type="button" hidden>Stop</button>'
        '<progress aria-label="Python" hidden></progress><span class="news" role="status"></span></div>'
        '<pre class="output" hidden></pre><div class="verdict" role="status"></div></form>'
        f'<pre class="on-paper">{code}</pre>'
    )


def exercise_number(cell: Output) -> str:
    found = re.search(r'check\("([\d.]+)"', cell["source"]) if cell["type"] == "code" else None
    return found[1] if found else ""


def quiz(statement: str, number: str) -> str:
    """An exercise's choices, each with the verdict that `check` gives it."""
    choices = ""
    for letter, words in CHOICE.findall(statement):
        verdict = check(number, letter)
        data = f'data-state="{verdict.state}" data-verdict="{escape(verdict._repr_html_())}"'
        choices += (
            f'<label><input type="radio" name="choice" value="{letter}" {data}>'
            f"<span><b>{letter}.</b> {MARKDOWN.renderInline(words)}</span></label>"
        )
    return (
        f'<form class="quiz" data-number="{number}" autocomplete="off">'
        f'<div role="radiogroup" aria-label="Your answer">{choices}</div>'
        '<div class="verdict" role="status"></div></form>'
    )
