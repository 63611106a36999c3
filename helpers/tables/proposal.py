"""How a grid is to be read: what the user has said, what is proposed, and what is still open."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

ALL_VALUES = "all values"  # the name for a list that is typed across the lines


class Ambiguous(ValueError):
    """The file can be read in several ways, and the keyword named in `option` says which."""

    def __init__(self, option: str, question: str, choices: dict[str, Any]) -> None:
        super().__init__(option, question, choices)
        self.option = option
        self.question = question
        self.choices = choices

    def __str__(self) -> str:
        answers = [f"{self.option}={value!r}" for value in self.choices.values()]
        more = f" (or one of {len(answers) - 30} more)" if len(answers) > 30 else ""
        return f"{self.question} Pass {' or '.join(answers[:30])}{more}."


@dataclass(frozen=True)
class Options:
    """What the user has said. None leaves a matter to the proposal."""

    sheet: str | None = None
    separator: str | None = None
    header: int | None = None
    skip: Iterable[int] | None = None
    summaries: bool | None = None
    decimal: str | None = None
    dayfirst: bool | None = None
    missing: Any = None  # a list of texts, or a dictionary with a list for each column

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise ValueError(f'`decimal` is "." or ",", not {self.decimal!r}.')
        if self.separator not in (None, "", *",;\t| :"):
            raise ValueError('`separator` is one of , ; : |, a tab, a space, or "" for none.')
        if not isinstance(self.skip, list | tuple | set | range | None):
            raise ValueError("`skip` is a list of line numbers, such as [2, 3].")

    def gaps_in(self, name: str) -> list[str] | None:
        """The texts that the user has called gaps in this column, if they have said."""
        said = self.missing.get(name) if isinstance(self.missing, Mapping) else self.missing
        if said is None:
            return None
        texts = [said] if isinstance(said, str | int | float) else said
        return [str(text).strip() for text in texts]


@dataclass
class Column:
    position: int | None  # None for a list that is typed across the lines
    kind: str  # "number", "date", "yes/no" or "label"
    gaps: list[str] | None = None  # None for the usual ones
    decimal: str = "."
    currency: str = ""  # before a number
    unit: str = ""  # after it
    dayfirst: bool = True
    is_measurement: bool = False  # whether it may be meant as numbers, readable or not
    is_row_numbers: bool = False
    questions: list[Ambiguous] = field(default_factory=list)  # asked only if it is read so


@dataclass
class Proposal:
    header: int  # its line, or 0
    columns: dict[str, Column]
    left_out: dict[int, str]  # by line, with the reason
    unsure: list[int]  # those of the lines left out that wait for an answer to `skip`
    questions: list[Ambiguous]

    def names_of(self, kind: str) -> list[str]:
        return [name for name, column in self.columns.items() if column.kind == kind]


def decimal_question(example: str, line: int) -> Ambiguous:
    question = f'Line {line} has "{example[:60]}": which decimal mark does this file use?'
    return Ambiguous("decimal", question, {"Point, as in 1.5": ".", "Comma, as in 1,5": ","})
