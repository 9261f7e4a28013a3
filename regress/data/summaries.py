"""`summary` of data: a few numbers for a column, and those of each column for a table."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, overload

from regress.algebra.matrix import Matrix
from regress.algebra.vector import Vector, is_scalar
from regress.data.categorical import Factor, Spoilt
from regress.data.columns import is_array, is_table, missing_in
from regress.data.dates import Dates
from regress.data.export import tabulated
from regress.data.factor import any_column, called
from regress.errors import RegressError, unknown
from regress.frozen import Tabular
from regress.mathematics.moments import mean
from regress.mathematics.quantiles import sorted_quantile
from regress.numbers.exact import to_float
from regress.printing.progress import shown_progress
from regress.printing.summaries import ABSENT, Described, column_text, table_text

STATISTICS = ("Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.")
LINES_ALONE, LINES_IN_TABLE = 100, 7
"""R's limits on the counts that are shown of a factor. The rarest levels become "(Other)"."""


class ColumnSummary(Vector):
    """A column's quartiles and mean, or its counts, by R's names. Dates are day numbers."""

    heading: tuple[str, str] | None = None
    """The kind of column, and what is wrong with it. What is made by arithmetic has neither."""

    def _described(self) -> Described:
        return Described(*self.heading or ("numbers", ""), self.labels or (), self.floats)

    def __repr__(self) -> str:
        return column_text(self._described()) if self.heading else super().__repr__()

    def _repr_html_(self) -> str:
        from regress.printing.html import page

        return page([repr(self)])


class TableSummary(Tabular):
    """The summary of each column of a table: `s["Mean", "x"]` is a number, and `s["x"]` all six."""

    summaries: Mapping[str, ColumnSummary]

    @overload
    def __getitem__(self, key: str) -> ColumnSummary: ...
    @overload
    def __getitem__(self, key: tuple[str, str]) -> float: ...
    def __getitem__(self, key: str | tuple[str, str]) -> ColumnSummary | float:
        if isinstance(key, tuple) and len(key) == 2:
            return self[key[1]][key[0]]
        if not isinstance(key, str) or key not in self.summaries:
            raise unknown("column", key, self.summaries)
        return self.summaries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.summaries)

    def to_dict(self) -> dict[str, dict[str, float]]:
        """For each column, its numbers by name."""
        return {name: numbers.to_dict() for name, numbers in self.summaries.items()}

    def _tabulated(self) -> dict[str, list[Any]]:
        rows = [(name, *item) for name, part in self.to_dict().items() for item in part.items()]
        headings = enumerate(("column", "statistic", "value"))
        return {heading: [row[j] for row in rows] for j, heading in headings}

    def __repr__(self) -> str:
        return table_text({name: s._described() for name, s in self.summaries.items()})


@shown_progress("summarising")
def summarise(data: Any) -> ColumnSummary | TableSummary:
    """The summary of a column, or of a table in any of its forms.

    >>> summarise([1, 2, 6, None]).to_list()
    [1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 1.0]
    """
    if is_scalar(data):
        raise RegressError(f"summary takes a fit, a table or a column, not a {type(data).__name__}")
    data = Matrix(data) if is_array(data) else data
    if not is_table(data):
        return _of_column(any_column(data, "the data"), called(data, "the column"), LINES_ALONE)
    table = tabulated(data)
    summaries = {x: _of_column(table[x], f"column {x!r}", LINES_IN_TABLE) for x in table.names}
    return TableSummary(summaries=summaries)


def _of_column(x: Vector | Factor, what: str, lines: int) -> ColumnSummary:
    missing = len(missing_in(x))
    found: Iterable[tuple[str, float]]
    problem = ""
    if isinstance(x, Spoilt):
        kind, found, problem = "unclear", [("Length", len(x))], str(x.not_numbers(what))
    elif isinstance(x, Dates):
        whole_days = all(day % 1 == 0 for day in x.days.floats if day == day)
        kind, found = "dates" if whole_days else "times", zip(STATISTICS, _statistics(x.days))
    elif isinstance(x, Factor):
        kind, found = "counts", _commonest(x, lines - bool(missing))
    elif x.logical:
        counts = {"FALSE": x.floats.count(0), "TRUE": x.floats.count(1)}
        kind, found = "logical", [item for item in counts.items() if item[1]]
    else:
        kind, found = "numbers", zip(STATISTICS, _statistics(x))
    items = [*found, (ABSENT, missing)] if missing else list(found)
    numbers = ColumnSummary([value for _, value in items], [name for name, _ in items])
    return numbers._but(heading=(kind, problem))


def _commonest(groups: Factor, lines: int) -> list[tuple[str, int]]:
    counts = list(zip(groups.levels, groups.counts()))
    if len(counts) <= lines:
        return counts
    counts.sort(key=lambda item: -item[1])
    return [*counts[: lines - 1], ("(Other)", sum(n for _, n in counts[lines - 1 :]))]


def _statistics(x: Vector) -> list[float]:
    """The quartiles and the mean of what is not missing. An infinity outweighs any number."""
    infinite = [gap for gap in x.gaps.values() if math.isinf(gap)]
    finite = sorted(x.finite.integers)
    ordered: list[Any] = [-math.inf] * infinite.count(-math.inf)
    ordered += finite + [math.inf] * infinite.count(math.inf)
    if not ordered:
        return [math.nan] * len(STATISTICS)

    def quartile(k: int) -> float:
        h = (len(ordered) - 1) * Fraction(k, 4)
        ends = [end for end in ordered[math.floor(h) : math.ceil(h) + 1] if isinstance(end, float)]
        return sum(ends) if ends else to_float(sorted_quantile(ordered, Fraction(k, 4)) * unit)

    unit = x.column.unit
    last = list(map(Fraction, finite[-1:]))  # one fraction keeps the division exact
    average = sum(infinite) if infinite else to_float(mean(finite[:-1] + last) * unit)
    return [*map(quartile, (0, 1, 2)), average, *map(quartile, (3, 4))]
