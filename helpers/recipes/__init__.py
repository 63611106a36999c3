"""One function for each question that lesson 10's form asks. docs/recipes.md has their methods.

Each takes a table, and gives an answer with `estimate`, `low`, `high`, `method`, `doubts`, a
`sentence` for a report, and `plot()`. Rows with a gap are left out, and the sentence says so.
"""

from .questions import change, correlation, difference, measurement, share, slope

__all__ = ["change", "correlation", "difference", "measurement", "share", "slope"]
