"""Solving the normal equations XᵀXβ = Xᵀy, one column at a time.

Take the columns of X from left to right, and regress each on those before it. What a column x
has left over, r, is perpendicular to all of them: it is what is new in x. Then regress y on them
all in the same way. Its coefficients are β, and its ‖r‖² is the residual sum of squares.

None of this needs the rows again, only the cross products. It amounts to the factorisation

    XᵀX = L D Lᵀ

in which D holds each ‖rₖ‖², and row j of the triangle L holds the shares of r₀, r₁, … in column j.
Solving with a triangle is easy: each equation has just one unknown more than the last.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from decimal import Decimal
from operator import truediv
from typing import NamedTuple

from regress.algebra.column import dot
from regress.elementary import sqrt
from regress.precision import ONE, ZERO, settled

ALIAS_TOLERANCE = Decimal("1e-14")
"""A column is redundant when a change in the data's 15th digit could leave nothing over."""

Rows = Sequence[Sequence[Decimal]]


def solve_lower(L: Rows, b: Iterable[Decimal]) -> list[Decimal]:
    """The u with Lu = b, where L is lower triangular with ones on its diagonal.

        uⱼ = bⱼ − Σₖ﹤ⱼ Lⱼₖ uₖ

    Each row of L is given only as far as the diagonal, so the first is empty.

    >>> solve_lower([[], [2], [1, 3]], [1, 5, 14])
    [1, 3, 4]
    """
    u: list[Decimal] = []
    for row, b_j in zip(L, b):
        u.append(b_j - dot(row, u))
    return u


def solve_upper(U: Rows, b: Sequence[Decimal]) -> list[Decimal]:
    """The c with Uc = b, where U is upper triangular with ones on its diagonal.

        cⱼ = bⱼ − Σₖ﹥ⱼ Uⱼₖ cₖ

    Each row of U is given only after the diagonal, so the last is empty.

    >>> solve_upper([[2, 1], [3], []], [11, 15, 4])
    [1, 3, 4]
    """
    c: list[Decimal] = []
    for row, b_j in zip(reversed(U), reversed(b)):
        c.insert(0, b_j - dot(row, c))
    return c


def leftover(xx: Decimal, c: Sequence[Decimal], b: Sequence[Decimal]) -> Decimal:
    """‖r‖² for r = x − Xc, where xx = x · x, b = Xᵀx, and c solves the normal equations.

        ‖r‖² = x · x − c · b

    r is perpendicular to Xc, so r · r = r · x = x · x − Xc · x. For y, this is RSS = yᵀy − βᵀXᵀy.

    >>> leftover(xx=46, c=[0, 1.5], b=[12, 30])
    1.0
    """
    return xx - dot(c, b)


class Regression(NamedTuple):
    """One column x, regressed on earlier ones: x = Σ cₖ xₖ + r = Σ sharesₖ rₖ + r."""

    c: list[Decimal]
    shares: list[Decimal]
    leftover: Decimal
    """‖r‖²."""
    norm: Decimal
    """‖x‖."""
    reach: Decimal
    """‖x‖ + Σ |cₖ| ‖xₖ‖: the size of all that cancelled to leave r."""

    def is_exact(self, tolerance: Decimal = ALIAS_TOLERANCE) -> bool:
        """Whether x is a combination of the earlier columns, as far as the data can tell.

        The test is ‖r‖ ≤ tolerance × reach. It catches `duration = end - start` worked out in
        floats, yet keeps timestamps and powers of years. No limit on ‖r‖/‖x‖ can do both.
        """
        return self.leftover <= (tolerance * self.reach) ** 2


class Elimination:
    """The columns of a matrix of cross products, each regressed on those kept before it.

    >>> G = [[Decimal(s) for s in row] for row in ([4, 8, 12], [8, 20, 30], [12, 30, 46])]
    >>> y_on_x = Elimination(G, [0, 1]).regress(2)
    >>> list(map(float, y_on_x.c)), float(y_on_x.leftover)
    ([0.0, 1.5], 1.0)
    """

    def __init__(
        self, G: Rows, columns: Iterable[int], tolerance: Decimal = ALIAS_TOLERANCE
    ) -> None:
        self.G = G
        self.tolerance = tolerance
        self.kept: dict[int, Regression] = {}
        self.aliased: dict[int, Regression] = {}
        self.norms: list[Decimal] = []
        self.L: list[list[Decimal]] = []
        self.U: list[list[Decimal]] = []  # Lᵀ
        self.D: list[Decimal] = []
        for j in columns:
            self._take(j)

    def solved(self, b: Sequence[Decimal]) -> tuple[list[Decimal], list[Decimal]]:
        """The u with Lu = b, and the c with LDLᵀc = b. If b is Xᵀx, then uₖ = rₖ · x."""
        u = solve_lower(self.L, b)
        return u, solve_upper(self.U, list(map(truediv, u, self.D)))

    def regress(self, j: int) -> Regression:
        """Column j, called x, regressed on the columns X kept so far: the c with XᵀXc = Xᵀx."""
        xx, b = self.G[j][j], list(map(self.G[j].__getitem__, self.kept))
        u, c = self.solved(b)
        shares, norm = list(map(truediv, u, self.D)), sqrt(xx)
        return Regression(c, shares, leftover(xx, c, b), norm, norm + dot(map(abs, c), self.norms))

    def _take(self, j: int) -> None:
        x = self.regress(j)
        if x.is_exact(self.tolerance) or not settled(x.leftover, x.reach**2):
            self.aliased[j] = x
            return
        self.kept[j] = x
        self.norms.append(x.norm)
        self.D.append(x.leftover)
        self.L.append(x.shares)
        for row, share in zip(self.U, x.shares):
            row.append(share)
        self.U.append([])

    def extended(self, columns: Iterable[int]) -> Elimination:
        """This elimination, carried on through more columns."""
        longer = type(self)(self.G, [], self.tolerance)
        longer.kept, longer.aliased = dict(self.kept), dict(self.aliased)
        longer.norms, longer.L, longer.D = self.norms[:], self.L[:], self.D[:]
        longer.U = [row[:] for row in self.U]
        for j in columns:
            longer._take(j)
        return longer

    def inverse(self, diagonal_only: bool = False) -> list[list[Decimal]]:
        """(XᵀX)⁻¹ for the kept columns.

        Each leftover is a known combination of the columns, rₖ = Σⱼ Tⱼₖ xⱼ, with Tⱼₖ = −cⱼ and
        Tₖₖ = 1. The leftovers are perpendicular, so Tᵀ(XᵀX)T = D, and (XᵀX)⁻¹ = T D⁻¹ Tᵀ.
        """
        steps, p = list(self.kept.values()), len(self.kept)
        T = [[ONE, *(-later.c[j] for later in steps[j + 1 :])] for j in range(p)]  # from k = j on
        C = [[ZERO] * p for _ in range(p)]
        for j in range(p):
            scaled = [t / d for t, d in zip(T[j], self.D[j:])]
            for i in range(j if diagonal_only else 0, j + 1):
                C[i][j] = C[j][i] = dot(T[i][j - i :], scaled)
        return C
