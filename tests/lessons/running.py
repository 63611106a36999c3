"""Run a lesson in this process, so that tests can reach its variables and explorers."""

import re
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import nbformat

from helpers.building.lessons import exercises_in
from helpers.widgets.explorer import Explorer
from helpers.widgets.painting import Painter
from tools.build import NOTEBOOKS, PATHS, run_cell

ROOT = Path(__file__).parents[2]
NUMBER = r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?"
PINNED = re.compile(rf"\[(.*?)\]|({NUMBER})")


def plain(text):
    return re.sub(r"[*`]", "", text.replace("−", "-"))


def shared_words(claim, sentence):
    """How many of the claim's words, and pairs of words, the sentence has."""

    def pieces(text):
        words = re.findall(r"\w+", text.lower())
        return {*words, *zip(words, words[1:])}

    return len(pieces(claim) & pieces(sentence))


def cells(number, folder=NOTEBOOKS):
    return nbformat.read(folder / PATHS[number].name, as_version=4).cells


def before_the_exercises(number):
    """The cells above the heading that the first exercise stands under."""
    every = cells(number)
    first = next(k for k, cell in enumerate(every) if f'check("{number}.1"' in cell.source)
    heading = max(k for k in range(first) if re.search(r"(?m)^## ", every[k].source))
    return every[:heading]


@dataclass
class Lesson:
    number: str
    names: dict
    explorers: list
    cells: list

    def __getattr__(self, name):
        return self.names[name]

    def says(self, claim):
        """The numbers of a claim that the lesson's prose must make, in whatever words.

        Its numbers, and any [verdict] in square brackets, must stand in one sentence in this
        order. The claim's other words are only for the reader of the test.
        """
        pinned = [verdict or number for verdict, number in PINNED.findall(plain(claim))]
        assert pinned, f"{claim!r} pins no number and no [verdict]"
        exact = [rf"(?<![\w.,-]){re.escape(each)}(?![.,]?\d|[a-z]{{2}})" for each in pinned]
        prose = "\n".join(c.source for c in self.cells if c.cell_type == "markdown")
        sentences = re.split(r"(?<=[.?!]) +(?=[A-Z])|\n", plain(prose))
        fitting = [each for each in sentences if re.search("(?i)" + ".*".join(exact), each)]
        # The claim's own sentence is the one most like it, even if another has its numbers too.
        nearest = max(sentences, key=lambda sentence: shared_words(claim, sentence))
        best = max((shared_words(claim, sentence) for sentence in fitting), default=-1)
        assert best >= shared_words(claim, nearest), (
            f"{claim!r} is not what this says: {nearest}"
        )
        found = re.findall(NUMBER, plain(claim))
        numbers = [float(number.replace(",", "")) for number in found]
        return numbers[0] if len(numbers) == 1 else numbers

    def caption(self, which, **values):
        """What an explorer says at these values, with its other controls as they open."""
        explorer = self.explorers[which]
        return explorer.update(**values)

    def exercise(self, which):
        """An exercise's blank cell and its folded solution."""
        (posed,) = [p for p in exercises_in(self) if p.number == f"{self.number}.{which}"]
        return self.cells[posed.place].source, posed.solution

    def answer(self, which, code):
        """The verdict on this code, as an answer to an exercise."""
        blank = self.exercise(which)[0]
        return run_cell(f"{code}\n{blank[blank.rindex('check(') :]}", dict(self.names))


def run_lesson(number, folder=NOTEBOOKS, **settings):
    """Run all cells, with settings such as SEED=7 in place of the lesson's own."""
    lesson = Lesson(number, {"__name__": "__main__"}, [], cells(number, folder))
    unused = set(settings)
    with (
        patch.object(Explorer, "display", lambda self: lesson.explorers.append(self)),
        patch.object(Painter, "picture", lambda self, sharp: b""),
    ):
        for cell in lesson.cells:
            if cell.cell_type == "code":
                source = cell.source
                for name, value in settings.items():
                    source, found = re.subn(
                        rf"(?m)^{name} = .*$", f"{name} = {value!r}", source
                    )
                    unused -= {name} if found else set()
                run_cell(source, lesson.names)
    assert not unused, f"lesson {number} has no line that sets {unused}"
    return lesson


def assert_named(lesson, which, code, words):
    """This usual mistake is refused, with a message that holds these words."""
    verdict = lesson.answer(which, code)
    assert verdict.state == "wrong" and words in verdict.message, verdict
