"""Roots, logarithms, exponentials and sines of each kind of number, and their bounds."""

import decimal
import math
from decimal import Decimal
from fractions import Fraction

import mpmath
import pytest
from hypothesis import given, strategies as st

from regress.numbers.bounded import Bounded, bounded
from regress.numbers.elementary import (
    cos,
    exp,
    expm1,
    ln,
    log1p,
    pi_like,
    power,
    powers_over,
    remembered,
    sin,
    sqrt,
    tolerance,
)
from regress.numbers.elementwise import nearest
from regress.numbers.fixed_point import ERROR, fixed_point
from regress.numbers.precision import TooFewDigits, precisely, precision

DIGITS = st.sampled_from([19, 38, 57, 114, 342])
BITS = st.sampled_from([90, 150, 270, 810])


def decimals(low, high):
    """Positive decimals of up to 45 digits, from 10^low to 10^(high + 1)."""
    digits = st.integers(1, 10**45).map(str)
    return st.builds(lambda d, e: Decimal(f"{d[0]}.{d[1:]}e{e}"), digits, st.integers(low, high))


def signed(strategy):
    return strategy | strategy.map(Decimal.copy_negate)


NEAR_ONE = signed(decimals(-400, -1)).map(lambda d: decimal.Context(prec=500).add(1, d))
POSITIVE = decimals(-3, 3) | decimals(-(10**15), 10**15) | NEAR_ONE


def assert_right_but_for_the_last_digit(ours, theirs, digits, *arguments):
    result = precision(digits, False).run(lambda: ours(*arguments))
    with mpmath.workdps(digits + 520):
        truth = theirs(*(mpmath.mpf(str(x)) for x in arguments))
        last_digit = mpmath.mpf(10) ** (result.adjusted() + 1 - digits) if result else 0
        assert abs(mpmath.mpf(str(result)) - truth) <= 2 * last_digit


def test_exact_cases_are_exact():
    assert precisely(lambda: sqrt(Decimal("0.01"))) == Decimal("0.1")
    assert precisely(lambda: (ln(Decimal(1)), exp(Decimal(0)), sqrt(Decimal(0)))) == (0, 1, 0)
    assert precisely(lambda: (log1p(Decimal("0e99")), expm1(Decimal(0)))) == (0, 0)
    assert precisely(lambda: power(Decimal("0.25"), Fraction(-5, 2))) == 32
    assert precisely(lambda: power(Decimal(1), 10**300)) == 1


@given(DIGITS, POSITIVE)
def test_sqrt_and_ln(digits, x):
    assert_right_but_for_the_last_digit(sqrt, mpmath.sqrt, digits, x)
    assert_right_but_for_the_last_digit(ln, mpmath.ln, digits, x)


@given(DIGITS, signed(decimals(-3, 2) | decimals(-400, 17)))
def test_exp_and_expm1(digits, x):
    assert_right_but_for_the_last_digit(exp, mpmath.exp, digits, x)
    assert_right_but_for_the_last_digit(expm1, mpmath.expm1, digits, x)


@given(DIGITS, signed(decimals(-400, -1) | decimals(-4, -1)) | decimals(0, 400))
def test_log1p(digits, x):
    assert_right_but_for_the_last_digit(log1p, mpmath.log1p, digits, x)


def assert_within_its_bound(ours, theirs, digits, x, doubt):
    """The bound holds for a true x at either end of x's own."""

    def compute():
        error = abs(x) * doubt
        return ours(Bounded(x, error)), error

    try:
        result, error = precision(digits, False).run(compute)
    except TooFewDigits:
        assert doubt
        return
    with mpmath.workdps(digits + 900):
        middle, error, value, bound = map(
            mpmath.mpf, map(str, (x, error, result.value, result.error))
        )
        for end in (middle - error, middle + error):
            assert abs(theirs(end) - value) <= bound + abs(value) * 10 * mpmath.eps
        assert doubt or bound <= (abs(value) + (ours in (sin, cos))) * mpmath.mpf(10) ** (
            18 - digits
        )


DOUBTS = st.sampled_from([0, Decimal("1e-15"), Decimal("0.001"), Decimal("0.3")])
ANGLES = signed(decimals(-3, 2) | decimals(-300, 300))
BOUNDED = [
    (sqrt, mpmath.sqrt, POSITIVE),
    (ln, mpmath.ln, POSITIVE),
    (
        log1p,
        mpmath.log1p,
        signed(decimals(-400, -2) | st.just(Decimal("0.38"))) | decimals(-1, 400),
    ),
    (exp, mpmath.exp, signed(decimals(-3, 2) | decimals(-400, 12))),
    (expm1, mpmath.expm1, signed(decimals(-2, 1) | decimals(-400, 12))),
    (sin, mpmath.sin, ANGLES | st.just(Decimal("3.14159265358979323846"))),
    (cos, mpmath.cos, ANGLES),
]


@pytest.mark.parametrize(("ours", "theirs", "domain"), BOUNDED)
@given(digits=DIGITS, doubt=DOUBTS, data=st.data())
def test_a_bounded_result_covers_every_true_value(ours, theirs, domain, digits, doubt, data):
    assert_within_its_bound(ours, theirs, digits, data.draw(domain), doubt)


@given(
    DIGITS.filter(lambda digits: digits > 19),
    DOUBTS,
    decimals(-300, 300) | NEAR_ONE,
    signed(decimals(-20, 12) | st.integers(0, 12).map(lambda k: Decimal(k) / 2)),
)
def test_power(digits, doubt, x, a):
    ours, theirs = lambda x: power(x, Fraction(a)), lambda x: x ** mpmath.mpf(str(a))
    assert_within_its_bound(ours, theirs, digits, x, doubt)


@pytest.mark.parametrize(("value", "error"), [(-900, 400), (-(10**19), 10**19)])
def test_a_power_that_is_in_doubt_asks_for_more_digits(value, error):
    with pytest.raises(TooFewDigits):
        precision(38, False).run(lambda: exp(Bounded(Decimal(value), Decimal(error))))


@pytest.mark.parametrize("kind", [float, Decimal])
@pytest.mark.parametrize("a", ["1500.5", "1500.25"])
def test_powers_that_no_float_could_hold_have_a_quotient(kind, a):
    x, a = kind("0.5"), kind(a)
    assert float(precisely(lambda: powers_over(x, a, x, a, (2 * a + 3) * ln(x)))) == (
        pytest.approx(8, rel=1e-12, abs=0)
    )


def test_floats_give_floats():
    assert (log1p(1e-20), expm1(1e-20), power(4, Fraction(3, 2))) == (1e-20, 1e-20, 8)
    assert (pi_like(1), tolerance(Fraction(1, 3))) == (math.pi, math.ulp(1))


def test_a_series_refuses_a_bounded_number():
    with pytest.raises(TypeError, match="raw decimals"):
        precisely(lambda: tolerance(bounded(1)))


def test_a_result_is_remembered_with_its_precision():
    calls = []
    third = remembered(lambda x: calls.append(x) or x / 3)
    results = [precision(d, False).run(lambda: third(Decimal(1))) for d in (2, 3, 2)]
    assert (list(map(str, results)), len(calls)) == (["0.33", "0.333", "0.33"], 2)


def test_a_try_with_too_few_digits_is_not_made_twice():
    calls = []

    @remembered
    def tiny():
        calls.append(decimal.getcontext().prec)
        return float(bounded(Fraction(1, 3)) + Fraction(1, 10**30) - Fraction(1, 3))

    assert (precisely(tiny), precisely(tiny), calls) == (1e-30, 1e-30, [38, 76])


@pytest.mark.parametrize("digits", [19, 38, 1100])
def test_pi(digits):
    assert_right_but_for_the_last_digit(pi_like, lambda _: +mpmath.pi, digits, Decimal(1))


def test_the_logarithm_of_a_fraction_near_one_keeps_its_digits():
    assert nearest(ln, 1 + Fraction(1, 4 * 10**80)) == 2.5e-81


def test_results_beyond_the_range_of_a_decimal_are_zero_or_infinite():
    assert [nearest(exp, x) for x in (-1e300, -3e18, 3e18, 1e300)] == [0, 0, *[float("inf")] * 2]
    assert (nearest(lambda x: power(x, 10**300), 0.5), nearest(expm1, -1e300)) == (0, -1)
    assert nearest(ln, 0) == nearest(log1p, -1) == float("-inf")


def test_the_callers_context_plays_no_part():
    traps = [decimal.Inexact, decimal.Rounded, decimal.FloatOperation]
    with decimal.localcontext(decimal.Context(3, decimal.ROUND_UP, traps=traps)) as context:
        results = [nearest(f, Decimal("0.12345")) for f in (sqrt, ln, exp, log1p, expm1)]
        assert not any(context.flags.values())
    with mpmath.workdps(50):
        theirs = (mpmath.sqrt, mpmath.ln, mpmath.exp, mpmath.log1p, mpmath.expm1)
        assert results == [float(f(mpmath.mpf("0.12345"))) for f in theirs]


@given(BITS, st.integers(1, 10**40), st.integers(0, 10**6))
def test_fixed_point_keeps_well_inside_its_error_bound(bits, n, millionths):
    fixed = fixed_point(bits)
    x = fixed.one * millionths // 10**6
    with mpmath.workprec(bits + 50):
        value = mpmath.mpf(x) / fixed.one
        assert abs(fixed.ln(n) - mpmath.ln(n) * fixed.one) < ERROR / 3
        assert abs(fixed.exp(x) - mpmath.exp(value) * fixed.one) < ERROR / 3
        assert abs(fixed.sin(x) - mpmath.sin(value) * fixed.one) < ERROR / 3
        assert abs(fixed.cos(x) - mpmath.cos(value) * fixed.one) < ERROR / 3
