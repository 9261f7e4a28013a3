"""Columns that are polynomials in one x, as those of `poly` are. A fit never writes them out.

Their integers are hundreds of digits long, and k of them have k² / 2 products in each row. But

    Σᵢ P(xᵢ) Q(xᵢ) = Σₐ Σᵦ Pₐ Qᵦ Σᵢ xᵢᵃ⁺ᵇ

so all those sums follow, exactly, from the 2k + 1 sums of the powers of x. Likewise a combination
of such columns is one polynomial. Whatever else reads a column finds a plain sequence of integers.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from operator import mul
from typing import Any

from regress.mathematics.design import polynomial
from regress.mathematics.matrices import dot, linear_combination
from regress.numbers.column import Column

Integers = Sequence[int]
Square = list[list[int]]

STRETCH = 1024
"""So many rows at a time stay in the processor's cache, however long their powers are."""
FEW_ROWS = 40
"""On no more rows than these, multiplying the columns is quicker than their coefficients."""


class Curve(Sequence[int]):
    """The integers zᵢ (c₀ + c₁xᵢ + c₂xᵢ² + …). Outside an interaction, z is all ones.

    >>> list(Curve([1, 0, 2], x=[3, 4], z=[1, -1]))
    [19, -33]
    """

    def __init__(self, c: Integers, x: Integers, z: Integers) -> None:
        self.c, self.x, self.z = c, x, z

    @cached_property
    def written(self) -> list[int]:
        """Its value in each row."""
        values: list[int] = []
        for x, z in zip(_stretches(self.x), _stretches(self.z)):
            values += (polynomial(list(self.c), Column(x)) * Column(z)).integers
        return values

    def take(self, rows: Iterable[int]) -> Curve:
        """The same curve on the rows at these positions."""
        rows = list(rows)
        return Curve(self.c, [self.x[i] for i in rows], [self.z[i] for i in rows])

    def __len__(self) -> int:
        return len(self.x)

    def __getitem__(self, i: Any) -> Any:
        return self.written[i]

    def __iter__(self) -> Iterator[int]:
        return iter(self.written)


class CurveColumn(Column):
    """A column that stays a curve when its rows are chosen, or multiplied by another's."""

    integers: Curve

    def take(self, rows: Iterable[int]) -> Column:
        return CurveColumn(self.integers.take(rows), self.unit)

    def bits(self) -> int:
        """Enough to write the column down, though it may need fewer."""
        c, x, z = self.integers.c, self.integers.x, self.integers.z
        largest = polynomial(list(map(abs, c)), _largest(x)) * _largest(z)
        return Column([largest], self.unit).bits()

    def __mul__(self, other: Column | Fraction | int) -> Column:
        if not isinstance(other, Column):
            return super().__mul__(other)
        c, x, z = self.integers.c, self.integers.x, self.integers.z
        return CurveColumn(Curve(c, x, list(map(mul, z, other.integers))), self.unit * other.unit)

    __rmul__ = __mul__


def power_sums(x: Integers, count: int, *factors: Integers) -> list[int]:
    """Σ v, Σ vx, Σ vx², …, where v is the product of the factors.

    >>> power_sums([1, 2, 3], 3), power_sums([1, 2, 3], 2, [0, 1, 1])
    ([3, 6, 14], [2, 5])
    """
    sums = [0] * count
    for part, *others in zip(*map(_stretches, (x, *factors))):
        v = [1] * len(part)
        for other in others:
            v = list(map(mul, v, other))
        for m in range(count):
            v = list(map(mul, v, part)) if m else v
            sums[m] += sum(v)
    return sums


def by_power_sums(
    columns: Sequence[Integers],
    weights: Integers | None,
    of_plain: Callable[[Sequence[Integers], Integers | None], Square],
) -> Square:
    """XᵀX or XᵀWX. `of_plain` gives that of the columns that are no curves.

    The curves that share an x and a z are a family. One family at a time is multiplied by all the
    columns that are left. Any that is no curve in the same x counts as one: the constant 1, with
    the column itself for its z.
    """
    families = _families(left := dict(enumerate(columns)))
    is_rounded = weights and type(weights[0]) is float  # in floats, the powers would cancel
    if not families or is_rounded:
        return of_plain(columns, weights)
    G, w = [[0] * len(columns) for _ in columns], [] if weights is None else [weights]
    for x, z, own in families:
        terms = max(map(len, own.values()))
        in_x = {
            k: y if isinstance(y, Curve) and y.x == x else Curve([1], x, y) for k, y in left.items()
        }
        for _, their_z, theirs in _families(in_x):
            sums = power_sums(x, terms + max(map(len, theirs.values())) - 1, *w, z, their_z)
            for k, Q in theirs.items():
                with_powers = [dot(Q, sums[a:]) for a in range(terms)]
                for j, P in own.items():
                    G[j][k] = G[k][j] = dot(P, with_powers)
        left = {k: y for k, y in left.items() if k not in own}
    for j, row in zip(left, of_plain(list(left.values()), weights) if left else ()):
        for k, product in zip(left, row):
            G[j][k] = product
    return G


def added_up(columns: Sequence[Integers], multiples: Integers) -> list[tuple[Integers, int]]:
    """The terms of a combination that are not zero, with each family of curves as one."""
    used = {j: y for j, y in enumerate(columns) if multiples[j]}
    terms: list[tuple[Integers, int]] = []
    for x, z, own in _families({j: y for j, y in used.items() if type(multiples[j]) is int}):
        length = max(map(len, own.values()))
        padded = [P + [0] * (length - len(P)) for P in own.values()]
        terms.append((Curve(linear_combination(padded, [multiples[j] for j in own]), x, z), 1))
        used = {j: y for j, y in used.items() if j not in own}
    return [(y, multiples[j]) for j, y in used.items()] + terms


def _families(columns: Mapping[int, Integers]) -> list[tuple[Integers, Integers, dict[int, Any]]]:
    """The curves that share an x and a z: those two, and each one's coefficients by its place."""
    families: list[tuple[Integers, Integers, dict[int, Any]]] = []
    for j, curve in columns.items():
        if isinstance(curve, Curve):
            same = (own for x, z, own in families if (z, x) == (curve.z, curve.x))
            if (own := next(same, None)) is None:
                families.append((curve.x, curve.z, own := {}))
            own[j] = list(curve.c)
    return families


def _stretches(x: Integers) -> Iterator[Integers]:
    return (x[start : start + STRETCH] for start in range(0, len(x), STRETCH))


def _largest(x: Integers) -> int:
    return max(max(x, default=0), -min(x, default=0))
