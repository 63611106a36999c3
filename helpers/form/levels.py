"""The levels of an outcome, a group or a cluster: which belong together, and which are gaps."""

import re
from dataclasses import dataclass

import pandas as pd

from ..tables.values import YES_NO
from .menus import Menu

MOST_LEVELS = 200  # in a menu
LEVEL = "Change a level"
TREATMENT = "Count it as"
Said = dict[
    str, str | None
]  # for a text, the level that the user counts it as, or None for a gap


@dataclass
class Levels:
    """A column of labels, with the `changes` that are proposed or that the user has made."""

    name: str
    counts: dict[str, int]  # of each text as it was typed, in the order of the file
    changes: Said

    def level_of(self, text: str) -> str | None:
        return self.changes.get(text, text)

    @property
    def merged(self) -> dict[str, list[str]]:
        """Each level, with the texts that count as it."""
        found: dict[str, list[str]] = {}
        for text in self.counts:
            if (level := self.level_of(text)) is not None:
                found.setdefault(level, []).append(text)
        return found


def levels_of(labels: pd.Series, said: Said) -> Levels:
    counts = labels.value_counts(sort=False).to_dict()
    wanted = {**spellings(counts), **{text: said[text] for text in said if text in counts}}
    changes = {}
    for text, level in wanted.items():
        seen = [text]
        while level is not None and level not in seen:  # y counts as yes, and yes as agree
            seen.append(level)
            level = wanted.get(level, level)
        final = None if level is None else min(seen[seen.index(level) :])
        if final != text:
            changes[text] = final
    return Levels(str(labels.name), counts, changes)


def spellings(counts: dict[str, int]) -> dict[str, str]:
    """Propose that each spelling of a level count as its commonest one."""
    words = {text.lower() for text in counts}
    commonest: dict[object, str] = {}
    meanings = {text: meaning_of(text, words) for text in counts}
    for text in sorted(counts, key=lambda text: -counts[text]):
        commonest.setdefault(meanings[text], text)
    return {
        text: commonest[meaning]
        for text, meaning in meanings.items()
        if commonest[meaning] != text
    }


def meaning_of(text: str, words: set[str]) -> object:
    """Capitals and spaces do not count, except in a short code such as the genotypes AA and Aa."""
    word = text.lower()
    if word in YES_NO and (word not in ("t", "f") or words & {"true", "false"}):
        return YES_NO[word]
    plain = re.sub(r"^(\d+)[.,]0$", r"\1", " ".join(text.split()))
    return plain.casefold() if len(plain) > 2 else plain


def level_menus(columns: list[Levels], picked: tuple[str, str] | None) -> list[Menu]:
    """One menu picks a text, and a second says what to count it as."""
    texts: dict[str, tuple[str, str] | None] = {"Choose…": None}
    for levels in columns:
        for text in list(levels.counts)[:MOST_LEVELS]:
            texts[f"{text} ({levels.name})"] = levels.name, text
    chosen = [shown for shown, value in texts.items() if value == picked]
    if not columns or not picked or not chosen:
        return [Menu(LEVEL, texts, "Choose…")] if columns else []
    name, text = picked
    (levels,) = (each for each in columns if each.name == name)
    others = [level for level in levels.merged if level != text]
    now = levels.level_of(text)
    treatments: dict[str, str | None] = {"Itself": text, "A gap": None}
    treatments |= {
        f'"{level}"': level for level in others[:MOST_LEVELS] + [now] if level in others
    }
    treatment = next(shown for shown, level in treatments.items() if level == now)
    return [Menu(LEVEL, texts, chosen[0]), Menu(TREATMENT, treatments, treatment)]
