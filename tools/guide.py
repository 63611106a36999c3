"""Write docs/lessons.md from the `teaching` metadata of each section's first cell."""

import json
import re
from pathlib import Path
from typing import Any

GUIDE = Path(__file__).parent.parent / "docs/lessons.md"
TOP = """# Lesson by lesson

<!-- `python run.py build` writes this page from the notebooks. Change it there. -->

The minutes are estimates. The [teaching guide](teaching.md) has plans for whole courses.
"""


def sections_of(path: Path) -> list[tuple[str, dict[str, Any]]]:
    """Each heading that has notes for the teacher, with those notes."""
    sections = []
    for cell in json.loads(path.read_bytes())["cells"]:
        headings = re.findall(r"(?m)^## (.*)", "".join(cell["source"]))
        if "teaching" in cell["metadata"] and headings:
            sections.append((headings[0], cell["metadata"]["teaching"]))
    return sections


def part_for(path: Path) -> list[str]:
    title = "".join(json.loads(path.read_bytes())["cells"][0]["source"]).splitlines()[0]
    lines = ["", f"#{title}", "", "| Section | Minutes | Stop and ask |", "| --- | --- | --- |"]
    beliefs = []
    for heading, notes in sections_of(path):
        lines.append(f"| {heading} | {notes['minutes']} | {notes.get('ask', '')} |")
        for each in notes.get("misconceptions", []):
            beliefs.append(f"| {each['surely']} | {heading} | {each['setting']} |")
    if beliefs:
        lines += [
            "",
            '| "Surely..." | Section | What exposes it |',
            "| --- | --- | --- |",
            *beliefs,
        ]
    return lines


def write_guide(lessons: dict[str, Path]) -> None:
    lines = [line for path in lessons.values() for line in part_for(path)]
    GUIDE.write_text(TOP + "\n".join(lines) + "\n", encoding="utf-8")
