"""`aggregate`: a function of each group's values, as a table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from regress.algebra.labels import dict_keys
from regress.algebra.vector import Vector, is_scalar
from regress.data.categorical import Spoilt
from regress.data.columns import plain_values
from regress.data.factor import Factor, any_column, label
from regress.data.table import Table
from regress.errors import RegressError
from regress.formula.groups import grouped
from regress.printing.arrays import cells, frame_text
from regress.printing.progress import shown_progress


class Aggregated(Table):
    """A table with a row for each group. Unlike data, it prints in full, as R prints it."""

    heading: Sequence[Sequence[str]] = ()
    """For each response, its columns. R holds them as a matrix, and gives them one notation."""

    def _plain(self) -> dict[str, list[Any]]:
        columns = {name: plain_values(self[name]) for name in self.names}
        for names in self.heading:
            if len(names) > 1 and all(isinstance(self[name], Vector) for name in names):
                texts = iter(cells([x for name in names for x in columns[name]]))
                columns |= {name: [next(texts) for _ in self.labels] for name in names}
        return columns

    def __repr__(self) -> str:
        return frame_text(self._plain(), self.labels)

    def _repr_html_(self) -> str:
        from regress.printing.html import frame_html

        return frame_html(self._plain(), self.labels, "")


@shown_progress("summarising")
def aggregate(formula: str, data: object, function: Callable[..., object], **options: Any) -> Table:
    """The function of y in each group of `"y ~ g + h"` that occurs, given any further options.

    Rows in which a variable is missing are left out. `cbind(a, b)` or `.` on the left names several
    columns. A function that gives several values gets a column for each.

    >>> aggregate("y ~ g", {"y": [1, 2, 6], "g": ["b", "a", "b"]}, max)
      g y
    1 a 2
    2 b 6
    """
    if not callable(function):
        raise RegressError(f"aggregate needs a function, such as rg.mean, not {function!r:.80}")
    found = grouped(formula, data)
    groups = found.cells()
    keys = {name: x.take([rows[0] for rows in groups]) for name, x in found.by.items()}
    columns, heading = dict(keys), []
    for name, y in found.responses.items():
        results: list[object] = []
        for i, rows in enumerate(groups):
            try:
                results.append(function(y.take(rows), **options))
            except RegressError as error:
                group = "".join(f", {g} = {label(x[i])}" for g, x in keys.items())
                raise RegressError(f"for {name}{group}: {error}") from None
        parts = _spread(name, results)
        heading.append(dict_keys([*columns, *parts], 0)[len(columns) :])  # none may hide another
        columns.update(zip(heading[-1], parts.values()))
    return Aggregated(columns)._but(heading=tuple(map(tuple, heading)))


def _spread(name: str, results: Sequence[object]) -> dict[str, Vector | Factor]:
    """One column, or one for each of the function's values, named as R prints them."""
    what = f"what the function gives for {name}"
    parts: dict[str, Sequence[object]] = {name: results}
    if not all(map(is_scalar, results)):
        rows = [any_column([x] if is_scalar(x) else x, what) for x in results]
        endings, *others = set(map(_endings, rows))
        if others or not endings:
            raise RegressError(
                f"{what} must be as many values in every group, under the same names"
            )
        names = [f"{name}.{ending}" for ending in endings] if len(endings) > 1 else [name]
        parts = dict(zip(names, zip(*map(plain_values, rows))))
    columns = {heading: any_column(values, what) for heading, values in parts.items()}
    for column in columns.values():
        if isinstance(column, Spoilt):
            raise column.not_numbers(what)
    return columns


def _endings(values: Vector | Factor) -> tuple[str, ...]:
    return tuple(dict_keys(values.labels if isinstance(values, Vector) else None, len(values)))
