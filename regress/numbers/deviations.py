"""Running a formula of means and deviations exactly, at the speed of plain integers.

On a list of fractions, Σ (xᵢ − x̄)² is exact but slow. So the formula is handed a list that has the
length n but only one item, which stands for all the rows. The one term of a sum is then the whole
sum, and the loop over the rows moves into `sum` and `sumprod`.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any, Literal, overload

from regress.numbers.bounded import Bounded
from regress.numbers.column import Column
from regress.numbers.products import sumprod

Kind = Callable[[Fraction], Fraction | Bounded]


class _AllRows:
    """A list of integers, and also its one item. Its sums of products are numbers of a `kind`."""

    def __init__(self, integers: Sequence[int], kind: Kind) -> None:
        self.integers, self.total, self.kind = integers, sum(integers), kind

    def __len__(self) -> int:
        return len(self.integers)

    def __iter__(self) -> Iterator[_AllRows]:
        yield self

    def __radd__(self, start: Literal[0]) -> Fraction:
        return Fraction(self.total)

    def __sub__(self, mean: Fraction) -> _Deviations:
        assert mean.numerator * len(self) == self.total * mean.denominator
        return _Deviations(self)


class _Deviations:
    """xᵢ − x̄, in all the rows. A product is already summed, by a shortcut that is safe when exact:

    Σ (xᵢ − x̄)(yᵢ − ȳ) = (n Σ xᵢ yᵢ − Σ xᵢ Σ yᵢ) / n
    """

    def __init__(self, rows: _AllRows) -> None:
        self.rows = rows

    def __mul__(self, other: _Deviations) -> Fraction | Bounded:
        x, y, n = self.rows, other.rows, len(self.rows)
        return x.kind(Fraction(n * sumprod(x.integers, y.integers) - x.total * y.total, n))

    def __pow__(self, two: Literal[2]) -> Fraction | Bounded:
        return self * self


@overload
def exactly(formula: Callable[..., Any], *columns: Column, power: int = 1) -> Fraction: ...
@overload
def exactly(
    formula: Callable[..., Any], *columns: Column, kind: Callable[[Fraction], Bounded]
) -> Bounded: ...
def exactly(
    formula: Callable[..., Any], *columns: Column, power: int = 1, kind: Kind = Fraction
) -> Any:
    """The formula of these columns, whose result is in the product of their units, to a `power`.

    That is a fraction. For a formula that takes a root, let `kind` be `bounded`.

    >>> from regress.mathematics.moments import variance
    >>> exactly(variance, Column.of([0.1, 0.2, 0.4]), power=2)
    Fraction(7, 300)
    """
    result = formula(*(_AllRows(x.integers, kind) for x in columns))
    return math.prod([x.unit for x in columns] * power, start=result)
