"""python run.py benchmark [controls web python numerics promise helpers lessons] [--only 03 07] [--moves 300]"""

import argparse
import os
import platform

os.environ["TQDM_DISABLE"] = "1"

from . import controls, in_browser, kernels, numerics, promise, unmatched, web  # noqa: E402

PARTS = {
    "controls": controls.report,
    "web": web.report,
    "python": in_browser.report,
    "numerics": numerics.report,
    "promise": promise.report,
    "helpers": unmatched.report,
    "lessons": kernels.report,
}
parser = argparse.ArgumentParser(usage=__doc__)
parser.add_argument("parts", nargs="*", default=list(PARTS))
parser.add_argument("--only", nargs="+", default=[], help="the lessons to time")
parser.add_argument("--moves", type=int, default=300, help="slider moves before memory is read")
options = parser.parse_args()
if unknown := set(options.parts) - set(PARTS):
    parser.error(f"there is no part named {unknown.pop()}")
print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for part in options.parts:
    print(f"\n## {part}", flush=True)
    PARTS[part](options)
