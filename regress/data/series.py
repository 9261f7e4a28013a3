"""The arrays of numpy and the series of pandas and polars, read without importing any of them."""

import struct
from contextlib import suppress
from typing import Any

from regress.data.categorical import Factor, label

SHORT_FLOATS = {"float32": "f", "float[pyarrow]": "f", "float16": "e", "halffloat[pyarrow]": "e"}
"""The `struct` code of each type of float that is narrower than Python's."""
SURE_DIGITS = {"f": 6, "e": 3}
"""A decimal of this many digits survives the trip to such a float and back."""


def is_series(values: object) -> bool:
    """Whether this is a column with a type of its own."""
    return hasattr(values, "dtype") and (hasattr(values, "clone") or hasattr(values, "copy"))


def copied(series: Any) -> Any:
    """A series that later changes to this one leave alone."""
    return series.clone() if hasattr(type(series), "clone") else series.copy()


def contents(series: Any) -> Factor | list[Any]:
    """A factor if the series has levels of its own, and otherwise its values as Python's."""
    if getattr(series.dtype, "kind", None) in ("m", "M") and not hasattr(series, "to_list"):
        return [x if x == x else None for x in series]  # numpy's `tolist` makes dates integers
    values = _listed(series)
    categories = getattr(series.dtype, "categories", None)
    if hasattr(categories, "dtype"):  # pandas' categorical and polars' Enum
        levels = _listed(categories)
        return Factor.of_labels(values, dict(zip(levels, map(label, levels))))
    kind = str(series.dtype).lower()
    if kind.startswith(("categorical", "dictionary")):  # these have no order of their own
        return Factor.of_labels(values, {x: label(x) for x in set(values) if not is_gap(x)}, True)
    if (code := SHORT_FLOATS.get(kind)) and getattr(series, "ndim", 1) == 1:
        printed = {x: as_printed(x, code) for x in set(values) if isinstance(x, float)}
        return list(map(printed.get, values))
    return values


def _listed(series: Any) -> list[Any]:
    return list(series.tolist() if hasattr(series, "tolist") else series.to_list())


def is_gap(value: object) -> bool:
    """Whether a value stands for a missing one: None, nan, or pandas' NA or NaT."""
    if isinstance(value, float):
        return value != value
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def as_printed(x: float, code: str) -> float:
    """The number that a narrow float prints as, which is the one it means.

    >>> as_printed(0.10000000149011612, "f")
    0.1
    """
    for digits in range(SURE_DIGITS[code], 10):
        short = float(f"{x:.{digits}g}")
        with suppress(OverflowError):
            if struct.unpack(code, struct.pack(code, short))[0] == x:
                return short
    return x
