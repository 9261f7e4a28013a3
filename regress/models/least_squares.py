"""Least squares: the β that makes the residual sum of squares, RSS = ‖y − Xβ‖², smallest.

Xβ is closest to y when what is left, y − Xβ, is perpendicular to every column of X:

    Xᵀ(y − Xβ) = 0,   that is,   XᵀXβ = Xᵀy

These are the normal equations. Forming XᵀX in floats throws away half the digits, so numerical
libraries avoid them. Here XᵀX is exact (`algebra.by_columns.cross_products`), and
`algebra.normal_equations` solves them as they stand. The same step gives RSS = yᵀy − βᵀXᵀy.
"""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any

from regress.algebra.column import Column
from regress.algebra.normal_equations import Elimination
from regress.elementary import sqrt
from regress.precision import ZERO, settled


def residuals(y: Column, fitted: Column) -> Column:
    """What the model leaves unexplained in each row: observed minus fitted.

        eᵢ = yᵢ − ŷᵢ

    >>> residuals(Column.of([2, 3, 7]), Column.of([1.5, 4, 6.5])).floats()
    [0.5, -1.0, 0.5]
    """
    return y - fitted


def residual_df(n: int, p: int) -> int:
    """The degrees of freedom left in n residuals after p coefficients have been fitted.

        df = n − p

    The residuals are perpendicular to each of the p columns of X, the intercept's included. So
    once n − p of them are known, the rest follow.

    >>> residual_df(n=32, p=2)
    30
    """
    return n - p


def residual_variance(rss: Decimal, n: int, p: int) -> Decimal:
    """σ²: the estimate of the variance of the noise about the true line.

        σ² = RSS / (n − p)

    The fit leans towards the noise, so the residuals are a little smaller than the noise is.
    Dividing by their degrees of freedom, and not by n, makes up for that exactly.

    >>> residual_variance(rss=Decimal(12), n=5, p=2)
    Decimal('4')
    """
    return rss / residual_df(n, p)


def residual_standard_error(rss: Decimal, n: int, p: int) -> Decimal:
    """σ: the typical distance of a point from the line, in the units of y.

        σ = √(RSS / (n − p))

    >>> float(residual_standard_error(rss=Decimal(12), n=5, p=2))
    2.0
    """
    return sqrt(residual_variance(rss, n, p))


class LeastSquares:
    """y regressed on the columns of an elimination. Its numbers are unrounded decimals.

    y is the last column of the cross products. Lists such as `beta` have an entry for each column
    that was kept; an aliased column has none.
    """

    def __init__(self, elimination: Elimination, n: int) -> None:
        self.elimination = elimination
        self.kept = list(elimination.kept)
        self.y = elimination.regress(-1)  # its c is β, and its leftover is RSS
        self.n, self.p = n, len(self.kept)
        self.df = residual_df(n, self.p)
        self.rss = settled(self.y.leftover, self.y.reach**2)
        self.remembered: dict[object, Any] = {}

    @cached_property
    def beta(self) -> list[Decimal]:
        """The coefficients."""
        return [
            settled(c, self.y.reach / norm) for c, norm in zip(self.y.c, self.elimination.norms)
        ]

    @cached_property
    def variance(self) -> Decimal:
        """σ²."""
        return residual_variance(self.rss, self.n, self.p)

    @cached_property
    def sigma(self) -> Decimal:
        """σ."""
        return residual_standard_error(self.rss, self.n, self.p)

    @cached_property
    def inverse(self) -> list[list[Decimal]]:
        """(XᵀX)⁻¹."""
        return self.elimination.inverse()

    @cached_property
    def inverse_diagonal(self) -> list[Decimal]:
        """The diagonal of (XᵀX)⁻¹, which is much less work than the whole."""
        return [row[j] for j, row in enumerate(self.elimination.inverse(diagonal_only=True))]

    def sequential_squares(self) -> list[Decimal]:
        """By how much each column lowers the RSS of the columns before it.

        What is new in column k is rₖ, and y has the share sₖ of it. That part of y has the sum of
        squares sₖ² ‖rₖ‖². The rₖ are perpendicular, so these parts and RSS add up to ‖y‖².
        """
        steps = zip(self.y.shares, self.elimination.kept.values())
        return [settled(s, self.y.reach * x.reach / x.leftover) ** 2 * x.leftover for s, x in steps]

    def on(self, columns: Sequence[int]) -> LeastSquares:
        """The fit of the same y to other columns."""
        return LeastSquares(type(self.elimination)(self.elimination.G, columns), self.n)

    def spread(self, values: Sequence[Decimal], aliased: Decimal = ZERO) -> list[Decimal]:
        """Values for the kept columns, put in their places among all the columns of X."""
        everywhere = [aliased] * (len(self.elimination.G) - 1)
        for j, value in zip(self.kept, values):
            everywhere[j] = value
        return everywhere

    def spread_square(
        self, C: Sequence[Sequence[Decimal]], aliased: Decimal = ZERO
    ) -> list[list[Decimal]]:
        """`spread` for the rows and the columns of a matrix."""
        rows = dict(zip(self.kept, C))
        return [self.spread(rows.get(j, ()), aliased) for j in range(len(self.elimination.G) - 1)]
