"""What the lessons of the bootstrap course import. docs/helpers.md describes each name."""

from importlib import import_module
from typing import Any

HOMES = {
    "datasets": [
        "load_applications",
        "load_penguins",
        "load_pupils",
        "load_tumours",
        "load_prices",
        "load_weights",
        "log_returns",
        "make_brigadeiros",
    ],
    "stats.band_tests": ["BandTest", "band_test"],
    "stats.drawing": ["resample"],
    "stats.bootstrap": ["bootstrap"],
    "stats.results": ["BootstrapWarning"],
    "stats.intervals": ["wilson"],
    "stats.coverage": ["coverage_study"],
    "stats.garch": [
        "GarchWarning",
        "fit_garch",
        "garch_normal",
        "garch_residuals",
        "simulate_garch",
    ],
    "stats.permutation_tests": ["permutation_test"],
    "stats.schemes": ["blocks", "iid", "permutation"],
    "stats.units": ["clusters", "strata"],
    "stats.smoothing": ["peak_counts", "smooth"],
    "stats.samples": ["groups"],
    "plots.figures": ["figure", "panel"],
    "plots.intervals": ["draw_catches", "draw_coverages", "draw_intervals", "draw_repairs"],
    "plots.marks": ["density", "histogram", "mark", "segments", "shade", "span"],
    "plots.series": ["draw_band", "draw_curves", "draw_series", "years_of"],
    "plots.style": ["DATA", "FAINT", "MISS", "RESAMPLE", "TRUTH"],
    "plots.sweets": ["empty_tray", "fill_tray", "funnel", "stems"],
    "widgets.controls": ["button", "choice", "player", "slider"],
    "widgets.explorer": ["explore", "show"],
    "widgets.lineup": ["Lineup", "lineup"],
    "exercises.checking": ["check", "exercise", "multiple_choice"],
    "exercises.judging": [
        "Mistake",
        "as_numbers",
        "call",
        "compare",
        "compare_errors",
        "compare_on",
        "mismatch",
        "same_interval",
        "se_of_mean",
    ],
    "homework.sets": ["any_size", "question"],
    "homework.sheet": ["Homework"],
    "advice": ["price_advice", "sample_advice"],
    "form.workbench": ["workbench"],
    "tables.readers": ["read_prices", "read_sample", "read_table"],
    "tables.proposal": ["Ambiguous"],
}
__all__ = ["recipes", *(name for names in HOMES.values() for name in names)]


def __getattr__(name: str) -> Any:
    """Import a name when it is first used, so that statistics alone load no drawing code."""
    if name == "recipes":
        return import_module(".recipes", __name__)
    for home, names in HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f".{home}", __name__), name)
            return globals()[name]
    raise AttributeError(f"module 'helpers' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
