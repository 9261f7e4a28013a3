"""`mathematics/families.py` at work on rows, on decimals and on bounded numbers."""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from regress.mathematics.families import Family, Point, deviance, working_weight
from regress.models.generalised.ascent import (
    NEAR,
    ROUNDINGS,
    steepness,
)
from regress.models.generalised.probit import PROBIT, with_spare_digits
from regress.models.generalised.weighted import decimals
from regress.models.rows import Row
from regress.numbers.batch import Batch, Parting
from regress.numbers.bounded import ZERO, Bounded, bounded
from regress.numbers.by_row import exact_at
from regress.numbers.column import Column
from regress.numbers.elementary import Real, remembered, sqrt
from regress.numbers.precision import TooFewDigits, current

OUT_OF_RANGE = Decimal("1e20")
"""Beyond this η, its exponential is out of a decimal's range, so its last digits do not matter."""
FAR_TAIL, TAIL_ZEROS = 8, 16
"""Up to this η, no part of a probit's point has more zeros after its decimal point."""


def point_at(family: Family, eta: Bounded | Batch) -> Point:
    """The link, on a bounded number or a batch. The probit's series stop row by row."""
    if isinstance(eta, Bounded):
        return _point(family, eta.value, eta.error)  # type: ignore[no-any-return]
    if family is not PROBIT:
        return family.link(eta)
    if abs(eta) > FAR_TAIL:
        raise Parting
    etas, places = decimals(eta.column), current().digits + TAIL_ZEROS
    size = max(map(abs, etas))
    doubt = _link_doubt(size, size * (eta.doubt + 2 * current().unit)) + current().unit
    known = with_spare_digits(family, lambda: {x: family.link(x) for x in set(etas)})
    columns = ([int(x.scaleb(places)) for x in part] for part in zip(*map(known.__getitem__, etas)))
    mu, rest, slope = (Batch(Column(x, Fraction(1, 10**places)), doubt) for x in columns)
    return mu, rest, slope


def _link_doubt(eta: Decimal, error: Decimal) -> Decimal:
    """The relative error of a point, from its own roundings and from an error in η."""
    return steepness([eta]) * (2 * error + ROUNDINGS * current().unit)


@remembered
def _point(family: Family, eta: Decimal, error: Decimal) -> Point:
    doubt = _link_doubt(eta, error)
    if doubt > NEAR and eta.is_finite():
        if abs(eta) - error < OUT_OF_RANGE:
            raise TooFewDigits
        doubt = ZERO
    mu, rest, slope = with_spare_digits(family, lambda: family.link(eta))
    return Bounded(mu, mu * doubt), Bounded(rest, abs(rest) * doubt), Bounded(slope, slope * doubt)


def saturated_at(family: Family, y: Fraction | Batch) -> Real:
    """The log-likelihood of a row of weight 1 whose μ is its y."""
    if isinstance(y, Batch):
        return family.log_likelihood(y, y, 1 - y)
    return bounded(family.log_likelihood(y, bounded(y), bounded(1 - y)))


def row_deviance(family: Family, y: Fraction | Batch, point: Point) -> Real:
    """What a row of weight 1 adds to the deviance."""
    return deviance(family.log_likelihood(y, *point[:2]), saturated_at(family, y))


class GeneralisedRow(Row):
    """Row i of a `Maximum`. Its `w` is the working weight, and `a` the prior one."""

    @cached_property
    def a(self) -> Real:
        return exact_at(self.fit.seen.weights, self.i)

    @cached_property
    def y(self) -> Real:
        """The response. That of a batch is a rounded quotient, unless it is 0 or 1 throughout."""
        if isinstance(self.i, int):
            return self.fit.seen.response(self.i)
        if not self.a:
            raise Parting
        total = exact_at(self.fit.seen.totals, self.i)
        return Fraction(bool(total)) if not total or total == self.a else total / self.a

    @cached_property
    def point(self) -> Point:
        return point_at(self.fit.seen.family, self.fit.eta.at(self.i))

    @cached_property
    def V(self) -> Real:
        """The variance of a row of weight 1."""
        return self.fit.seen.family.scatter(0, *self.point[:2])[1]

    @cached_property
    def w(self) -> Real:
        return working_weight(self.point[2], self.V) * self.a

    @cached_property
    def response(self) -> Real:
        if not self.fit.df and self.a:
            return bounded(0)
        return self.fit.seen.family.scatter(self.y, *self.point[:2])[0]

    @property
    def working(self) -> Real:
        return self.response / self.point[2]

    @property
    def pearson(self) -> Real:
        return self.response * sqrt(self.a / self.V) if self.V else self.response

    @property
    def deviance(self) -> Real:
        if not (self.a and self.response):
            return bounded(0)
        is_above = self.response > 0
        part = self._unit_deviance() * self.a
        if isinstance(part, Bounded) and part.error and not part.value > 2 * part.error:
            raise TooFewDigits  # it is not 0, however small
        return sqrt(part) if is_above else -sqrt(part)

    def _unit_deviance(self) -> Real:
        """Near y = μ its terms cancel, but their bounds would not. So for one row, take η as exact,
        and add η's error times the steepest slope, which is that of −2ℓ: 2 |y − μ| (dμ/dη) / V.
        """
        family = self.fit.seen.family
        if not (isinstance(self.i, int) and self.V):
            return row_deviance(family, self.y, self.point)
        eta, slope = self.fit.eta[self.i], 2 * self.response * self.point[2] / self.V
        moved = Bounded(ZERO, (abs(slope.value) + slope.error) * eta.error)
        return row_deviance(family, self.y, point_at(family, Bounded(eta.value))) + moved
