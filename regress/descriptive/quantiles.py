"""Quantiles: the values that cut sorted data at given shares, such as the median at one half."""

from collections.abc import Sequence
from fractions import Fraction

from regress.algebra.column import Column


def sorted_quantile(x: Column, p: Fraction) -> Fraction:
    """The p quantile of n numbers that are already in increasing order, for 0 ≤ p ≤ 1.

    Counting from 0, the smallest is at position 0 and the largest at n − 1. Go the share p of that
    way. Between two positions, follow the straight line from one value to the next (R's type 7):

        h = (n − 1) p,   j = ⌊h⌋,   Q(p) = xⱼ + (h − j) (xⱼ₊₁ − xⱼ)

    When h is whole, the answer is xⱼ itself. The median is Q(1/2).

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
