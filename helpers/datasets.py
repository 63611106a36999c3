"""The course's data: bundled files, one download, and the simulated sweet shop."""

from pathlib import Path

import numpy as np
import pandas as pd

from .stats.samples import holds_dates
from .stats.validation import numbers

PACKAGE = Path(__file__).parent
# An installed copy keeps data/ and notebooks/ inside the package; a checkout, beside it.
HOME = PACKAGE if (PACKAGE / "data").is_dir() else PACKAGE.parent

NAMES = {"sp500": "S&P 500", "apple": "Apple", "dax": "DAX", "dax_full": "DAX"}
DAX_URL = (
    "https://raw.githubusercontent.com/cran/fHMM/"
    "bde3e60daa860ff002552dc15a3ad64e2dbad927/inst/extdata/dax.csv"
)
DAX_SHA256 = "13850b9d7f082e01eb1a6a4406ab47b6366d226adcaf4f895b87fee7d9cabfc1"


def make_brigadeiros(
    rng: np.random.Generator, size: int | tuple[int, ...], mean: float = 20.0
) -> np.ndarray:
    """Simulated weights in grams: a little right-skewed, with a standard deviation of 2.

    Args:
        rng: A NumPy random generator.
        size: How many weights, or the shape of an array of them.
        mean: The population's mean, in grams.

    >>> weights = make_brigadeiros(np.random.default_rng(1), 10_000)
    >>> round(float(weights.mean())), round(float(weights.std()))
    (20, 2)
    """
    return mean - 8 + rng.gamma(shape=16, scale=0.5, size=size)


def load_weights() -> pd.Series:
    """The simulated weights of 150 brigadeiros, in grams.

    >>> weights = load_weights()
    >>> len(weights), round(float(weights.mean()), 2)
    (150, 19.88)
    """
    return pd.read_csv(HOME / "data" / "brigadeiros.csv")["simulated_weight_g"]


def load_applications() -> pd.DataFrame:
    """4,870 job applications: how the `name` sounded, and whether it got a `call`.

    >>> applications = load_applications()
    >>> int((applications["call"] == "yes").sum())
    392
    """
    return pd.read_csv(HOME / "data" / "applications.csv")


def load_pupils() -> pd.DataFrame:
    """7,185 pupils: their `school`, its `sector`, their family's status `ses`, their `score`.

    >>> pupils = load_pupils()
    >>> len(pupils), pupils["school"].nunique()
    (7185, 160)
    """
    return pd.read_csv(HOME / "data" / "pupils.csv")


def load_tumours() -> pd.DataFrame:
    """569 breast tumours: 30 measurements of their cells, and whether each was `malignant`.

    >>> load_tumours().shape
    (569, 31)
    """
    return pd.read_csv(HOME / "data" / "tumours.csv")


def load_penguins() -> pd.DataFrame:
    """151 Adelie penguins: their `island`, the `year`, `flipper_mm` and `mass_g`.

    >>> load_penguins().shape
    (151, 4)
    """
    return pd.read_csv(HOME / "data" / "penguins.csv")


def load_prices(name: str) -> pd.Series:
    """The daily closes of a share or an index, as a Series by date.

    Args:
        name: "sp500", "apple", "dax" (1991 to 1998) or "dax_full" (1993 to 2003). The last is
            downloaded when it is first used. The others come with the course.

    >>> prices = load_prices("dax")
    >>> prices.name, prices.index[0].year, prices.index[-1].year
    ('DAX', 1991, 1998)
    """
    if name not in NAMES:
        raise ValueError(f"There is no series {name!r}. Choose from {', '.join(NAMES)}.")
    if name == "dax_full":
        table = pd.read_csv(download_dax(), index_col="Date", parse_dates=True)
        closes = table["Close"].dropna().loc["1993-12-30":"2003-11-28"]
    else:
        table = pd.read_csv(HOME / "data" / f"{name}.csv", index_col="date", parse_dates=True)
        closes = table["close"]
    return closes.rename(NAMES[name]).rename_axis("date")


def download_dax() -> str:
    """The path of the long DAX file, which is fetched once and checked against its hash."""
    import pooch  # only this function needs it, and it is slow to import

    cache = pooch.create(
        path=pooch.os_cache("bootstrap-course"),
        env="BOOTSTRAP_COURSE_CACHE",
        base_url="",
        registry={"dax.csv": DAX_SHA256},
        urls={"dax.csv": DAX_URL},
    )
    advice = 'Use the bundled years instead: load_prices("dax").'
    try:
        return cache.fetch("dax.csv")
    except OSError as error:
        cause = type(error).__name__
        raise OSError(f"The whole decade could not be downloaded ({cause}). {advice}") from None
    except ValueError:
        raise OSError(f"The downloaded file does not have the right hash. {advice}") from None


def log_returns(prices: pd.Series) -> pd.Series:
    """The logarithm of each price over the one before: a Series, one shorter.

    Args:
        prices: Numbers above zero. If their index holds dates, periods or ISO text such as
            "1997-07-01", they are put oldest first.

    >>> log_returns(pd.Series([100, 110, 99])).round(3).tolist()
    [0.095, -0.105]
    """
    values = numbers(prices, "prices")
    if (values <= 0).any():
        raise ValueError(
            f"Prices must be above zero, and {(values <= 0).sum()} of these are not. "
            "Are they returns already?"
        )
    prices = pd.Series(prices, dtype=float)
    dates = dates_in(prices.index)
    if dates is not None:
        prices = prices.take(dates.argsort(kind="stable"))
    return np.log(prices).diff().iloc[1:]


def dates_in(index: pd.Index) -> pd.Index | None:
    """An index in a form that sorts by time, or None if it holds no dates."""
    if holds_dates(index):
        return index
    is_text = index.inferred_type == "string"
    is_named_integers = index.dtype.kind in "iu" and index.name  # such as 19970701
    if not (is_text or is_named_integers):
        return None
    labels = index.astype(str)
    dates = pd.to_datetime(labels, format="ISO8601", errors="coerce", utc=True)
    if dates.notna().all():
        return dates
    like_a_date = r"\d[-/.]\d|[A-Za-z]{3}.*\d{4}|\d\d\W[A-Za-z]{3}"  # 1/7, July 1997, 01-Jul
    if labels.str.contains(like_a_date).any():
        raise ValueError(
            f"The dates are text such as {index[dates.isna()][0]!r}, whose order cannot be "
            "told for sure. Use read_prices(file), or convert them with pd.to_datetime."
        )
    return None
