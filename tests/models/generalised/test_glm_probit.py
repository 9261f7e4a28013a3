"""The probit link by strips keeps two thirds of its digits."""

from decimal import Decimal

import pytest

from reference.glm_oracle import mp
from regress.models.generalised.probit import by_strip
from regress.numbers.precision import precision

PLACES = ["0", "1e-50", "0.015625", "0.0156251", "-0.7", "1.96", "-3.2968", "5.5", "7.999", "-8"]


@pytest.mark.parametrize(("digits", "kept"), [(62, 38), (119, 76)])
@pytest.mark.parametrize("eta", PLACES)
def test_both_tails_and_the_slope(eta, digits, kept):
    point, x = precision(digits, False).run(lambda: by_strip(Decimal(eta))), mp.mpf(eta)
    for value, truth in zip(point, (mp.ncdf(x), mp.ncdf(-x), mp.npdf(x))):
        assert abs(mp.mpf(str(value)) / truth - 1) < mp.mpf(10) ** -kept
