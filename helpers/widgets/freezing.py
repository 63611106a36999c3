"""Give an explorer its own copy of what it uses, so that no later cell can change it."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from types import CellType, CodeType, FunctionType
from typing import Any

import numpy as np
import pandas as pd


class Freezer:
    """Copies data, and the functions of the notebook that `function` is from. Each only once."""

    def __init__(self, function: Callable[..., Any]) -> None:
        while isinstance(function, partial):
            function = function.func
        self.live = getattr(function, "__globals__", {})
        self.own = {name: value for name, value in self.live.items() if name.startswith("__")}
        self.copies: dict[int, Any] = {}  # by the id of the original
        self.originals: list[Any] = []  # kept, so that no other object gets one of their ids

    def copy(self, value: Any) -> Any:
        if id(value) not in self.copies:
            self.keep(value, self.new_copy(value))
        return self.copies[id(value)]

    def known(self, value: Any) -> Any:
        """The copy that has been made of this, or else the value itself."""
        return self.copies.get(id(value), value)

    def keep(self, original: Any, copy: Any) -> None:
        self.originals.append(original)
        self.copies[id(original)] = copy

    def new_copy(self, value: Any) -> Any:
        if isinstance(value, (np.ndarray, pd.Series, pd.DataFrame)) or type(value) is set:
            return value.copy()
        if type(value) is dict:
            return {self.copy(key): self.copy(part) for key, part in value.items()}
        if type(value) in (list, tuple):
            return type(value)(map(self.copy, value))
        if isinstance(value, tuple) and hasattr(value, "_make"):  # a named tuple
            return value._make(map(self.copy, value))
        if isinstance(value, partial):
            arguments = self.copy(value.args)
            return partial(self.copy(value.func), *arguments, **self.copy(value.keywords))
        if hasattr(value, "cache_parameters") and value.__module__ == self.live.get("__name__"):
            with_cache = lru_cache(**value.cache_parameters())
            return with_cache(self.copy(value.__wrapped__))
        if isinstance(value, FunctionType) and value.__globals__ is self.live:
            return self.twin_of(value)
        return value

    def twin_of(self, function: FunctionType) -> FunctionType:
        """The same code, which looks up copies."""
        cells = function.__closure__ or ()
        own_cells = tuple(CellType() for _ in cells)
        twin = FunctionType(function.__code__, self.own, None, None, own_cells)
        self.keep(function, twin)  # before its names, since it may call itself
        twin.__defaults__ = self.copy(function.__defaults__)
        twin.__kwdefaults__ = self.copy(function.__kwdefaults__)
        for own_cell, cell in zip(own_cells, cells, strict=True):
            if cell != CellType():  # an empty one is for a name with no value yet
                own_cell.cell_contents = self.copy(cell.cell_contents)
        for name in set(names_in(function.__code__)) & set(self.live) - set(self.own):
            self.own[name] = None  # so that it is copied once
            self.own[name] = self.copy(self.live[name])
        return twin


def names_in(code: CodeType) -> Iterator[str]:
    """The names that this code looks up, inside its lambdas and comprehensions too."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)
