"""The binomial, Poisson and logistic distributions."""

import math
from bisect import bisect_left
from fractions import Fraction
from itertools import accumulate

import mpmath
import pytest
from hypothesis import given, strategies as st
from mpmath import mpf

import regress as rg
from reference.record import floats, recorded
from regress.distributions import counts


def nearest(x):
    """The float nearest to an mpmath number, subnormal ones included."""
    return float(mpmath.nstr(x, 60))


def chances(n, p):
    return [math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)]


def check_tails(function, k, parameters, lower, upper):
    for side, tail, other in ((True, lower, upper), (False, upper, lower)):
        log = mpmath.log(tail) if tail < other else mpmath.log1p(-other)
        assert function(k, *parameters, lower_tail=side) == nearest(tail)
        assert function(k, *parameters, lower_tail=side, log_p=True) == nearest(log)


@pytest.mark.parametrize("case", recorded("laws")["values"], ids=lambda case: case["f"])
def test_values_and_edges_are_rs(case):
    function, arguments = getattr(rg, case["f"]), floats(case["arguments"])
    for side, options in (("lower", {}), ("upper", {"lower_tail": False})):
        if side in case:
            expected = pytest.approx(floats(case[side]), rel=1e-12, abs=0, nan_ok=True)
            assert list(function(*arguments, **options)) == expected


@given(st.integers(1, 60), st.integers(1, 999), st.data())
def test_the_binomial_is_the_nearest_float_to_its_exact_sum(n, thousandths, data):
    k, p = data.draw(st.integers(0, n)), thousandths / 1000
    exact = chances(n, Fraction(thousandths, 1000))
    assert rg.dbinom(k, n, p) == float(exact[k])
    assert rg.pbinom(k, n, p) == float(sum(exact[: k + 1]))
    assert rg.pbinom(k, n, p, lower_tail=False) == float(sum(exact[k + 1 :]))
    level = data.draw(st.floats(1e-30, 1))
    assert rg.qbinom(level, n, p) == bisect_left(list(accumulate(exact)), Fraction(repr(level)))


def test_a_result_halfway_between_two_floats_goes_to_the_even_one():
    exact = chances(57, Fraction(1, 2))
    for function, values in ((rg.dbinom, exact), (rg.pbinom, list(accumulate(exact)))):
        ties = [k for k, value in enumerate(values) if value.numerator.bit_length() == 54][:2]
        assert ties
        assert list(function(ties, 57, 0.5)) == [float(values[k]) for k in ties]
    assert list(rg.dbinom(0, [1074, 1075], 0.5)) == [5e-324, 0]


@pytest.mark.parametrize(("n", "p"), [(2, Fraction(1, 2)), (3, Fraction(3, 10))])
def test_a_quantile_exactly_on_a_step_is_that_step(n, p):
    steps, hair = list(accumulate(chances(n, p)))[:-1], Fraction(1, 10**60)
    for shift, expected in ((-hair, range(n)), (0, range(n)), (hair, range(1, n + 1))):
        for step, k in zip(steps, expected):
            assert rg.qbinom(step + shift, n, p) == k
            assert rg.qbinom(1 - step - shift, n, p, lower_tail=False) == k


def test_steps_that_are_known_by_hand():
    assert rg.qbinom(0.5, 101, 0.5) == 50
    assert list(rg.qbinom([0, 0.5, 1], 5, 0)) == [0, 0, 0]  # R gives 5 for the last
    assert rg.pbinom(5 * 10**14, 10**15 + 1, 0.5) == 0.5
    assert list(rg.qpois([-2, -1.9999999999999998], 2, log_p=True)) == [0, 1]


@pytest.mark.parametrize(
    ("k", "n", "p"),
    [
        (0, 3, "1e-300"),
        (2, 10**15, "1e-15"),
        (40, 10**300, "3e-299"),
        (3, 10**6, "0.5"),
        (3100, 10**4, "0.3"),
        (6050, 15000, "0.4"),
    ],
)
@mpmath.workdps(1000)
def test_the_binomial_of_many_trials_against_its_sum(k, n, p):
    odds = mpf(p) / (1 - mpf(p))
    term = lower = (1 - mpf(p)) ** n
    for j in range(k):
        term *= odds * (n - j) / (j + 1)
        lower += term
    assert rg.dbinom(k, n, float(p)) == nearest(term)
    assert rg.dbinom(k, n, float(p), log=True) == nearest(mpmath.log(term))
    check_tails(rg.pbinom, k, (n, float(p)), lower, 1 - lower)


@given(st.integers(0, 300), st.floats(-8, 3.5).map(lambda e: 10**e))
@mpmath.workdps(70)
def test_the_poisson_against_mpmath(k, mean):
    x = mpf(repr(mean))
    terms = list(accumulate(range(1, k + 2), lambda term, j: term * x / j, initial=mpmath.exp(-x)))
    assert rg.dpois(k, mean) == nearest(terms[k])
    assert rg.dpois(k, mean, log=True) == nearest(mpmath.log(terms[k]))
    check_tails(rg.ppois, k, [mean], sum(terms[:-1]), terms[-1] * mpmath.hyp1f1(1, k + 2, x))


@pytest.mark.parametrize("mean", [10**15, 10**40, 10**300])
@mpmath.workdps(700)
def test_a_huge_mean_against_ramanujans_expansion(mean):
    peak = mpmath.exp(mean * mpmath.log(mean) - mean - mpmath.loggamma(mean + 1))
    assert rg.dpois(mean, mean) == nearest(peak)
    assert rg.ppois(mean, mean) == nearest(0.5 + (mpf(2) / 3 - mpf(4) / 135 / mean) * peak)
    assert rg.qpois(0.5, mean) == float(mean)


@pytest.mark.parametrize("mean", [1e-10, 0.7, 30, 2500.5])
@pytest.mark.parametrize("log_p", [-1e-20, -0.05, -3, -700, -1e4])
@mpmath.workdps(60)
def test_a_poisson_quantile_is_the_first_count_to_reach_p(mean, log_p):
    p, x = mpmath.exp(mpf(repr(log_p))), mpf(repr(mean))
    k = int(rg.qpois(log_p, mean, log_p=True))
    assert mpmath.gammainc(k + 1, x, regularized=True) >= p
    assert k == 0 or mpmath.gammainc(k, x, regularized=True) < p
    k = int(rg.qpois(log_p, mean, lower_tail=False, log_p=True))
    assert mpmath.gammainc(k + 1, 0, x, regularized=True) <= p
    assert k == 0 or mpmath.gammainc(k, 0, x, regularized=True) > p


@given(st.floats(-800, 800) | st.floats(-3, 3) | st.sampled_from([-1e300, 1e300, 1e18]))
@mpmath.workdps(70)
def test_plogis_against_mpmath(x):
    z = (mpf(repr(x)) - mpf("0.5")) / 3
    check_tails(rg.plogis, x, (0.5, 3), 1 / (1 + mpmath.exp(-z)), 1 / (1 + mpmath.exp(z)))


@given(st.floats(0, 1, exclude_min=True, exclude_max=True) | st.just(0.5000000000000001))
@mpmath.workdps(400)
def test_qlogis_against_mpmath(p):
    x = mpf(repr(p))
    assert rg.qlogis(p) == nearest(mpmath.log(x / (1 - x)))
    assert rg.qlogis(p, 2, 3, lower_tail=False) == nearest(2 - 3 * mpmath.log(x / (1 - x)))
    assert rg.qlogis(-p, log_p=True) == nearest(-mpmath.log(mpmath.expm1(x)))


def test_a_fraction_of_a_count_has_no_chance():
    with pytest.warns(rg.RegressWarning, match="not a whole number"):
        assert (rg.dbinom(1.5, 3, 0.5), rg.dpois(0.5, 2, log=True)) == (0, -math.inf)


def test_names_are_kept():
    assert rg.plogis(rg.Vector([0], names=["even"])).to_dict() == {"even": 0.5}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rg.dbinom(1, 2.5, 0.5), "size must be a whole number, 0 or more, not 2.5"),
        (lambda: rg.pbinom(1, math.inf, 0.5), "size must be a whole number"),
        (lambda: rg.qbinom(0.5, 3, [0.5, 50]), r"prob must be a probability.*50.* \(row 2\)"),
        (lambda: rg.ppois(1, -1), "lambda_ must not be negative, not -1"),
        (lambda: rg.plogis(1, scale=0), "scale must be positive"),
        (lambda: rg.qlogis(2), "p must be a probability"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(rg.RegressError, match=message):
        call()


def test_a_quantile_tries_few_counts_and_a_vector_shares_them(monkeypatch):
    calls, tail = [], counts.f_probability
    monkeypatch.setattr(counts, "f_probability", lambda *v: calls.append(v) or tail(*v))
    rg.qbinom(0.9, 123_456, 0.37)
    assert len(calls) <= 3
    rg.qpois([i / 500 for i in range(1, 500)], 17.25)
    assert len(calls) < 100
