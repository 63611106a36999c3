"""The questions that the form asks of a table: the code that answers each, and its interval."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .advice import few, rare, sample_advice
from .reports import Report

STATISTICS = {  # its code, the interval that lesson 07 recommends, and its quantile
    "Mean": ("np.mean", "t", None),
    "Median": ("np.median", "percentile", 0.5),
    "Standard deviation": ("partial(np.std, ddof=1)", "bca", None),
    "90th percentile": ("partial(np.quantile, q=0.9)", "percentile", 0.9),
}
MEASURES = {"Slope": "(x @ x)", "Correlation": "np.sqrt((x @ x) * (y @ y))"}
GAP = """def split(rows):  # the second column is 1 in the first group
    return rows[rows[:, 1] == 1, 0], rows[rows[:, 1] == 0, 0]
def gap(a, b, axis=0):
    return CODE(a, axis=axis) - CODE(b, axis=axis)"""
RELATION = """def relation(rows):
    x, y = rows[:, 0] - rows[:, 0].mean(), rows[:, 1] - rows[:, 1].mean()
    return x @ y / CODE"""
Plan = tuple[str, str, str]  # what is estimated, bootstrap's first arguments, and the interval


def one_column(report: Report, rows: np.ndarray, roles: dict[str, str]) -> Plan:
    code, method, quantile = STATISTICS[roles["statistic"]]
    report.advice += sample_advice(rows, quantile)
    return roles["statistic"].lower() + " of", f"rows, {code}", method


def share(report: Report, rows: np.ndarray, roles: dict[str, str]) -> Plan:
    return "share with", "rows, np.mean", "wilson"


def two_groups(report: Report, rows: np.ndarray, roles: dict[str, str]) -> Plan:
    code, method, quantile = STATISTICS[roles["statistic"]]
    shares = roles["statistic"] == "Mean" and np.isin(rows, [0, 1]).all()
    for group in report.run(GAP.replace("CODE", code)).split(rows):
        if len(group) < 2:
            raise ValueError("Each group needs at least two values.")
        advice = sample_advice(group, quantile)
        if shares:  # noughts and ones are all ties, and only the rarer outcome matters
            advice = [words for words in advice if "Neighbours" in words] + [*rare(group)]
        report.advice += [f"In one group: {words}" for words in advice]
    if "other" in roles:
        hint = 'If each row is one person or thing, choose "Before and after".'
        report.notes.append(f"The two columns are taken as separate groups. {hint}")
    name = "share of yes for" if shares else roles["statistic"].lower() + " of"
    if roles["cluster"]:  # it may hold rows of both groups
        return name, "rows, lambda rows: gap(*split(rows))", method
    return (
        name,
        "groups(*split(rows)), gap, vectorized=True",
        "bca" if method == "t" else method,
    )


def relation(report: Report, rows: np.ndarray, roles: dict[str, str]) -> Plan:
    if not np.ptp(rows, axis=0).all():
        raise ValueError("One of the two columns never changes, so nothing can go with it.")
    report.run(RELATION.replace("CODE", MEASURES[roles["measure"]]))
    report.advice += few(rows, "row")
    return roles["measure"].lower() + " of", "rows, relation", "bca"


class Question(NamedTuple):
    roles: list[str]  # a menu for each
    about: str
    data: str  # the code that makes them from `table`
    plan: Callable[[Report, np.ndarray, dict[str, str]], Plan]


QUESTIONS = {
    "One measurement": Question(
        ["column", "statistic"], '"{column}"', "table[{column}]", one_column
    ),
    "A share": Question(
        ["outcome", "counted"],
        '"{outcome}" equal to "{counted}"',
        "table[{outcome}].dropna() == {counted}",
        share,
    ),
    "Two groups, by a label": Question(
        ["column", "groups", "first", "second", "statistic"],
        '"{column}" in "{first}" less that in "{second}"',
        "table[[{column}]].join(table[{groups}].map({{{first}: 1, {second}: 0}}))",
        two_groups,
    ),
    "Two groups, in two columns": Question(
        ["one", "other", "statistic"],
        '"{one}" less that of "{other}"',
        "pd.concat([table[{one}].to_frame('value').assign(first=1),\n"
        "                  table[{other}].to_frame('value').assign(first=0)])",
        two_groups,
    ),
    "Before and after": Question(
        ["before", "after", "statistic"],
        'the change from "{before}" to "{after}"',
        "table[{after}].astype(float) - table[{before}]",
        one_column,
    ),
    "A slope or correlation": Question(
        ["x", "y", "measure"], '"{y}" against "{x}"', "table[[{x}, {y}]]", relation
    ),
}
