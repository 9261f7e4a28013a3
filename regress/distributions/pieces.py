"""A short stretch of a tail of F, kept as a polynomial.

A long vector asks for the same tail at thousands of places. Where several of them fall close
together, one value of the tail and one of the density give a Taylor series for the rest
(`mathematics/strips.py`). The same series, solved for its variable, gives a quantile.

Floats and earlier calls only choose where the pieces lie. Each piece has its own bound, so a result
is the nearest float with a piece or without one.
"""

from collections.abc import Callable
from decimal import Decimal
from functools import cached_property
from math import exp, log, sqrt

from regress.mathematics.design import polynomial
from regress.numbers.bounded import Bounded
from regress.numbers.exact import Number
from regress.numbers.precision import Precision

VISITS = 8
"""A piece costs about as much as this many tails, so it is made when one more is asked for."""
MOST_CELLS = 4096
"""With 3 kB in a piece. One tail needs some hundreds."""
FLATTEST, STEEPEST = 16, 2**20
"""The flattest piece takes 17 terms. Beyond the steepest, hardly two places would share one."""
LARGEST = 1e30
"""Between this f and its reciprocal, the floats that place a piece stay well in their range."""
ROUNDING = Decimal("1e-34")
"""A thousand roundings at the fewest digits, which is more than a piece takes."""
NEWTON_STEPS = 4
"""A piece is so nearly straight that these fill a float."""

Law = tuple[Number, Number, bool]
"""The two degrees of freedom, and whether the tail is the upper one."""


class Piece:
    """The tail at f = centre + width · s, as tail + height · (c₀s + c₁s² + …), for |s| ≤ 1.

    The error of `height` moves that by at most itself times Σ|c|. As much again covers the terms
    that were left out: see `steepness`, and note that a tolerance is a hundredth of an error.
    """

    def __init__(
        self, centre: Decimal, width: Decimal, tail: Bounded, height: Bounded, c: list[Decimal]
    ) -> None:
        self.centre, self.width = centre, width
        self.series = [tail.value, *map(height.value.__mul__, c)]
        self.error = tail.error + tail.value * ROUNDING + 2 * height.error * sum(map(abs, c))

    def at(self, f: Decimal) -> Bounded | None:
        """The tail at f, if that is on the piece."""
        s = (f - self.centre) / self.width
        return Bounded(polynomial(self.series, s), self.error) if abs(s) <= 1 else None

    def solved(self, p: Bounded) -> Bounded | None:
        """The f at which the tail is p, if that is on the piece.

        Newton's method finds s in floats, and one more step doubles its digits. If the tail there
        may still miss p by `gap`, the true s is within gap / least_slope.
        """
        shape, slopes, least_slope = self._shape
        tail, first = self.series[:2]
        s = target = float((p.value - tail) / first)
        for _ in range(NEWTON_STEPS):
            if not abs(s) < 2:
                return None
            s -= (polynomial(shape, s) - target) / (slope := polynomial(slopes, s))
        root = +Decimal(s)
        root -= (polynomial(self.series, root) - p.value) / (first * Decimal(slope))
        gap = abs(polynomial(self.series, root) - p.value) + self.error + p.error
        if least_slope <= 0 or abs(root) + gap / least_slope > 1:
            return None
        return Bounded(self.centre + self.width * root, self.width * gap / least_slope)

    @cached_property
    def _shape(self) -> tuple[list[float], list[float], Decimal]:
        """The c and their slope's, in floats, and a size that the piece's slope is never below."""
        first, rest = self.series[1], self.series[2:]
        shape = [0.0, 1.0, *(float(c / first) for c in rest)]
        bend = sum(n * abs(c) for n, c in enumerate(rest, start=2))
        return shape, [n * c for n, c in enumerate(shape)][1:], abs(first) - bend


Maker = Callable[[float, float, Law], Piece]
"""Makes the piece of a law that has this centre, and reaches this share of it to either side."""
_cells: dict[tuple[Precision, Law, int, int], Piece | int] = {}


def steepness(f: float, law: Law) -> float | None:
    """An n such that a piece at f may reach f / n to either side. None if there is to be no piece.

    With z = 1 / (2/ν₁ + 2f/ν₂) and the reach r = 1/n, `f_strip_series` has

        |q₀| ≤ (|1 − f| z + 1) r < 0.6,    |q₁| ≤ (fz + 1) r² < 0.3,    p₁ + p₂ ≤ 2r + r² < 0.2

    So each of its terms is below 0.6 times the larger of the two before, and all that follow two
    which are below the tolerance add up to less than three times that.
    """
    df1, df2, _ = law
    if not (1 / LARGEST < f < LARGEST and df1 >= 1 <= df2):
        return None
    z = 1 / (2 / float(df1) + 2 * f / float(df2) + 1 / LARGEST**2)
    n = FLATTEST + 2 * abs(1 - f) * z + 2 * sqrt(f * z)
    return n if n < STEEPEST else None


def from_piece(f: Decimal, law: Law, now: Precision, make: Maker) -> Bounded | None:
    """The tail at f, if it has often been asked for near there, with the digits of `now`.

    The cells are 1/n wide in ln f, for a power of two n, and a piece reaches a little beyond its.
    """
    place = float(f)
    if now.again or not (n := steepness(place, law)):
        return None
    n = FLATTEST << int(n / FLATTEST - 1).bit_length()
    j = round(log(place) * n)
    piece = _cells.get(cell := (now, law, n, j), 0)
    if isinstance(piece, int):
        if len(_cells) >= MOST_CELLS:
            _cells.clear()
        if piece < VISITS:
            _cells[cell] = piece + 1
            return None
        piece = _cells[cell] = now.run(lambda: make(exp(j / n), 0.52 / n, law))
    return piece.at(f)
