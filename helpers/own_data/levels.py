"""The levels of a column of labels, such as the groups that its rows belong to."""

import re
from functools import lru_cache

import pandas as pd

from .table import Table
from .values import YES_NO

MOST_LEVELS = 200


def spellings(labels: pd.Series) -> dict[str, str]:
    """For each label that spells an earlier one differently, that one: Yes and y, or 1 and 1.0."""
    texts = list(labels.dropna().unique()[:MOST_LEVELS])
    if all(text.lower() in YES_NO for text in texts):
        meanings: list[object] = [YES_NO[text.lower()] for text in texts]
    else:  # in a short code, such as the genotypes AA and Aa, capitals matter
        plain = [re.sub(r"^(\d+)[.,]0$", r"\1", text) for text in texts]
        meanings = [text.lower() if len(text) > 2 else text for text in plain]
    firsts = [texts[meanings.index(meaning)] for meaning in meanings]
    return {text: first for text, first in zip(texts, firsts) if text != first}


def labels_in(table: Table, name: str) -> pd.Series:
    """A column without its gaps, and with one spelling for each level."""
    labels = table.column(name, "label").dropna()
    return labels.replace(spellings(labels))


@lru_cache(maxsize=1)
def repeating(table: Table) -> dict[str, int]:
    """The columns of labels that repeat, as groups and clusters do, with their numbers of levels."""
    found = {}
    for name in table.names[:30]:
        numbered = table.kinds.get(name) == "number" and all(map(str.isdigit, table.top[name]))
        if numbered or table.kinds.get(name) in ("label", "yes/no"):
            labels = labels_in(table, name)
            count, runs = labels.nunique(), labels.ne(labels.shift()).sum()
            # Whole numbers are labels if there are only two, or if equal ones stand together.
            like_labels = not numbered or (len(table.names) > 1 and count in (2, runs))
            if like_labels and 2 <= count <= len(table.rows) / 2:
                found[name] = count
    return found
