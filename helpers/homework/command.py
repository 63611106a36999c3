"""Mark a class's homework, from a folder or from the zip that a learning system delivers."""

import argparse
import sys
from pathlib import Path

from .. import keeping
from ..stats.batches import progress
from . import feedback, reports
from .class_lists import read_gradebook
from .downloads import handed_in
from .gradebooks import Filled, fill
from .marking import Result, class_word, compared, mark_one, without_strays
from .sets import course_sets, read_set, tidy


def points(text: str) -> float:
    if not 0 < float(text) < 100_000:
        raise ValueError
    return float(text)


def options_in(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("mark", description=__doc__)
    add = parser.add_argument
    add("source", type=Path, help="a folder of notebooks, or a downloaded zip")
    add("--gradebook", type=Path, help="the class list, as CSV: a filled copy is written")
    add("--column", help="the heading of its column for the marks, where that is unclear")
    add("--out-of", type=points, help="the grade for full marks (default: the list's maximum)")
    add("--word", type=tidy, help="the class's word (default: the one that most used)")
    add("--set", type=Path, action="append", default=[], help="your own homework_NAME.py")
    return parser.parse_args(arguments)


def mark(source: Path, own_sets: list[Path], ignored: list[Path]) -> list[Result]:
    """The keys are the course's or those that the teacher names, never a file that lies near."""
    sets = course_sets()
    for problems in map(read_set, own_sets):
        sets[problems.name] = problems
    files = handed_in(source, ignored + own_sets)
    if not files:
        raise ValueError(f"There is nothing to mark in {source}.")
    return without_strays([mark_one(file, sets) for file in progress(files, "files")])


def files_for(results: list[Result], filled: Filled | None) -> dict[str, bytes]:
    """Everything that marking writes, by its name in the output folder."""
    table = reports.table_of(filled.results if filled else results)
    summary = [feedback.paragraph(line) for line in reports.hardest_first(results)]
    files = {
        "marks.xlsx": reports.as_workbook(table),
        "marks.csv": reports.as_csv(table),
        "summary.html": feedback.page("The questions, hardest first", summary),
    }
    if filled:
        lines = list(filled.absent)
        if filled.absent and filled.unmatched:
            lines += ["", "These files match nobody, and may be theirs:", *filled.unmatched]
        absent = "".join(f"{line}\n" for line in lines)
        files["gradebook.csv"] = filled.gradebook.content()
        files["handed-in-nothing.txt"] = absent.encode(errors="replace")
    if upload := feedback.for_upload(results):
        files["feedback.zip"] = upload
    by_page: dict[str, list[Result]] = {}
    for result in results:
        by_page.setdefault(feedback.page_name(result.file), []).append(result)
    for name, own in by_page.items():
        files[f"feedback/{name}"] = feedback.as_page(own)
    return files


def report(results: list[Result], word: str | None, filled: Filled | None) -> list[str]:
    """What the teacher reads in the terminal."""
    results = filled.results if filled else results
    marked = sum(bool(result.judged) for result in results)
    troubled = sum(bool(result.trouble) for result in results)
    lines = [
        f"Marked {marked} of {len(results)} files. {troubled} with trouble: see marks.xlsx."
    ]
    if word:
        lines.append(f'The class\'s word is taken to be "{word}".')
    if filled:
        scale = f", out of {filled.out_of:g}"
        lines.append(f'Entered {filled.entered} grades under "{filled.column}"{scale}.')
    if filled and filled.absent:
        lines.append(f"No file was found for {len(filled.absent)} of the class.")
    return lines


def run(options: argparse.Namespace) -> list[str]:
    source = options.source
    gradebook = read_gradebook(options.gradebook) if options.gradebook else None
    results = mark(source, options.set, [options.gradebook] if gradebook else [])
    word = options.word or class_word(results)
    results = compared(results, word)
    filled = fill(gradebook, results, options.column, options.out_of) if gradebook else None

    folder = source if source.is_dir() else source.with_name(f"{source.stem} marked")
    lines = report(results, word, filled)
    written = []
    for name, content in files_for(results, filled).items():
        path = keeping.write(folder / name, content, folder / "feedback" / ".written")
        if path != folder / name:
            lines.append(f'Your own {name} is left as it is. The new one is "{path.name}".')
        if path.parent == folder:
            written.append(path.name)
    return [*lines, f"Wrote {', '.join(written)} and feedback/ in {folder.resolve()}"]


def main(arguments: list[str] | None = None) -> None:
    try:
        lines = run(options_in(arguments))
    except ValueError as error:
        sys.exit(str(error))
    except FileNotFoundError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error}. Is it open in another program, or the folder read-only?")
    text = "\n".join(lines)
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, errors="replace").decode(encoding))


if __name__ == "__main__":
    main()
