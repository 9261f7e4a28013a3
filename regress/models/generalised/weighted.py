"""The least squares inside each step. The weights are cut to integers, so they are those of `lm`,
and badly scaled columns do no harm. The first steps do without that, if floats are enough.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from operator import add, mul, sub
from typing import Any

from regress.algebra.blocks import BlockMatrix, gather
from regress.algebra.factorisation import Factorisation
from regress.algebra.gram import Gram
from regress.mathematics.collinearity import gross_length
from regress.models.generalised.groups import Groups
from regress.numbers.bounded import ZERO, Bounded, bounded
from regress.numbers.bounded_column import BoundedColumn
from regress.numbers.column import Column
from regress.numbers.elementary import Real
from regress.numbers.precision import TooFewDigits, current
from regress.numbers.products import sumprod

FLOAT_DIGITS = 17
MOST_MAGNIFIED = 10**8
"""If XᵀWX magnifies an error by more, floats would leave a step under half of its digits."""
NOISE = 10**4
"""A term of η below so many units of its last place is left out, so that equal η stay equal."""
MOST_PLACES = 10**6
"""The scale of the weights is written out as a fraction. A longer one would take hours."""


class Weighted(Factorisation):
    """The factors of XᵀWX, for weights that have a relative `doubt`. No column is redundant."""

    def __init__(self, gram: Gram, columns: Iterable[int], doubt: Decimal) -> None:
        self.weight_doubt = doubt
        super().__init__(gram, columns, doubt)
        if self.aliased:
            raise TooFewDigits
        self.magnification = self.doubt / self.slack
        """κ: how many times larger a relative error in XᵀWX can become."""

    def on(self, columns: Iterable[int]) -> Weighted:
        return Weighted(self.gram, columns, self.weight_doubt)

    def _is_nothing(self, leftover: Decimal, gross: Decimal) -> bool:
        return leftover <= 0

    def solution(self, b: Sequence[Decimal]) -> dict[int, Bounded]:
        """The β with XᵀWX β = b."""
        beta, _ = self.run.fit([b[j] for j in self.kept], ZERO)
        error = 4 * self.doubt * gross_length(beta, self.lengths)
        return {j: Bounded(x, error / size) for j, x, size in zip(self.kept, beta, self.lengths)}


class Inexact(Gram):
    """Cross products with rounded weights, whose remainders would prove nothing."""

    def _remainders(self) -> None:
        return None


def decimals(x: Column) -> list[Decimal]:
    """A column, to the digits in use."""
    unit = bounded(x.unit).value
    return [n * unit for n in x.integers]


def without_noise(value: Decimal, noise: Decimal) -> Decimal:
    """A value, or 0 if it may be no more than rounding."""
    return value if abs(value) > noise else ZERO


def information(X: BlockMatrix, w: Sequence[Real], digits: int) -> tuple[Gram, Real, Decimal]:
    """XᵀWX for weights that are cut short; their scale; and the doubt that cutting adds."""
    least = max(Decimal(min(w)), Decimal(max(w)).scaleb(-digits))
    if abs(places := digits - least.adjusted()) > MOST_PLACES:
        raise TooFewDigits
    scale = 10.0**places if isinstance(w[0], float) else Decimal(1).scaleb(places)
    gram = X.cross_products(Column([int(x * scale) for x in w]))
    if not all(lengths := [row[j] for j, row in enumerate(gram.sums)]):
        raise TooFewDigits
    cut = max((Decimal(X.n * s * s) / x for s, x in zip(X.sizes, lengths)), default=ZERO)
    return Inexact(gram.sums, X.units, Fraction(10) ** -places, gram.apart), scale, cut


def products(X: BlockMatrix, v: Sequence[Real]) -> list[Decimal]:
    """Xᵀv."""
    sums = [0] * len(X.units)
    for rows, columns in X.blocks:
        part = gather(v, rows)
        for j, x in columns.items():
            sums[j] += sumprod(x, part)
    return [Decimal(s) * bounded(unit).value for s, unit in zip(sums, X.units)]


def on_floats(X: BlockMatrix, w: list[Real]) -> Weighted:
    """The factors of what floats make of XᵀWX, if that leaves a step half of its digits."""
    sums: list[Any] = [list(map(Decimal, row)) for row in X.cross_products(Column(w)).sums]
    factors = Weighted(Inexact(sums, X.units, 1, X.apart), range(len(sums)), ZERO)
    if not factors.magnification <= MOST_MAGNIFIED:
        raise TooFewDigits
    return factors


def curvature(X: BlockMatrix, w: list[Real]) -> tuple[Weighted, Decimal]:
    """The factors of some H, and the share by which δᵀHδ may differ from δᵀXᵀWXδ.

    A sum of n products of floats is off by under n + 6 epsilons of the sum of their sizes.
    """
    if not current().again and min(rough := list(map(float, w))) > sys.float_info.min:
        with suppress(ArithmeticError):
            factors = on_floats(X, rough)
            return factors, (X.n + 6) * Decimal(sys.float_info.epsilon) * factors.magnification
    gram, _, cut = information(X, w, FLOAT_DIGITS if type(w[0]) is float else current().digits)
    factors = Weighted(gram, range(len(X.columns)), ZERO)
    return factors, cut * factors.magnification


def largest_error(X: BlockMatrix, factors: Weighted) -> Decimal:
    """R, a bound on the standard error of every η."""
    return sum((size * factors.roots[j] for j, size in enumerate(sizes(X))), ZERO)


def line(groups: Groups, beta: Sequence[Decimal], digits: int) -> BoundedColumn:
    """Xβ + offset, exactly, for a β whose every term is cut short by less than the `error`.

    Each term keeps so many decimal places, or fewer if another is large.
    """
    X, offset, least = groups.X, groups.offset, Decimal(1).scaleb(-digits)
    fitted = X.times({j: Bounded(beta[j], least / size) for j, size in enumerate(sizes(X))})
    return BoundedColumn(fitted.column + offset, fitted.error, None) if offset else fitted


def sizes(X: BlockMatrix) -> list[Decimal]:
    """A bound on the entries of each column."""
    return [size * bounded(unit).value for size, unit in zip(X.sizes, X.units)]


class WeightedFit:
    """The `fit` that the steps call, on decimals. It remembers its last call."""

    convert = staticmethod(decimals)

    def __init__(self, groups: Groups) -> None:
        self.groups, self.digits, self.sizes = groups, current().digits, sizes(groups.X)

    def __call__(self, w: list[Real], wz: list[Real]) -> list[Real]:
        X, offset, *_ = self.groups
        gram, scale, cut = information(X, w, self.digits)
        if offset is not None:
            wz = [v - w_i * o for v, w_i, o in zip(wz, w, self.convert(offset))]
        b = [s * bounded(gram.factor).value for s in products(X, [int(v * scale) for v in wz])]
        self.factors = Weighted(gram, range(len(X.columns)), ZERO if type(scale) is float else cut)
        self.beta = beta = self.factors.solution(b)
        least = Decimal(1).scaleb(-self.digits)  # η keeps these digits, however wide β's bound is
        faint = [NOISE * least / size for size in self.sizes]
        plain = [without_noise(beta[j].value, min(beta[j].error, x)) for j, x in enumerate(faint)]
        fitted = line(self.groups, plain, self.digits)
        self.eta_error = fitted.error + 2 * sum(b.error * self.sizes[j] for j, b in beta.items())
        self.wz, self.scale = wz, scale
        return self.convert(fitted.column)


class RoughFit(WeightedFit):
    """The same on floats. It fits what the last η left over, so that only the change is rounded."""

    convert = staticmethod(Column.floats)  # type: ignore[assignment]

    def __init__(self, groups: Groups, start: list[Real]) -> None:
        """`start` is Xβ + offset, for any β."""
        super().__init__(groups)
        self.digits, self.eta, self.are_floats_enough = FLOAT_DIGITS, start, True

    def __call__(self, w: list[Real], wz: list[Real]) -> list[Real]:
        if self.are_floats_enough:
            with suppress(ArithmeticError):
                return self._on_floats(w, wz)
        self.are_floats_enough = False
        return super().__call__(w, wz)

    def _on_floats(self, w: list[Real], wz: list[Real]) -> list[Real]:
        X, eta = self.groups.X, self.eta
        change = on_floats(X, w).solution(products(X, list(map(sub, wz, map(mul, w, eta)))))
        b: Any = {j: float(x.value * bounded(X.units[j]).value) for j, x in change.items()}
        if not math.isfinite(sum(moves := X.combination(b))):
            raise OverflowError
        self.eta = list(map(add, eta, moves))
        return self.eta
