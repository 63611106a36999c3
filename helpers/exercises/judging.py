"""The tools that a judge is written with."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from inspect import ismethod
from typing import Any

import numpy as np


class Mistake(Exception):
    """The answer is wrong, and the message says how."""


class NotTried(Exception):
    """The exercise is still blank."""


def tried(answer: Any) -> Any:
    """The answer, unless it is still `...` or a function's body is."""
    if answer is ... or answer is None:
        raise NotTried
    return answer


def call(function: Any, *arguments: Any) -> Any:
    """Call the learner's function, and return its result. A failure becomes a Mistake.

    Args:
        function: What the learner gave.
        arguments: What to call it with. It gets copies, so it cannot spoil the check.

    >>> call(sum, [1, 4, 10])
    15
    """
    if not callable(function):
        raise Mistake("Pass the function itself, with no brackets after its name.")
    try:
        result = function(*deepcopy(arguments))
    except Exception as error:
        raise Mistake(f"Your function raised {type(error).__name__}: {error}") from None
    if result is None:
        raise Mistake("Your function returns nothing. End it with a `return` line.")
    return tried(result)


def as_numbers(answer: Any, shape: tuple[int, ...] | None = None) -> np.ndarray:
    """Turn an answer into an array of finite numbers, or else raise Mistake.

    Args:
        answer: What the learner gave.
        shape: The shape that it must have, if any. () is one number, and (2,) an interval.

    >>> as_numbers((19, 21), shape=(2,)).tolist()
    [19.0, 21.0]
    """
    unfinished(answer)
    try:
        values = np.asarray(answer, float)
    except (TypeError, ValueError):
        raise Mistake(f"I expected numbers, and got a {type(answer).__name__}.") from None
    if shape is not None and values.shape != shape:
        raise Mistake(f"I expected {amount(shape)}, and got {amount(values.shape)}.")
    if not np.isfinite(values).all():
        raise Mistake("Your answer holds a missing or infinite value.")
    return values


def unfinished(answer: Any) -> None:
    """Name the last step, if the answer is a result or a method and not yet a number."""
    if ismethod(answer):
        raise Mistake(f"That is a method. Call it, with brackets: `.{answer.__name__}()`.")
    parts = {
        "se": "`.se`, `.interval()` or `.estimate`",
        "p_value": "`.p_value`",
        "coverage": "`.coverage()`",
    }
    for name, wanted in parts.items():
        if hasattr(answer, name):
            raise Mistake(f"That is the whole result. Ask it for its {wanted}.")


def amount(shape: tuple[int, ...]) -> str:
    if len(shape) > 1:
        return f"an array of shape {shape}"
    if shape == ():
        return "one number"
    if shape == (2,):
        return "two numbers"
    return f"a row of {shape[0]}"


def compare(
    answer: Any,
    right: Any,
    mistakes: Mapping[str, Any],
    *,
    within: Any,
    otherwise: str,
    scaled: bool = False,
) -> None:
    """Accept an answer that is near the right one, or else raise Mistake.

    Args:
        answer: What the learner gave.
        right: The right number, or numbers.
        mistakes: For each usual mistake, its message and the answer that it leads to.
        within: How far off an answer may be.
        otherwise: The message for an answer that matches no mistake, or more than one.
        scaled: Whether a mistake that is ten times as large may be ten times as far off.

    >>> compare(4.01, 4, {"That is the mean.": 5}, within=0.05, otherwise="Take the median.")
    >>> compare(5, 4, {"That is the mean.": 5}, within=0.05, otherwise="Take the median.")
    Traceback (most recent call last):
    helpers.exercises.judging.Mistake: That is the mean.
    """
    values = as_numbers(answer)
    if not is_right(values, right, mistakes, within, scaled):
        as_numbers(answer, np.shape(right))
        raise Mistake(
            f"You gave {briefly(values)}, and I expected about {briefly(right)}. {otherwise}"
        )


def is_right(
    values: np.ndarray, right: Any, mistakes: Mapping[str, Any], within: Any, scaled: bool
) -> bool:
    """Whether the values are near the right ones. It raises the one mistake that they match."""

    def near(target: Any) -> bool:
        reach = within
        if scaled and right:
            reach = within * abs(target / right) + 1e-9
        if values.shape != np.shape(target):
            return False
        return bool(np.all(abs(values - target) <= reach))

    if near(right):
        return True
    fitting = [message for message, wrong in mistakes.items() if near(wrong)]
    if len(fitting) == 1:  # if two mistakes give this answer, neither is sure
        raise Mistake(fitting[0])
    return False


def briefly(value: Any) -> str:
    """A value in a few words, for a message."""
    if callable(value):
        return f"`{getattr(value, '__name__', 'a function')}`"
    if hasattr(value, "columns"):
        return f"a table of {len(value):,} rows"
    values = np.asarray(value)
    if values.ndim > 1:
        return f"an array of shape {values.shape}"
    texts = [
        f"{each:z.4g}" if isinstance(each, float) else str(each)
        for each in values.ravel()[:6].tolist()
    ]
    if values.ndim == 0:
        return texts[0]
    if len(values) > 6:
        return f"{len(values):,} values ({', '.join(texts[:3])}, ...)"
    return f"[{', '.join(texts)}]"


def mismatch(arguments: Sequence[Any], got: Any, expected: Any, advice: str = "") -> Mistake:
    """The mistake to raise when a function is wrong and no known cause matches.

    Args:
        arguments: What the learner's function was passed.
        got: What came back.
        expected: What should have.
        advice: Words to follow. They must not name a cause.

    >>> print(mismatch([[4, 9, 2]], 5, 7))
    I passed [4, 9, 2] and got 5. I expected about 7.
    """
    each = [briefly(argument) for argument in arguments]
    if len(each) > 2:
        each = [", ".join(each[:-1]), each[-1]]
    passed = " and ".join(each)
    place = ""
    if np.shape(got) == np.shape(expected) and np.size(got) > 6:
        at = int(abs(np.subtract(got, expected, dtype=float)).argmax())
        place = f" at place {at}"
        got, expected = np.ravel(got)[at], np.ravel(expected)[at]
    words = f"I passed {passed} and got {briefly(got)}{place}. I expected about {briefly(expected)}."
    return Mistake(f"{words} {advice}".strip())


def compare_on(
    cases: Sequence[tuple[Any, ...]],
    answer: Any,
    right: Callable[..., Any],
    mistakes: Mapping[str, Callable[..., Any]],
    *,
    within: float,
    otherwise: str,
    rounding: float = 1e-8,
) -> None:
    """Accept a function that agrees with the right one on every case, or else raise Mistake.

    Args:
        cases: A tuple of arguments for each trial.
        answer: The learner's function.
        right: The right function.
        mistakes: For each usual mistake, its message and a function that makes it.
        within: How far off a result may be, as a share of the right value.
        otherwise: The advice for an answer that matches no mistake, or more than one.
        rounding: How far off a result may be besides, in its own unit.

    A mistake is named only if it gives the learner's result on every case.

    >>> cases = [([1, 4, 10],), ([2, 3, 7, 20],)]
    >>> mistakes = {"That is the mean.": np.mean}
    >>> compare_on(cases, np.mean, np.median, mistakes, within=0.01, otherwise="Sort them.")
    Traceback (most recent call last):
    helpers.exercises.judging.Mistake: That is the mean.
    """
    given = [as_numbers(call(answer, *case)) for case in cases]

    def agrees(function: Callable[..., Any]) -> bool:
        wanted = [np.asarray(function(*case), float) for case in cases]
        return all(
            got.shape == want.shape and np.allclose(got, want, rtol=within, atol=rounding)
            for got, want in zip(given, wanted)
        )

    if agrees(right):
        return
    fitting = [message for message, wrong in mistakes.items() if agrees(wrong)]
    if len(fitting) == 1:
        raise Mistake(fitting[0])
    for got, case in zip(given, cases):
        wanted = np.asarray(right(*case), float)
        if got.shape != wanted.shape or not np.allclose(
            got, wanted, rtol=within, atol=rounding
        ):
            raise mismatch(case, got, wanted, otherwise)


def compare_errors(
    cases: Sequence[tuple[Any, ...]],
    answer: Any,
    sizes: Callable[..., dict[str, float]],
    *,
    otherwise: str,
) -> None:
    """Accept a function whose standard error is right on every case, or else raise Mistake.

    Args:
        cases: A tuple of samples for each trial.
        answer: The learner's function.
        sizes: A function of a case. It returns a dictionary, with the right number under
            "right" and each mistake's number under its message.
        otherwise: The advice for an answer that matches no mistake, or more than one.

    A result may be 13% off, which leaves room for resampling's noise. One number can match a
    mistake by chance, so a mistake is named only if all of them do.

    >>> def sizes(values):
    ...     return {"right": se_of_mean(values), "That is the data's spread.": np.std(values)}
    >>> cases = [(np.arange(10),), (np.arange(100),)]
    >>> compare_errors(cases, np.std, sizes, otherwise="Resample the mean.")
    Traceback (most recent call last):
    helpers.exercises.judging.Mistake: That is the data's spread.
    """
    given = np.array([as_numbers(call(answer, *case), ()) for case in cases])
    expected = [sizes(*case) for case in cases]

    def fits(values: np.ndarray, name: str) -> np.ndarray:
        return np.isclose(values, [each[name] for each in expected], rtol=0.13)

    right = fits(given, "right")
    if right.all():
        return
    fitting = [name for name in expected[0] if name != "right" and fits(abs(given), name).all()]
    if len(fitting) == 1:
        raise Mistake(fitting[0])
    at = int(right.argmin())
    raise mismatch(cases[at], given[at], expected[at]["right"], otherwise)


def centred(ends: Any, right: Any) -> bool:
    """Whether two intervals have one centre, to a tenth of the right one's width."""
    shift = abs(np.mean(ends) - np.mean(right))
    return bool(shift < 0.1 * np.ptp(right))


def same_interval(ends: Any, right: Any) -> bool:
    """Whether an interval is the right one, but for the noise of 1,000 resamples.

    Args:
        ends: The learner's (low, high).
        right: The right (low, high).

    The centre may be off by a tenth of the right width. The width may be 10% less or 15% more.
    With B = 1,000 a width has a noise of 3%, and at the level 90% it is 16% less.

    >>> same_interval((19.02, 20.97), (19, 21))
    True
    >>> same_interval((19.2, 20.8), (19, 21))
    False
    """
    if not centred(ends, right):
        return False
    width_ratio = np.ptp(ends) / np.ptp(right)
    return bool(0.9 < width_ratio < 1.15)


def se_of_mean(values: Any) -> float:
    """What the bootstrap's standard error of a mean settles on as B grows.

    Args:
        values: The sample.

    >>> se_of_mean([18, 18, 22, 22])
    1.0
    """
    return float(np.std(values) / np.sqrt(len(values)))
