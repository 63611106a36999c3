"""Give a function its own copy of the names that it uses, so that no later cell can change it."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

import numpy as np
import pandas as pd


def frozen(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function` as it is now, with the notebook's data and other functions that it uses."""
    live = getattr(function, "__globals__", {})
    own = {name: value for name, value in live.items() if name.startswith("__")}

    def copy(value: Any) -> Any:
        if hasattr(value, "cache_parameters") and value.__module__ == live.get("__name__"):
            with_cache = lru_cache(**value.cache_parameters())
            return with_cache(copy(value.__wrapped__))
        if isinstance(value, FunctionType) and value.__globals__ is live:
            used = set(names_in(value.__code__))
            not_copied = set(live) - set(own)
            for name in used & not_copied:
                own[name] = None  # so that a function which calls itself is copied once
                own[name] = copy(live[name])
            twin = FunctionType(
                value.__code__, own, None, value.__defaults__, value.__closure__
            )
            twin.__kwdefaults__ = value.__kwdefaults__
            return twin
        if type(value) is dict:
            return {key: copy(part) for key, part in value.items()}
        if type(value) is list:
            return [copy(part) for part in value]
        if isinstance(value, (np.ndarray, pd.Series, pd.DataFrame)):
            return value.copy()
        return value

    return copy(function)


def names_in(code: CodeType) -> Iterator[str]:
    """The names that this code looks up, inside its lambdas and comprehensions too."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)
