"""What the form offers for each part of a question, and what it suggests."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..recipes.groups import STATISTICS
from ..tables.prices import likely_prices, possible_prices
from ..tables.read import measurements
from ..tables.values import YES_NO
from .levels import MOST_LEVELS, Levels
from .menus import Menu
from .prices import ANALYSES
from .reading import Reading

QUESTION = "What do you want to know?"
QUESTIONS = {  # each with a menu for each of its roles
    "One measurement": ["Column", "Statistic", "Cluster"],
    "A share": ["Outcome", "Counted", "Cluster"],
    "Two groups, by a label": ["Column", "Groups", "First", "Second", "Statistic", "Cluster"],
    "Two groups, their shares": ["Outcome", "Counted", "Groups", "First", "Second", "Cluster"],
    "Two groups, in two columns": ["One", "Other", "Statistic", "Cluster"],
    "Before and after": ["Before", "After", "Statistic", "Cluster"],
    "A slope or correlation": ["X", "Y", "Measure", "Cluster"],
    "Prices": ["Prices", "Analysis"],
}
FIXED = {
    "Statistic": [statistic.capitalize() for statistic in STATISTICS],
    "Measure": ["Slope", "Correlation"],
    "Analysis": list(ANALYSES),
}
LABELLED = ("Outcome", "Groups", "Cluster")  # the roles whose columns are read as labels
LEVEL_OF = {"Counted": "Outcome", "First": "Groups", "Second": "Groups"}
Roles = dict[str, Any]


@dataclass
class Asked:
    question: str
    roles: Roles
    menus: list[Menu]
    prompt: str  # what the user must still do, or ""

    @property
    def columns(self) -> list[str]:
        return columns_in(self.roles)

    @property
    def labels(self) -> list[str]:
        return [self.roles[role] for role in LABELLED if self.roles.get(role)]


def columns_in(roles: Roles) -> list[str]:
    return [name for role, name in roles.items() if name and role not in (*LEVEL_OF, *FIXED)]


def ask(reading: Reading, said: Roles, levels_in: Callable[[str], Levels]) -> Asked:
    """Fill each role with what the user has said, or else with the only likely choice."""
    question = said.get(QUESTION) or likely_question(reading)
    menus = [Menu(QUESTION, {name: name for name in QUESTIONS}, question)]
    roles: Roles = {}
    prompts = []
    for role in QUESTIONS[question]:
        if role in LEVEL_OF:
            column = roles[LEVEL_OF[role]]
            options, likely = level_choices(role, levels_in(column) if column else None, roles)
        else:
            options, likely = column_choices(role, reading, roles)
        usual = likely[0] if len(likely) == 1 else None
        roles[role] = said[role] if said.get(role) in options else usual
        offered: dict[str, Any] = {option: option for option in options}
        blank = "No cluster" if role == "Cluster" else "Choose…"
        if usual is None:
            offered = {blank: None} | offered
        menus.append(Menu(role, offered, roles[role] or blank))
        if not roles[role] and role != "Cluster":
            prompts.append(
                f'{"Choose" if options else "This file has nothing for"} "{role}" above.'
            )
    return Asked(question, roles, menus, prompts[0] if prompts else "")


def likely_question(reading: Reading) -> str:
    proposal = reading.proposal
    labels = reading.repeating
    numbers = [name for name in proposal.names_of("number") if name in measurements(proposal)]
    if proposal.names_of("date") and likely_prices(numbers):
        return "Prices"
    if not labels:
        return "One measurement" if measurements(proposal) else "A share"
    if set(numbers) - set(labels):
        return "Two groups, by a label"
    return "Two groups, their shares" if len(labels) > 1 else "A share"


def level_choices(
    role: str, levels: Levels | None, roles: Roles
) -> tuple[list[str], list[str]]:
    """The options for a role that is a level, and the likeliest of them."""
    options = list(levels.merged)[:MOST_LEVELS] if levels else []
    if role == "Second":
        options = [level for level in options if level != roles["First"]]
    yes = [level for level in options if YES_NO.get(level.lower()) or level in ("1", "1.0")]
    return options, (yes + options if role == "Counted" else options)[:1]


def column_choices(role: str, reading: Reading, roles: Roles) -> tuple[list[str], list[str]]:
    """The options for any other role, given the earlier ones, and the likeliest of them."""
    if role in FIXED:
        return FIXED[role], FIXED[role][:1]
    proposal = reading.proposal
    free = [name for name in proposal.columns if name not in columns_in(roles)]
    labels = reading.repeating
    if role in LABELLED:
        options = [name for name in free if not proposal.columns[name].is_row_numbers]
        likely = [name for name in options if name in labels and role != "Cluster"]
        if role == "Outcome":
            yes_or_no = [name for name in likely if proposal.columns[name].kind == "yes/no"]
            likely = yes_or_no or likely or options
        return options, [name for name in likely if labels.get(name) == 2] or likely
    if role == "Prices":
        options = possible_prices(reading.grid, proposal)
        return options, likely_prices(options) or options
    options = [name for name in measurements(proposal) if name in free]
    likely = [name for name in options if name not in labels] or options
    is_first_of_two = role in ("Before", "One", "X") and len(likely) == 2
    return options, likely[:1] if is_first_of_two else likely


def unasked(reading: Reading, asked: Asked) -> list[str]:
    """Advice on groups or clusters that the table has, and the question leaves out."""
    if asked.roles["Cluster"]:
        return []
    advice = []
    unused = {
        name: count for name, count in reading.repeating.items() if name not in asked.columns
    }
    for name, count in list(unused.items())[:3]:
        words = f'This pools the {count} levels of "{name}".'
        if "Groups" not in asked.roles:
            words += ' To compare two, choose "Two groups".'
        if count > 4:
            words += (
                ' If rows with one level belong together, choose it as "Cluster" (lesson 11).'
            )
        advice.append(words)
    return advice
