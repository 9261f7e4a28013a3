"""The arrays of numpy and the series of pandas and polars, read without importing any of them."""

from typing import Any

from regress.algebra.arrays import NARROW, elements
from regress.data.categorical import Factor, label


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
    return elements(series) if kind in NARROW else values


def _listed(series: Any) -> list[Any]:
    return list(series.tolist() if hasattr(series, "tolist") else series.to_list())


def is_gap(value: object) -> bool:
    """Whether a value stands for a missing one: None, nan, or pandas' NA or NaT."""
    if isinstance(value, float):
        return value != value
    return value is None or type(value).__name__ in ("NAType", "NaTType")
