"""What a fit says of one row, or of a batch of rows. Every diagnostic is a formula in these."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from regress.numbers.bounded import bounded
from regress.numbers.by_row import At, exact_at
from regress.numbers.elementary import Real, sqrt


class Row:
    """Row i of a least-squares `Solution`. Its four kinds of residual go by their names in R."""

    def __init__(self, fit: Any, i: At) -> None:
        self.fit, self.i = fit, i

    @cached_property
    def w(self) -> Real:
        """The weight."""
        return 1 if self.fit.weights is None else exact_at(self.fit.weights, self.i)

    @cached_property
    def h(self) -> Real:
        """The leverage, w xᵀCx."""
        return self.fit.forms.at(self.i) * self.w

    @cached_property
    def response(self) -> Real:
        """y less its fitted value."""
        return self.fit.residuals.at(self.i)

    @property
    def working(self) -> Real:
        """The same, on the scale of Xβ."""
        return self.response

    @property
    def pearson(self) -> Real:
        """The residual in units that give every row the same variance: √w e."""
        e = self.response
        return e if self.fit.weights is None or not e else e * sqrt(bounded(1) * self.w)

    @property
    def deviance(self) -> Real:
        """The root of the row's part of the deviance, with the sign of its residual."""
        return self.pearson
