"""Run a lesson's cells for the Run button of a book page, as a notebook would."""

import io
import json
import traceback
import warnings
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from pyodide.code import eval_code

MOST_LETTERS = 5000
CELL = "<cell>"
names: dict[str, Any] = {"__name__": "__main__"}


class Printed(io.StringIO):
    """Keeps only the start of what a runaway loop prints."""

    def write(self, text: str) -> int:
        if self.tell() <= MOST_LETTERS:
            super().write(text[: MOST_LETTERS + 1])
        return len(text)

    def text(self) -> str:
        whole = self.getvalue().rstrip("\n")
        return whole if len(whole) <= MOST_LETTERS else f"{whole[:MOST_LETTERS]}\n… and more"


def explain(error: BaseException, code: str) -> str:
    """The learner's own line, and the error. The libraries' lines would not help them."""
    frames = traceback.extract_tb(error.__traceback__)
    numbers = [frame.lineno for frame in frames if frame.filename == CELL]
    words = str(error)
    if isinstance(error, SyntaxError) and error.filename == CELL:
        numbers = [error.lineno]
        words = error.msg
    message = f"{type(error).__name__}: {words:.500}"
    lines = code.splitlines()
    if not numbers or not 0 < (numbers[-1] or 0) <= len(lines):
        return message
    number = numbers[-1] or 0
    return f"Line {number}: {lines[number - 1].strip()}\n{message}"


def show_warning(message: Any, category: type, *where: Any, **more: Any) -> None:
    print(f"{category.__name__}: {message}")


def run(code: str, is_the_learners: bool) -> str:
    """What the cell printed, its error and its verdict, as JSON."""
    result = {"error": "", "verdict": "", "state": ""}
    printed = Printed()
    warnings.showwarning = show_warning
    with redirect_stdout(printed), redirect_stderr(printed):
        try:
            value = eval_code(code, names, filename=CELL if is_the_learners else "<earlier>")
            if type(value).__name__ == "Verdict":
                result |= {"verdict": value._repr_html_(), "state": value.state}
            elif value is not None:
                print(repr(value))
        except BaseException as error:  # even exit() must not end the page's Python
            result["error"] = explain(error, code)
    return json.dumps(result | {"printed": printed.text()})
