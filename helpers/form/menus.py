"""A row of menus whose options depend on the file, and on each other."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ..widgets.controls import choice, row


@dataclass
class Menu:
    """What a menu offers, by the text that it shows, and which text is chosen."""

    label: str
    options: dict[str, Any]
    chosen: str

    @property
    def value(self) -> Any:
        return self.options[self.chosen]


class Menus:
    """Shows any menus. `changed` gets the label and the value of one that the user changes."""

    def __init__(self, changed: Callable[[str, Any], None]) -> None:
        self.row = row()
        self.changed = changed
        self.dropdowns: dict[str, Any] = {}  # they are used again, which is quicker
        self.shown: dict[str, Menu] = {}
        self.is_filling = False

    def show(self, menus: list[Menu]) -> None:
        """A dropdown holds only the texts: one whose value is None would go blank."""
        self.shown = {menu.label: menu for menu in menus}
        for menu in menus:
            if menu.label not in self.dropdowns:
                self.dropdowns[menu.label] = choice(menu.label, list(menu.options), menu.chosen)
                self.dropdowns[menu.label].observe(self.note, "value")
            dropdown = self.dropdowns[menu.label]
            with self.filling(), dropdown.hold_sync():
                if dropdown.options != tuple(menu.options):
                    dropdown.options = tuple(menu.options)
                dropdown.value = menu.chosen
        self.row.children = [self.dropdowns[menu.label] for menu in menus]

    @contextmanager
    def filling(self) -> Iterator[None]:
        self.is_filling = True
        try:
            yield
        finally:
            self.is_filling = False

    def note(self, change: Any) -> None:
        menu = self.shown.get(change.owner.description)
        if menu and not self.is_filling and change.new in menu.options:
            self.changed(menu.label, menu.options[change.new])
