"""`bs` and `ns` in a formula. The formulas are in `mathematics/splines.py`.

A model keeps each column's exact polynomial on each stretch, so new data go through the same ones.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from regress.algebra.vector import Vector
from regress.errors import RegressError, warn
from regress.formula.bases import Polynomial, guarded
from regress.formula.deparse import deparse
from regress.formula.syntax import Node
from regress.formula.values import Value, Values
from regress.mathematics.design import polynomial
from regress.mathematics.matrices import dot, linear_combination
from regress.mathematics.quantiles import sorted_quantile
from regress.mathematics.splines import b_splines, derivative, natural_mixtures, tangent
from regress.numbers.column import WHOLE, Column, in_one_unit
from regress.numbers.exact import Number, to_float, to_fraction
from regress.numbers.precision import precision
from regress.numbers.shortening import KEPT_DIGITS, coarser, kept_bits

CUBIC = 3
MAX_DEGREE, MAX_KNOTS = 10, 200
"""Far more than a curve needs. Exact coefficients lengthen as the square of the degree."""
MAX_BITS = 50_000
"""The same limit for data that span hundreds of orders of magnitude."""
NUDGE = Fraction(1, 8)
"""As in R, a quantile on the boundary moves this share of the way to the next knot."""

Options = Mapping[str, Sequence[Number | str]]
Piece = list[list[Fraction]]
"""The polynomial of each column, on one stretch."""


class Spline(NamedTuple):
    """Columns that are pieces[0] below the first break, and pieces[k] from the kth on."""

    breaks: list[Fraction]
    pieces: list[Piece]
    degree: int

    def at(self, x: Column) -> list[Column]:
        """Their values."""
        breaks, rows = [ceil(t / x.unit) for t in self.breaks], defaultdict(list)
        for row, integer in enumerate(x.integers):
            rows[bisect_right(breaks, integer)].append(row)
        parts = {k: Column(x.take(rows[k]).integers) for k in rows}
        kept = kept_bits(x, self.degree)
        columns, places = [], guarded(kept, x, self.degree)
        for pieces in zip(*self.pieces):
            used = [k for k in rows if any(pieces[k])]
            own = [Polynomial(pieces[k], WHOLE).for_integers(x.unit) for k in used]
            (exact, shared), integers, unit = in_one_unit(own), [0] * len(x), WHOLE
            for k, whole in zip(used, exact):
                c = coarser(Column(list(whole), shared), places)
                values = coarser(polynomial(list(c.integers), parts[k]) * c.unit, kept)
                unit = values.unit  # the same for every piece
                for row, integer in zip(rows[k], values.integers):
                    integers[row] = integer
            columns.append(Column(integers, unit))
        return columns


def spline(
    scope: Values, call: Node, x: Vector, present: Callable[[], Column], options: Options
) -> Value:
    """The columns of bs(x) or ns(x). `present` gives the values of x that are not missing."""

    def from_data() -> Spline:
        try:
            return _fitted(call, present(), options)
        except RegressError as error:
            raise RegressError(f"in {deparse(call)}, {error}") from None

    fitted = scope.learn(call, from_data)
    if call.value == "bs":
        _warn_if_beyond(scope, call, x, fitted.breaks[0], fitted.breaks[-1])
    columns = [Vector.of_column(column, x.gaps) for column in fitted.at(x.column)]
    return {str(j): c for j, c in enumerate(columns, start=1)} if columns[1:] else columns[0]


def _warn_if_beyond(scope: Values, call: Node, x: Vector, low: Fraction, high: Fraction) -> None:
    first, last = ceil(low / x.column.unit), high // x.column.unit
    beyond = {row for row, n in enumerate(x.column.integers) if not first <= n <= last}
    if rows := beyond - x.gaps.keys():
        warn(
            f"{scope.row_name(min(rows))} is {x.floats[min(rows)]!r}, beyond the boundary knots "
            f"{to_float(low)!r} and {to_float(high)!r} of {deparse(call)}. "
            "The curve runs on as a polynomial there, and can swing far"
        )


def _fitted(call: Node, x: Column, options: Options) -> Spline:
    natural = call.value == "ns"
    degree = _whole(options, "degree", range(1, MAX_DEGREE + 1), CUBIC)
    intercept = _whole(options, "intercept", range(2), 0)
    least = intercept + (1 if natural else degree)
    df = _whole(options, "df", range(1, least + MAX_KNOTS + 1), least)
    low, high = _boundary(x, options)
    knots = _numbers(options, "knots") or _quantiles(call, x, df - least, low, high)
    if len(knots) > MAX_KNOTS:
        raise RegressError(f"there are {len(knots):,} knots, past the limit of {MAX_KNOTS}")
    if outside := [to_float(knot) for knot in knots if not low < knot < high]:
        raise RegressError(
            f"the knot {outside[0]!r} is not inside the boundary, "
            f"which is from {to_float(low)!r} to {to_float(high)!r}"
        )
    if degree**2 * Column.of([low, *knots, high]).bits() > MAX_BITS:
        raise RegressError(f"the pieces need more than the limit of {MAX_BITS:,} bits")
    if "df" in options and df != least + len(knots):
        warn(f"{deparse(call)} cannot have df = {df}; it has {least + len(knots)} columns")
    t = [low] * (degree + 1) + knots + [high] * (degree + 1)
    stretches = [k for k in range(len(t) - 1) if t[k] < t[k + 1]]
    pieces = [b_splines(t, degree, k)[1 - intercept :] for k in stretches]
    pieces = _natural(pieces, low, high) if natural else [pieces[0], *pieces, pieces[-1]]
    return Spline(sorted(set(t)), pieces, degree)


def _natural(pieces: list[Piece], low: Fraction, high: Fraction) -> list[Piece]:
    """Mixtures of B-splines, and their tangents beyond the boundary.

    The shares hold square roots, and are rounded. The first and the last are then put right, so
    that the second derivatives at the ends are exactly zero.
    """
    ends = (pieces[0], low), (pieces[-1], high)
    left, right = ([polynomial(derivative(derivative(c)), at) for c in B] for B, at in ends)
    digits = precision(KEPT_DIGITS, again=False)
    bends = [[digits.context.divide(*b.as_integer_ratio()) for b in end] for end in (left, right)]
    mixtures = [list(map(Fraction, q)) for q in digits.run(lambda: natural_mixtures(*bends))]
    for q in mixtures:
        q[0] -= dot(q, left) / left[0]
        q[-1] -= dot(q, right) / right[-1]
    mixed = [[_mixed(piece, q) for q in mixtures] for piece in pieces]
    return [[tangent(c, low) for c in mixed[0]], *mixed, [tangent(c, high) for c in mixed[-1]]]


def _mixed(piece: Piece, shares: Sequence[Fraction]) -> list[Fraction]:
    used = [j for j, c in enumerate(piece) if c and shares[j]]
    return linear_combination([piece[j] for j in used], [shares[j] for j in used])


def _boundary(x: Column, options: Options) -> list[Fraction]:
    ends = _numbers(options, "Boundary_knots")
    if ends and not (len(ends) == 2 and ends[0] < ends[1]):
        raise RegressError("Boundary.knots must be two different numbers, such as c(0, 10)")
    if not ends and min(x.integers) == max(x.integers):
        raise RegressError(f"every value is {to_float(x[0])!r}, so there is no curve to fit")
    return ends or [min(x.integers) * x.unit, max(x.integers) * x.unit]


def _quantiles(call: Node, x: Column, count: int, low: Fraction, high: Fraction) -> list[Fraction]:
    """Knots that share out the values within the boundary equally."""
    if count <= 0:
        return []
    first, last = ceil(low / x.unit), high // x.unit
    if not (inside := sorted(n for n in x.integers if first <= n <= last)):
        raise RegressError("no value lies within Boundary.knots")
    shares = (Fraction(k, count + 1) for k in range(1, count + 1))
    knots: list[Fraction] = [sorted_quantile(inside, share) * x.unit for share in shares]
    if low in knots or high in knots:
        if set(knots) in ({low}, {high}):
            raise RegressError(
                f"so many values are {to_float(knots[0])!r} that every knot would be there, "
                "on the boundary; give knots in place of df"
            )
        warn(f"in {deparse(call)}, knots that fell on the boundary were moved inside it")
        for end, nearest in ((low, min), (high, max)):
            moved = end + NUDGE * (nearest(set(knots) - {end}) - end)
            knots = [moved if knot == end else knot for knot in knots]
    return knots


def _numbers(options: Options, name: str) -> list[Fraction]:
    """An option's numbers, in increasing order."""
    numbers = []
    for value in options.get(name, ()):
        if isinstance(value, str):
            raise RegressError(f"{name.replace('_', '.')} cannot be the text {value!r}")
        numbers.append(to_fraction(value))
    return sorted(numbers)


def _whole(options: Options, name: str, allowed: range, default: int) -> int:
    value, *more = _numbers(options, name) or [Fraction(default)]
    if more or value not in allowed:
        numbers = f"a whole number from 1 to the limit of {allowed[-1]}"
        raise RegressError(f"{name} must be {numbers if allowed[0] else 'TRUE or FALSE'}")
    return int(value)
