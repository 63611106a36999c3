"""Run lessons and save their outputs: `python run.py build [03 04 ...]`, or a notebook's path."""

import ast
import sys
from pathlib import Path
from typing import Any

from helpers.building.command import build_all
from helpers.editions import add_edition

from .guide import write_guide

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
PATHS = {path.name[:2]: path for path in sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))}
HOMEWORK = {path.stem: path for path in sorted(NOTEBOOKS.glob("homework_*.ipynb"))}


def run_cell(source: str, names: dict[str, Any]) -> Any:
    """Run code as Jupyter would, and return the value of its last expression."""
    body = ast.parse(source).body
    last: Any = (
        body.pop() if body and isinstance(body[-1], ast.Expr) else ast.Expr(ast.Constant(None))
    )
    exec(compile(ast.Module(body, []), "<cell>", "exec"), names)
    return eval(
        compile(ast.fix_missing_locations(ast.Expression(last.value)), "<cell>", "eval"), names
    )


def chosen(names: list[str], paths: dict[str, Path] = PATHS) -> list[Path]:
    """The lessons that 3, 03 or a notebook's name mean. No names means every lesson."""
    by_stem = {path.stem: path for path in paths.values()}
    found = [paths.get(name.zfill(2)) or by_stem.get(Path(name).stem) for name in names]
    if None in found:
        raise SystemExit(
            f"There is no lesson {names[found.index(None)]}. Choose from {', '.join(paths)}."
        )
    return list(filter(None, found)) or list(paths.values())


if __name__ == "__main__":
    files = [Path(name) for name in sys.argv[1:] if Path(name).is_file()]
    names = [name for name in sys.argv[1:] if not Path(name).is_file()]
    write_guide(PATHS)
    lessons = chosen(names, PATHS | HOMEWORK) if names or not files else []
    build_all(files + lessons)
    for lesson in lessons:
        add_edition(lesson)
