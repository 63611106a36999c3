"""Answer a question about a table, in one sentence and one figure."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from ..plots.marks import histogram, mark, span
from ..plots.style import DATA
from ..stats.intervals import METHODS, NoInterval
from .levels import spellings
from .questions import QUESTIONS, Question, share
from .reports import Report, short

MOST_ROWS = 20_000  # keeps every report to a second or two, however long the file is
NAMES = {method: method for method in METHODS} | {"bca": "BCa", "t": "bootstrap-t"}


def analyse(report: Report, asked: str, roles: dict[str, str], seed: int) -> None:
    """`roles` holds what each menu says. The report's variables hold the `table`."""
    question, own = QUESTIONS[asked], report.variables
    size = select(report, question, roles, seed)
    name, arguments, method = question.plan(report, own.rows, roles)
    if cluster := roles["cluster"]:
        report.run("labels = table.loc[data.index, {cluster}].to_numpy()", cluster=cluster)
        arguments += ", scheme=clusters(labels)"
        size += f' in {len(set(own.labels)):,} clusters by "{cluster}"'
        method = method if method == "percentile" else "bca"
        report.advice = [words for words in report.advice if "Neighbours" not in words]
    B = 2000 if len(own.rows) <= 2 * MOST_ROWS else 200  # only for the picture of a share
    result = report.run(f"result = bootstrap({arguments}, B={B}, seed={seed})").result
    shown = "{:.1%}".format if question.plan is share else lambda x: result.rounded(x, 2)
    how = find_intervals(report, method, shown)
    report.code.append("print(result.estimate, low, high)")
    report.sentence = (
        f"The {name} {question.about.format(**roles)} is {shown(result.estimate)} "
        f"(95% interval {shown(own.low)} to {shown(own.high)}; {how}; {size})."
    )
    draw(report, roles)


def select(report: Report, question: Question, roles: dict[str, str], seed: int) -> str:
    """Make the `rows` to resample, and say how many there are."""
    each, things = (2, "values") if "other" in roles else (1, "rows")
    read, most, drawn = each * len(report.variables.table), each * MOST_ROWS, ""
    if name := roles.get("groups") or roles.get("outcome"):
        merge_spellings(report, name)
    if roles["cluster"]:
        report.run("table = table.dropna(subset={cluster})", **roles)
    count = len(report.run(f"data = {question.data}\ndata = data.dropna()", **roles).data)
    if count < 2:
        raise ValueError("It takes at least two values to have a spread to resample.")
    if count < read:
        why = "a gap or another group" if "groups" in roles else "a gap"
        report.notes.append(f"Not used, for {why}: {read - count:,} of the {read:,} {things}.")
    if count > most and (roles["cluster"] or question.plan is not share):
        report.run(
            f"data = data.sample({most}, random_state={seed}).sort_index()  # delete to use all"
        )
        drawn = f", drawn at random from {count:,} {things}"
        report.notes.append(
            f"To stay quick, this uses only {most:,} {things}, so the interval is wider than "
            "the whole file's. To use all, copy the code and delete the marked line."
        )
    return f"n = {len(report.run('rows = data.to_numpy(float)').rows):,}{drawn}"


def merge_spellings(report: Report, name: str) -> None:
    if same := spellings(report.variables.table[name]):
        report.run("table[{name}] = table[{name}].replace({same})", name=name, same=same)
        pairs = ", ".join(f'"{other}" as "{first}"' for other, first in list(same.items())[:9])
        report.notes.append(f'In "{name}", this reads {pairs}.')


def find_intervals(report: Report, method: str, shown: Callable[[float], str]) -> str:
    """Find `low` and `high`, by this method if it has an answer, and name it. List the others."""
    result, found = report.variables.result, {}
    for each in METHODS if method == "t" else METHODS[:-1]:  # t is quick only for a mean
        with suppress(NoInterval):
            found[each] = " to ".join(map(shown, result.ends(0.95, each)))
    method = method if method in (*found, "wilson") else "percentile"
    report.others = {"standard error": shown(result.se)}
    report.others |= {NAMES[each]: ends for each, ends in found.items() if each != method}
    report.notes += filter(None, [result.undefined_note()])
    if method == "wilson":
        report.run("low, high = wilson(rows.sum(), len(rows))")
        return "Wilson's"
    report.run("low, high = result.interval(0.95, {method})", method=method)
    report.advice += filter(None, [result.doubt_about(0.95, method)])
    return f"{NAMES[method]}, B = {result.run.B:,}"


def draw(report: Report, roles: dict[str, str]) -> None:
    """The data, and beside it the replicates with the estimate and the interval."""
    own = report.variables
    values = own.rows if own.rows.ndim == 1 else own.rows[:, 0]
    steps = np.diff(np.unique(values))  # if values are rounded, each bar spans as many steps
    width = steps.min() * np.ceil(steps.sum() / 25 / steps.min()) if len(steps) else None
    left = "Your data", "No (0) or yes (1)" if set(values) == {0, 1} else "Value", "Count"
    with report.figure(left, ("How the estimate moves", "Estimate", "Resamples")) as (ax, pile):
        if "measure" in roles:
            ax.plot(*own.rows.T, ".", color=DATA, ms=6 if len(values) < 500 else 1.5)
            ax.set(xlabel=short(roles["x"]), ylabel=short(roles["y"]))
        elif own.rows.ndim == 2:
            (a, b), (*_, first, second, _, _) = own.split(own.rows), roles.values()
            histogram(ax, a, width, color=DATA, alpha=0.4, label=f" {short(first)}")
            histogram(ax, b, width, color=DATA, outline=True, label=f" {short(second)}")
        else:
            histogram(ax, values, width, color=DATA)
        histogram(pile, own.result.replicates)
        mark(pile, own.result.estimate, label="The estimate")
        span(pile, own.low, own.high, label="95% interval")
