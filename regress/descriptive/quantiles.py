"""Quantiles: the values that cut sorted data at given shares, such as the median at one half."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from regress.algebra.column import Column
from regress.algebra.vector import Vector, is_scalar
from regress.descriptive.inputs import complete, flag, measurements
from regress.errors import RegressError
from regress.exact import Number, to_float

QUARTILES = (0, 0.25, 0.5, 0.75, 1)


def sorted_quantile(x: Column, p: Fraction) -> Fraction:
    """The p quantile of n numbers that are already in increasing order, for 0 ≤ p ≤ 1.

    Counting from 0, the smallest is at position 0 and the largest at n − 1. Go the share p of that
    way. Between two positions, follow the straight line from one value to the next (R's type 7):

        h = (n − 1) p,   j = ⌊h⌋,   Q(p) = xⱼ + (h − j) (xⱼ₊₁ − xⱼ)

    ⌊h⌋ is the whole part of h. When h is whole, the answer is xⱼ itself. The median is Q(1/2).

    >>> sorted_quantile(Column.of([10, 20, 40, 80]), Fraction(1, 2))  # h = 1.5
    Fraction(30, 1)
    """
    h = (len(x) - 1) * p
    j = int(h)
    return x[j] if h == j else x[j] + (h - j) * (x[j + 1] - x[j])


def quantiles(x: Column, probs: Sequence[Fraction]) -> list[Fraction]:
    """The exact quantiles of a column in any order, one for each probability.

    >>> quantiles(Column.of([3, 1, 2]), [Fraction(1, 4), Fraction(1)])
    [Fraction(3, 2), Fraction(3, 1)]
    """
    ordered = Column(sorted(x.integers), x.unit)
    return [sorted_quantile(ordered, p) for p in probs]


def median(x: Iterable[Any], *, na_rm: bool = False) -> float:
    """The middle value of x, or the mean of the middle two. It is nan if a value is missing.

    >>> median([0.4, 0.1, 0.2, 9])
    0.3
    """
    values = measurements(x, "x")
    if not flag(na_rm, "na_rm") and values.gaps:
        return math.nan
    return _nearest_quantiles(values, [Fraction(1, 2)])[0]


def quantile(
    x: Iterable[Any], probs: Number | Iterable[Number] = QUARTILES, *, na_rm: bool = False
) -> Vector:
    """The quantiles of x, named as percentages. As in R, missing values need `na_rm`.

    >>> quantile([10, 20, 40, 80], [0.25, 0.9]).to_dict()
    {'25%': 17.5, '90%': 68.0}
    """
    from regress.printing.htest import percentages

    values = measurements(x, "x")
    if not flag(na_rm, "na_rm") and values.gaps:
        row = min(values.gaps) + 1
        raise RegressError(f"x is missing in row {row}: pass na_rm=True to leave such rows out")
    shares = measurements([probs] if is_scalar(probs) else probs, "probs")
    exact = [Fraction(0) if i in shares.gaps else shares.column[i] for i in range(len(shares))]
    for p in exact:
        if not 0 <= p <= 1:
            raise RegressError(f"probs must be between 0 and 1, not {to_float(p)}")
    found = _nearest_quantiles(values, exact)
    floats = [shares.gaps.get(i, q) for i, q in enumerate(found)]
    return Vector.of_floats(floats, percentages(shares.floats))


def _nearest_quantiles(x: Vector, probs: Sequence[Fraction]) -> list[float]:
    """The quantiles of the values that are present, or nan if none is."""
    (x,) = complete(x)
    if not len(x):
        return [math.nan] * len(probs)
    return list(map(to_float, quantiles(x.column, probs)))
