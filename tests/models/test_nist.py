"""NIST certifies 15 digits of each result, for data sets made to break regression software."""

from decimal import Context, Decimal

import pytest

import regress as rg
from reference import nist


@pytest.mark.parametrize("name", nist.SETS)
def test_every_certified_digit_is_right(name):
    given = nist.load(name)
    s = rg.summary(rg.lm(given.formula, given.data))
    ours = [*s.coefficients[:, "Estimate"], *s.coefficients[:, "Std. Error"], s.sigma, s.r_squared]
    certified = [*given.coefficients, *given.errors, given.sigma, given.r_squared]
    assert len(ours) == len(certified)
    assert min(map(nist.correct_digits, ours, certified)) >= 14
    for value, truth in zip(ours, certified):
        # Half a unit of the 15th digit is NIST's rounding, and the rest is that of a float.
        allowed = Decimal("0.62e-14").scaleb(truth.adjusted()) if truth else 0
        assert abs(Context(prec=40).subtract(Decimal(value), truth)) <= allowed
