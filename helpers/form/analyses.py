"""Answer a question about a table with a recipe, and write the few lines that do the same."""

from collections import Counter
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ..plots.answers import draw_answer
from ..recipes import questions as recipes
from ..tables.read import cells_of
from .choosing import Asked, Roles, unasked
from .levels import Levels
from .reading import Reading, as_code
from .reports import Drawing, Report

MOST_NAMED = 6  # texts in one sentence


def analyse(
    reading: Reading, file: str, asked: Asked, levels: list[Levels], seed: int
) -> Report:
    """`file` is how the code names the file. `levels` are those of the columns of labels."""
    as_text = asked.labels
    kinds = {
        name: "label" if name in as_text else kind_of(reading, name) for name in asked.columns
    }
    columns = {name: reading.column(name, kind) for name, kind in kinds.items()}
    table = pd.DataFrame(columns, copy=False)
    keywords = f", labels={as_text!r}" if as_text else ""
    code = [
        "from helpers import read_table, recipes",
        "",
        f"table = read_table({file}, {asked.columns!r}{keywords}{as_code(reading.options)})",
    ]
    for name in asked.columns:
        if kinds[name] == "number" and reading.proposal.columns[name].kind == "label":
            code.append(f"table[{name!r}] = table[{name!r}].astype(float)")
    for each in levels:
        if each.changes:
            table[each.name] = table[each.name].replace(each.changes)
            code.append(
                f"table[{each.name!r}] = table[{each.name!r}].replace({each.changes!r})"
            )
    beside = [not_used(reading, table, asked), *map(merges_in, levels)]

    roles = asked.roles
    notes = []
    if "Other" in roles:
        stacking = stacked(roles, asked.columns)
        table = table.melt(**stacking)
        code.append(f"table = table.melt({written((), stacking)})")
        roles = roles | {"Column": stacking["value_name"], "Groups": stacking["var_name"]}
        roles |= {"First": roles["One"], "Second": roles["Other"]}
        hint = 'If each row is one person or thing, choose "Before and after".'
        notes.append(f"The two columns are taken as separate groups. {hint}")
    recipe, arguments, options = recipe_for(roles)
    if roles["Cluster"]:
        options["cluster"] = roles["Cluster"]
    if seed != 1:
        options["seed"] = seed
    answer = recipe(table, *arguments, **options)
    code += [
        f"answer = recipes.{recipe.__name__}(table, {written(arguments, options)})",
        "print(answer)",
    ]
    return Report(
        sentence=answer.sentence,
        code="\n".join(code),
        beside=[words for words in beside if words],
        advice=answer.doubts[1:],
        notes=[*unasked(reading, asked), *notes, answer.checks],
        drawing=Drawing(
            ("bars" if answer.shown.kind == "shares" else "plain", "plain"),
            partial(draw_answer, answer=answer),
        ),
        has_doubt=bool(answer.doubts),
        result=answer,
    )


def kind_of(reading: Reading, name: str) -> str:
    return "yes/no" if reading.proposal.columns[name].kind == "yes/no" else "number"


def recipe_for(roles: Roles) -> tuple[Any, tuple[Any, ...], dict[str, Any]]:
    """The recipe that these roles call for, with its arguments."""
    options: dict[str, Any] = {}
    if roles.get("Statistic", "Mean") != "Mean":
        options["statistic"] = roles["Statistic"].lower()
    if "Groups" in roles:
        if "Outcome" in roles:
            options["counted"] = [roles["Counted"]]
        column = roles.get("Outcome") or roles["Column"]
        return (
            recipes.difference,
            (column, roles["Groups"], roles["First"], roles["Second"]),
            options,
        )
    if "Outcome" in roles:
        return recipes.share, (roles["Outcome"], [roles["Counted"]]), options
    if "Before" in roles:
        return recipes.change, (roles["Before"], roles["After"]), options
    if "Measure" in roles:
        recipe = recipes.slope if roles["Measure"] == "Slope" else recipes.correlation
        return recipe, (roles["X"], roles["Y"]), options
    return recipes.measurement, (roles["Column"],), options


def written(arguments: tuple[Any, ...], options: dict[str, Any]) -> str:
    """Arguments as code. Each goes in as a literal, so a learner's text stays text."""
    named = [f"{name}={value!r}" for name, value in options.items()]
    return ", ".join([*map(repr, arguments), *named])


def stacked(roles: Roles, taken: list[str]) -> dict[str, Any]:
    """How `melt` puts one column under the other, under names that the table does not have."""
    suffix = ""
    while {f"value{suffix}", f"group{suffix}"} & set(taken):
        suffix += "s"
    kept = {"id_vars": roles["Cluster"]} if roles["Cluster"] else {}
    return kept | {
        "var_name": f"group{suffix}",
        "value_name": f"value{suffix}",
        "ignore_index": False,
    }


def not_used(reading: Reading, table: pd.DataFrame, asked: Asked) -> str:
    """How many rows the recipe will leave out, by the text that each has."""
    counts_values = "Other" in asked.roles  # there a gap costs only its own cell
    reasons: Counter[str] = Counter()
    is_out = np.zeros(len(table), bool)
    for name in asked.columns:
        unused = table[name].isna().to_numpy()
        if name == asked.roles.get("Groups"):
            unused = ~table[name].isin([asked.roles["First"], asked.roles["Second"]]).to_numpy()
        counted = unused if counts_values else unused & ~is_out
        if counted.any():
            cells = cells_of(reading.grid, reading.proposal, name)
            for code, count in zip(*np.unique(cells.codes[counted], return_counts=True)):
                text = f'"{cells.texts[code]:.40}"' if cells.texts[code] else "a blank"
                reasons[f'{text} in "{name}"'] += int(count)
        is_out |= unused
    if not reasons:
        return ""
    listed = [f"{count:,} for {reason}" for reason, count in reasons.most_common(MOST_NAMED)]
    more = "; and others" if len(reasons) > MOST_NAMED else ""
    total = f"{2 * len(table):,} values" if counts_values else f"{len(table):,} rows"
    return f"Not used: {reasons.total():,} of the {total} ({'; '.join(listed)}{more})."


def merges_in(levels: Levels) -> str:
    pairs = [
        f'"{text}" as "{level}"' for text, level in levels.changes.items() if level is not None
    ]
    if not pairs:
        return ""
    more = f", and {len(pairs) - MOST_NAMED:,} more" if len(pairs) > MOST_NAMED else ""
    return f'In "{levels.name}", this counts {", ".join(pairs[:MOST_NAMED])}{more}.'
