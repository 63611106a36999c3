"""Write the web edition: `python run.py site [03 04 ...] [--into FOLDER] [--no-python]`.

Name some lessons to record only those. The others are kept as they were last recorded.
"""

import argparse
import os
import secrets
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each core has a lesson of its own
os.environ["TQDM_DISABLE"] = "1"  # or a lesson's bar would be recorded as its output

from tqdm import tqdm  # noqa: E402

from ..build import NOTEBOOKS, PATHS, chosen  # noqa: E402
from . import pyodide  # noqa: E402
from .book import write_book  # noqa: E402
from .lite import write_lite  # noqa: E402
from .packing import write_python  # noqa: E402
from .recording import LAYOUTS, record, recorded  # noqa: E402
from .slides import write_slides  # noqa: E402


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("lessons", nargs="*")
    parser.add_argument("--into", type=Path, default=NOTEBOOKS.parent / "site")
    parser.add_argument("--pages-only", action="store_true", help="record nothing anew")
    parser.add_argument(
        "--no-python", action="store_true", help="no Run buttons or JupyterLite"
    )
    options = parser.parse_args()
    site = options.into.resolve()
    seed = secrets.randbits(32)
    has_python = not options.no_python
    if any(site.glob("*")) and not (site / "pictures").is_dir():
        raise SystemExit(
            f"{site} holds other files. Move them, or choose another folder with --into."
        )
    if has_python:  # find out now, and not after the recording, if a file cannot be had
        pyodide.core_files()
        pyodide.packages()
    (site / "pictures").mkdir(parents=True, exist_ok=True)
    paths = [] if options.pages_only else chosen(options.lessons)
    with ProcessPoolExecutor(min(8, os.cpu_count() or 1), max_tasks_per_child=1) as pool:
        jobs = [
            pool.submit(record, path, layout, site, seed)
            for path in paths
            for layout in LAYOUTS
        ]
        if has_python:
            jobs.append(pool.submit(write_python, site / "python"))
            jobs.append(pool.submit(write_lite, site / "lite"))
        for job in tqdm(as_completed(jobs), "Recording", len(jobs), disable=False):
            job.result()
    lessons = {path.stem: cells for path in PATHS.values() if (cells := recorded(site, path))}
    write_book(lessons, site, has_python)
    write_slides(lessons, site)
    size = sum(file.stat().st_size for file in site.rglob("*") if file.is_file())
    print(f"Wrote {len(lessons)} lessons, {size / 1e6:.0f} MB. To see it, run this in {site}:")
    print("python3 -m http.server --bind 127.0.0.1")


if __name__ == "__main__":
    main()
