"""Files of SPSS and Stata. pandas reads them, with their labels and their missing codes."""

import re
import tempfile
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd

from .grid import CHUNK, Grid, grid_of
from .workbooks import as_text


def is_spss(content: bytes) -> bool:
    return content.startswith((b"$FL2", b"$FL3"))


def is_stata(content: bytes) -> bool:
    return bool(re.match(rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\x00", content))


def open_data(content: bytes) -> Grid:
    """The names are line 1 of the grid, and the cases follow."""
    program = "SPSS" if is_spss(content) else "Stata"
    try:
        table = read_spss(content) if is_spss(content) else pd.read_stata(BytesIO(content))
    except ImportError:
        raise ValueError(
            "SPSS files need the package pyreadstat, which this Python lacks, as a browser's "
            "does. In SPSS, save the data as Stata or Excel."
        ) from None
    except Exception as error:  # each reader fails in its own way
        raise ValueError(f"This {program} file can't be read ({error!s:.200}).") from error
    step = 1 + CHUNK // (1 + table.shape[1])
    parts = (texts_of(table[start : start + step]) for start in range(0, len(table), step))
    names = np.array([table.columns.astype(str)], object)
    labelled = [k for k, (_, column) in enumerate(table.items()) if has_words(column)]
    return replace(grid_of([names, *parts]), labelled=labelled)


def has_words(column: pd.Series) -> bool:
    return column.dtype.kind == "O" and any(isinstance(value, str) for value in column.unique())


def read_spss(content: bytes) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as folder:  # its reader takes only a path
        path = Path(folder, "data.sav")
        path.write_bytes(content)
        return pd.read_spss(path)


def texts_of(table: pd.DataFrame) -> np.ndarray:
    columns = []
    for _, column in table.items():
        if column.dtype == np.float32:  # or 0.1 would gain nine false decimals
            column = column.astype(str).astype(float)
        columns.append([as_text(None if pd.isna(value) else value) for value in column])
    return np.array(columns, object).T
