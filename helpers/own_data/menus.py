"""A row of menus whose options depend on the file, and on each other."""

from collections.abc import Callable
from typing import Any

from ..widgets.controls import choice, row


class Menus:
    """Inside a `with` block, `ask` for each menu in turn. The row then shows just those."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.row, self.changed, self.filling = row(), changed, False
        self.menus: dict[str, Any] = {}
        self.answers: dict[str, Any] = {}  # what the user chose, by label

    def __enter__(self) -> None:
        self.filling, self.shown = True, list[Any]()

    def __exit__(self, *error: object) -> None:
        self.filling, self.row.children = False, self.shown

    def ask(self, label: str, options: dict[str, Any], usual: Any = None) -> Any:
        """Fill a menu. Gives the user's answer if it is still on offer, or else the usual one."""
        if label not in self.menus:
            self.menus[label] = choice(label, [])
            self.menus[label].observe(self.note, "value")
        menu, values, answer = (
            self.menus[label],
            list(options.values()),
            self.answers.get(label),
        )
        with menu.hold_sync():
            if list(options.items()) != list(menu.options):
                menu.options = list(options.items())
            menu.index = values.index(
                answer if answer is not None and answer in values else usual
            )
        self.shown.append(menu)
        return menu.value

    def note(self, change: Any) -> None:
        if not self.filling:
            self.answers[change.owner.description] = change.new
            self.changed()
