"""`mathematics/box_cox.py` at work on a fit: the RSS at any λ, and its slope, with their bounds.

Let T be the largest |t|, and Z = T exp(|λ|T) √Σw, which no sum of the terms of z exceeds in length.
The series run on raw decimals. Then x · z is within η ‖x‖ Z, and z · z within 2η Z², where η adds
up the errors of t and the roundings of all the terms. Their slopes are within T times as much. From
there on the bounds are those of `algebra/factorisation.py`, with a larger slack.
"""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from regress.errors import RegressError
from regress.mathematics.box_cox import product_series, rss_slope, square_series
from regress.mathematics.collinearity import gross_length
from regress.mathematics.design import polynomial
from regress.mathematics.splines import derivative
from regress.models.solution import Solution
from regress.numbers.bounded import Bounded, bounded
from regress.numbers.column import Column
from regress.numbers.elementary import exp, sqrt
from regress.numbers.fixed_point import ERROR, fixed_point
from regress.numbers.precision import TooFewDigits, current
from regress.numbers.products import sumprod

MOST_REACH = 100
"""The limit of |λ|T. There, y^λ spans over 40 orders of magnitude."""


class _Fitted(NamedTuple):
    """The fit of z at one λ, on raw decimals, and what its bounds are made of."""

    series: list[list[Decimal]]
    beta: list[Decimal]
    rss: Decimal
    eta: Decimal
    Z: Decimal
    gross: Decimal
    slack: Decimal


class Powers:
    """The fits of the powers of a positive y, to the precision in use."""

    def __init__(self, fit: Solution, y: Column) -> None:
        self.fit, fixed = fit, fixed_point(current().digits * 10 // 3)
        logs = {n: fixed.ln(n) for n in set(y.take(fit.observed).integers)}
        centre = sum(logs[y.integers[i]] for i in fit.observed) // fit.n
        largest = max(abs(log - centre) for log in logs.values())
        if largest**2 < fixed.one:  # y varies only in the later half of the digits
            raise TooFewDigits
        self.T, self.bits = Decimal(largest) / fixed.one, fixed.bits
        self.error = Decimal(8 * ERROR) / min(largest, fixed.one) + 8 * current().unit
        """What each further power of t adds to η."""
        shares = {n: (log - centre << fixed.bits) // largest for n, log in logs.items()}
        w = fit.weights or Column([1] * len(y))
        rows = [block.rows or range(len(y)) for block in fit.matrix.blocks]
        self.t = [[shares.get(y.integers[i], 0) for i in part] for part in rows]
        """t/T in fixed point, block by block."""
        self.power = [[w.integers[i] << fixed.bits for i in part] for part in rows]
        """w (t/T)ᵏ likewise, for the next k."""
        units = {j: fit.matrix.units[j] for j in fit.factorisation.kept} | {-1: Fraction(1)}
        self.units = {j: bounded(unit * w.unit / fixed.one).value for j, unit in units.items()}
        self.moments: dict[int, list[Decimal]] = {j: [] for j in units}
        """Σ w x tᵏ for each kept column x, and last Σ w tᵏ."""
        self.series: list[list[Decimal]] = []

    def _add_moment(self) -> None:
        sums, bits = dict.fromkeys(self.moments, 0), self.bits
        for block, t, power in zip(self.fit.matrix.blocks, self.t, self.power):
            sums[-1] += sum(power)
            for j in sums.keys() & block.columns.parts.keys():
                sums[j] += sumprod(block.columns[j], power)
            power[:] = [a * b >> bits for a, b in zip(power, t)]
        scale = self.T ** len(self.moments[-1])
        for j, moments in self.moments.items():
            moments.append(sums[j] * self.units[j] * scale)

    def _series(self, reach: Decimal) -> list[list[Decimal]]:
        """The polynomials of Xᵀz and of z · z, so long that the rest is less than a rounding."""
        terms, size = 4, Decimal(1)  # the slope of z · z starts at the fourth moment
        while size > current().unit:
            terms, size = terms + 1, size * 2 * reach / (terms - 3)
        if terms > len(self.moments[-1]):
            while terms > len(self.moments[-1]):
                self._add_moment()
            *products, sums = self.moments.values()
            self.series = [*map(product_series, products), square_series(sums)]
        return [c[:terms] for c in self.series]

    def _fitted(self, power: Decimal) -> _Fitted:
        if (reach := abs(power) * self.T) > MOST_REACH:
            raise RegressError(
                f"λ = {float(power):.3g} is past the limit of ±{float(MOST_REACH / self.T):.3g} "
                "for this response, where its powers span over 40 orders of magnitude"
            )
        series, factorisation = self._series(reach), self.fit.factorisation
        *xtz, ztz = (polynomial(c, power) for c in series)
        beta, rss = factorisation.run.fit(xtz, ztz)
        eta = (len(series[0]) + 2) * self.error
        Z = self.T * exp(reach) * sqrt(self.moments[-1][0])
        gross = gross_length([*beta, 1], [*factorisation.lengths, Z])
        return _Fitted(series, beta, rss, eta, Z, gross, factorisation.slack + 2 * eta)

    def rss(self, power: Decimal) -> Bounded:
        """The RSS at this λ."""
        z = self._fitted(power)
        return Bounded(z.rss, 2 * z.slack * z.gross**2)

    def slope(self, power: Decimal) -> Bounded:
        """How fast the RSS changes there."""
        z, factorisation = self._fitted(power), self.fit.factorisation
        error = 2 * z.gross * factorisation.doubt * z.slack / factorisation.slack
        *xtz_slopes, ztz_slope = (
            Bounded(polynomial(derivative(c), power), 2 * z.eta * self.T * z.Z * length)
            for c, length in zip(z.series, [*factorisation.lengths, z.Z])
        )
        beta = [Bounded(b, error / length) for b, length in zip(z.beta, factorisation.lengths)]
        return rss_slope(beta, xtz_slopes, ztz_slope)  # type: ignore[no-any-return]
