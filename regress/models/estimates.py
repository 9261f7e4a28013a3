"""What every question to a fit starts from: β, its covariances and its degrees of freedom.

Intervals, predictions and tests are all Lβ, with the covariances LVLᵀ. They ask nothing else of the
fit, and so do not care whether its errors are the usual ones or robust.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from regress.algebra.factorisation import Factorisation, Symmetric
from regress.mathematics.inference import standard_error
from regress.mathematics.matrices import dot
from regress.numbers.bounded import NAN, Bounded
from regress.numbers.exact import Number

Row = Mapping[int, Number | Bounded]
"""A row of L: the multiples of the coefficients at some places. The rest are zero."""


class Estimates(NamedTuple):
    """β has an entry for each column that is not aliased, and the covariances scale² × C."""

    beta: Mapping[int, Bounded]
    scale: Bounded
    C: Symmetric
    df: int | float
    """Infinite where the dispersion is known."""
    whole: Factorisation | None = None
    """That of which C is the inverse, if it is one."""

    def error(self, j: int) -> Bounded:
        """The standard error of one coefficient."""
        return standard_error(self.scale, self.C(j, j)) if j in self.beta else NAN

    def combined(self, L: Sequence[Row], met: int = 0) -> Estimates:
        """The estimates Lβ. A row that needs an aliased coefficient gives nan."""
        from regress.algebra.sandwiches import sandwiched  # a summary does without

        values = [dot([self.beta.get(j, NAN) for j in row], list(row.values())) for row in L]
        return self._replace(
            beta=dict(enumerate(values)), C=sandwiched(L, self.C, self.whole, met), whole=None
        )

    def wald(self, L: Sequence[Row]) -> Bounded:
        """By how much the RSS would rise if Lβ had to be 0, when the errors are the usual ones.

        Over scale² and the number of rows, it is the F for that hypothesis.
        """
        return self.combined(L, sum(map(len, L)) // 2).distance()

    def distance(self) -> Bounded:
        """The same, if all of β had to be 0."""
        from regress.algebra.distances import distance  # a summary does without

        b, C = self.beta, self.C
        return distance(list(b.values()), [[C(j, k) for k in b if k <= j] for j in b])
