"""A result for each row, such as the residuals, with one bound for them all.

A bounded number for each of a million rows would be slow. So the coefficients are rounded to
integers, the pass over the rows is exact, and the bound is worked out once.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import compress, count, pairwise
from operator import add, sub
from typing import Any

from regress.numbers.batch import Batch, Parting
from regress.numbers.bounded import ZERO, Bounded, bounded
from regress.numbers.by_row import At, by_row
from regress.numbers.column import Column
from regress.numbers.elementary import Real, sqrt
from regress.numbers.precision import TooFewDigits, current
from regress.numbers.remainder import PRIME, remainder_of

Remainders = Sequence[int | None] | None


class BoundedColumn:
    """True values that each lie within `error` of the number in `column`."""

    def __init__(self, column: Column, error: Decimal, remainders: Remainders) -> None:
        self.column, self.error, self.remainders = column, error, remainders

    @staticmethod
    def exact(column: Column) -> BoundedColumn:
        """A column of data."""
        unit = remainder_of(column.unit) if current().again else None
        remainders = None if unit is None else [n * unit % PRIME for n in column.integers]
        return BoundedColumn(column, ZERO, remainders)

    @staticmethod
    def of_sums(
        sums: Callable[[Sequence[Any]], Sequence[int]], c: Sequence[Bounded], sizes: Sequence[int]
    ) -> BoundedColumn:
        """sums(c), where each row is Σ cⱼ nⱼ for integers with |nⱼ| ≤ sizesⱼ.

        It is off by at most Σ sizesⱼ errorⱼ. Cutting each cⱼ short adds no more than that again.
        """
        error = sum((size * c_j.error for c_j, size in zip(c, sizes)), ZERO)
        error = error or current().unit * sum(abs(c_j.value) for c_j in c)
        whole = _in_units((c_j.value for c_j in c), error / max(1, sum(sizes)))
        remainders = [c_j.remainder for c_j in c]
        return BoundedColumn(
            Column(sums(whole.integers), whole.unit),
            2 * error,
            None if None in remainders or not current().again
            else [total % PRIME for total in sums(remainders)],
        )  # fmt: skip

    def __len__(self) -> int:
        return len(self.column)

    def __getitem__(self, i: int) -> Bounded:
        value = self.column.integers[i] * self._unit
        remainder = None if self.remainders is None else self.remainders[i]
        return Bounded(value, self.error + 2 * abs(value) * current().unit, remainder)

    def __iter__(self) -> Iterator[Bounded]:
        return map(self.__getitem__, range(len(self)))

    def at(self, i: At) -> Real:
        """The number in one row, or the batch of those in many."""
        if isinstance(i, int):
            return self[i]
        x = self.take(i)
        integers, doubt = x.column.integers, self.error_in_units(1)
        if x.remainders and not all(x.remainders):
            rows = zip(integers, x.remainders)
            integers = [0 if r == 0 and abs(n) <= doubt else n for n, r in rows]
        if self.error and not all(integers):
            remainders = x.remainders or [None] * len(i)
            if any(marks := [not n and r != 0 for n, r in zip(integers, remainders)]):
                raise Parting(marks)
        column = Column(integers, x.column.unit)
        return Batch.within(column, self.error) if any(integers) else bounded(0)

    @cached_property
    def _unit(self) -> Decimal:
        return bounded(self.column.unit).value

    def _plus(self, other: BoundedColumn, sign: Callable[[Any, Any], Any]) -> BoundedColumn:
        a, b = self.remainders, other.remainders
        remainders = a and b and [total % PRIME for total in map(sign, a, b)]
        return BoundedColumn(sign(self.column, other.column), self.error + other.error, remainders)

    def __add__(self, other: BoundedColumn) -> BoundedColumn:
        return self._plus(other, add)

    def __sub__(self, other: BoundedColumn) -> BoundedColumn:
        return self._plus(other, sub)

    def times_roots(self, w: Column) -> BoundedColumn:
        """Each number times √w. Only a product that is zero keeps a remainder."""
        (top, bottom), shift = w.unit.as_integer_ratio(), 10 ** current().digits
        roots = {n: math.isqrt(n * top * bottom * shift**2) for n in set(w.integers)}
        factors = Column([roots[n] for n in w.integers], Fraction(1, bottom * shift))
        largest = max(map(abs, self.column.integers)) * self._unit
        error = (self.error + largest * current().unit) * sqrt(bounded(max(roots) * w.unit).value)
        zeros = self.remainders and [
            None if r and n else 0 for r, n in zip(self.remainders, w.integers)
        ]
        return BoundedColumn(self.column * factors, error, zeros)

    def take(self, rows: Sequence[int]) -> BoundedColumn:
        """The numbers at these positions."""
        remainders = self.remainders and [self.remainders[i] for i in rows]
        return BoundedColumn(self.column.take(rows), self.error, remainders)

    def sorted(self) -> BoundedColumn:
        """In increasing order. The kth smallest is within the bound of the true kth smallest.

        A remainder belongs to its rank only if no neighbour with another could be there instead.
        """
        integers, unit = self.column.integers, self.column.unit
        if self.remainders is None:
            return BoundedColumn(Column(sorted(integers), unit), self.error, None)
        ordered = self.take(sorted(range(len(self)), key=integers.__getitem__))
        apart = self.error_in_units(3)
        for (a, r), (b, s) in pairwise(zip(ordered.column.integers, ordered.remainders or ())):
            if r != s and b - a <= apart:
                raise TooFewDigits
        return ordered

    def larger_than(self, limits: BoundedColumn, margin: Bounded) -> list[int]:
        """The rows whose size is more than their limit and a margin, which are not negative."""
        sizes = abs(self.column) - limits.column - Fraction(margin.value)
        excess = BoundedColumn(sizes, self.error + limits.error + margin.error, None)
        doubt = excess.error_in_units(2)
        rows = [(i, n) for i, n in enumerate(sizes.integers) if n >= -doubt]
        return [i for i, n in rows if n > doubt or (self[i] and excess[i] > 0)]

    def zeros(self) -> list[int]:
        """The rows that are exactly 0."""
        near = map(self.error_in_units(3).__ge__, map(abs, self.column.integers))
        return [i for i in compress(count(), near) if not self[i]]

    def with_zeros(self, rows: Sequence[int]) -> BoundedColumn:
        """The same numbers, of which these are known to be 0."""
        remainders = list(self.remainders or [None] * len(self))
        for i in rows:
            remainders[i] = 0
        return BoundedColumn(self.column, self.error, remainders if rows else None)

    def floats(self) -> list[float]:
        """The float nearest to each true value."""
        return by_row(self.at, range(len(self)))

    def error_in_units(self, times: int) -> int:
        """So many times the bound, in the units of the integers."""
        return math.ceil(times * self.error / self._unit)


def _in_units(values: Iterable[Decimal], most: Decimal) -> Column:
    """Decimals as whole multiples of a power of ten that is no more than `most`, cut short."""
    places = -most.adjusted()
    return Column([int(x.scaleb(places)) for x in values], _tenths(places))


@lru_cache(maxsize=256)
def _tenths(places: int) -> Fraction:
    return Fraction(10) ** -places
