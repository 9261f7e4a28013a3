"""An oracle for least squares that shares nothing with the library: Gauss-Jordan on fractions."""

import math
from fractions import Fraction
from operator import mul

import mpmath


def exact(values):
    """Floats as the numbers that they print as."""
    return [Fraction(repr(x)) for x in values]


def nearest(x):
    """The float nearest to a fraction."""
    try:
        return float(x)
    except OverflowError:
        return math.inf if x > 0 else -math.inf


def root(x):
    """The square root of a fraction: exact if it is one, and otherwise good to 3,000 bits."""
    x = Fraction(x)
    return Fraction(math.isqrt(x.numerator * x.denominator << 6000), x.denominator << 3000)


def real(x):
    """A fraction as an mpmath number, at the precision in use."""
    return mpmath.mpf(x.numerator) / x.denominator


def inverted(A):
    """The inverse of a positive definite matrix, or None if it is singular."""
    p = len(A)
    rows = [[*row, *(Fraction(i == j) for j in range(p))] for i, row in enumerate(A)]
    for j in range(p):
        if not rows[j][j]:
            return None
        pivot = [x / rows[j][j] for x in rows[j]]
        rows = [[x - row[j] * y for x, y in zip(row, pivot)] for row in rows]
        rows[j] = pivot
    return [row[p:] for row in rows]


class Fit:
    """Weighted least squares of y on the rows X, in fractions. C is None if X is singular."""

    def __init__(self, X, y, w=None):
        self.X, self.y, self.w = X, y, w or [Fraction(1)] * len(y)
        columns = list(zip(*X))
        self.C = inverted([[self.inner(a, b) for b in columns] for a in columns])
        if self.C is not None:
            xty = [self.inner(a, y) for a in columns]
            self.beta = [sum(map(mul, row, xty)) for row in self.C]
            self.fitted = [self.at(x) for x in X]
            self.e = [a - b for a, b in zip(y, self.fitted)]
            self.rss = self.inner(self.e, self.e)
            self.df = len(y) - len(columns)

    def inner(self, u, v):
        return sum(map(mul, self.w, map(mul, u, v)))

    def at(self, x):
        return sum(map(mul, x, self.beta))

    def form(self, x):
        """xᵀCx."""
        return sum(a * c * b for a, row in zip(x, self.C) for b, c in zip(x, row))

    def without_row(self, i):
        return Fit(*(values[:i] + values[i + 1 :] for values in (self.X, self.y, self.w)))

    def on(self, places):
        return Fit([[row[j] for j in places] for row in self.X], self.y, self.w)
