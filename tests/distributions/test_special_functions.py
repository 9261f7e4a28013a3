"""The gamma, incomplete beta and incomplete gamma functions, before any rounding."""

from decimal import Decimal
from fractions import Fraction
from itertools import islice
from math import comb, factorial

import pytest
from mpmath import mp, mpf

from regress import RegressError
from regress.distributions.beta import beta, beta_fraction, incomplete_beta
from regress.distributions.expansions import continued_fraction
from regress.distributions.gamma import bernoulli_numbers, log_gamma
from regress.distributions.incomplete_gamma import incomplete_gamma
from regress.elementary import ln, nearest
from regress.precision import ONE, current, precisely

DIGITS = [38, 114]


def assert_trusted(function, arguments, digits, expected):
    """The unrounded result has all the digits that its context promises."""
    value, trusted = precisely(
        lambda: (function(*map(Decimal, arguments)), current().trusted), digits
    )
    with mp.workdps(digits + 30):
        assert abs(mpf(str(value)) / expected(*map(mpf, arguments)) - 1) < mpf(10) ** -trusted


def beta_share(x, a, b):
    return incomplete_beta(x, 1 - x, a, b)


@pytest.mark.parametrize("n", [2, 3, 10, 75, 76, 170])
def test_gamma_extends_the_factorial(n):
    assert nearest(log_gamma, n + 1) == nearest(ln, factorial(n))


@pytest.mark.parametrize("digits", DIGITS)
@pytest.mark.parametrize("x", ["1e-300", "0.005", "0.5", "2.75", "75.5", "1e15", "1e300"])
def test_log_gamma_has_its_trusted_digits(x, digits):
    assert_trusted(log_gamma, [x], digits, mp.loggamma)


def test_bernoulli_numbers():
    numbers = [Fraction(*pair) for pair in islice(bernoulli_numbers(), 40)]
    assert numbers == [Fraction(*mp.bernfrac(2 * k)) for k in range(1, 41)]


def test_beta_of_whole_numbers_is_a_ratio_of_factorials():
    assert nearest(beta, 3, 5) == 2 * 24 / 5040


def test_the_fraction_ends_when_b_is_whole():
    # Iₓ(a, 1) = xᵃ and B(a, 1) = 1/a, which leaves 1 / (1 − x).
    assert nearest(beta_fraction, 0.375, 7.3, 1) == 1.6


@pytest.mark.parametrize("x", [0, 0.001, 0.2, 0.4, 0.5, 0.7, 0.99, 1])
@pytest.mark.parametrize(("a", "b"), [(1, 1), (2, 7), (30, 4), (40, 45)])
def test_incomplete_beta_of_whole_numbers_is_a_binomial_tail(x, a, b):
    n, p = a + b - 1, Fraction(repr(x))
    tail = sum(comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(a, n + 1))
    assert nearest(beta_share, x, a, b) == float(tail)


@pytest.mark.parametrize("digits", DIGITS)
@pytest.mark.parametrize(
    "arguments",
    [
        pytest.param(("0.2", "1.5", "13.5"), id="series"),
        pytest.param(("0.9", "73", "0.5"), id="1 minus the series"),
        pytest.param(("0.45", "2.2", "3.3"), id="middle"),
        pytest.param(("0.01", "50", "0.5"), id="left tail"),
        pytest.param(("0.4", "2.5", "90"), id="right tail"),
        pytest.param(("0.495", "5100", "5100.5"), id="strip"),
        pytest.param(("0.503", "5100", "5100.5"), id="mirrored strip"),
    ],
)
def test_every_route_to_the_incomplete_beta_has_its_trusted_digits(arguments, digits):
    def expected(x, a, b):
        series = mp.hyp2f1(a + b, 1, a + 1, x, maxterms=10**5)
        return x**a * (1 - x) ** b / (a * mp.beta(a, b)) * series

    assert_trusted(beta_share, arguments, digits, expected)


@pytest.mark.parametrize("digits", DIGITS)
@pytest.mark.parametrize("upper", [False, True])
@pytest.mark.parametrize(
    "arguments",
    [("0.5", "12"), ("0.5", "13"), ("80.5", "9"), ("6000", "5950"), ("6000", "6100")],
)
def test_every_route_to_the_incomplete_gamma_has_its_trusted_digits(arguments, upper, digits):
    def expected(a, x):
        return mp.gammainc(a, *((x, mp.inf) if upper else (0, x)), regularized=True)

    assert_trusted(lambda a, x: incomplete_gamma(a, x, upper), arguments, digits, expected)


def test_a_fraction_that_does_not_converge_is_an_error():
    with pytest.raises(RegressError, match="did not converge"):
        precisely(lambda: continued_fraction(lambda m: (-2 * ONE, -2 * ONE)))
