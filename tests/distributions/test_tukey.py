"""The studentised range."""

import math
from decimal import Decimal
from fractions import Fraction

import mpmath
import pytest
from mpmath import mpf

import regress as rg
from reference.record import floats, recorded
from reference.tukey_points import ours, recorded_points
from regress.distributions import tukey
from regress.distributions.tukey import critical_q, tukey_p
from regress.mathematics import studentised_range
from regress.mathematics.normal_table import normal_table
from regress.mathematics.quadrature import area
from regress.numbers.bounded import Bounded, bounded
from regress.numbers.precision import precisely
from regress.numbers.series import series_precision
from tests.distributions.test_bounds import FIRST, in_series


@pytest.mark.parametrize("point", recorded_points(), ids=lambda p: " ".join(p.values()))
def test_a_recorded_point_is_the_nearest_float(point):
    assert ours(point) == float(point["value"])


@pytest.mark.parametrize("df", [2, 100, math.inf])
@pytest.mark.parametrize("q", [1e-300, 1e-9, 14, 1e150])
@mpmath.workdps(60)
def test_two_means_give_t_even_in_logarithms(q, df):
    t_squared = Fraction(repr(q)) ** 2 / 2
    if t_squared < 1e-300:  # too small to be an argument: the density is flat there
        height = mpmath.npdf(0) if df == math.inf else 1 / mpmath.beta(df / 2, 0.5) / mpf(df) ** 0.5
        assert rg.ptukey(q, 2, df) == float(mpf(repr(q)) * mpmath.sqrt(2) * height)
        return
    for lower in (True, False):
        options = {"lower_tail": lower, "log_p": True}
        assert rg.ptukey(q, 2, df, **options) == rg.pf(t_squared, 1, df, **options)


def test_a_huge_df_is_as_good_as_infinite():
    assert rg.ptukey(4, 6, 1e25) == rg.ptukey(4, 6, math.inf)


def test_quantiles_beyond_the_floats():
    assert rg.qtukey(-1e4, 3, 2, lower_tail=False, log_p=True) == math.inf
    assert rg.qtukey(-1e4, 3, 2, log_p=True) == 0
    assert rg.qtukey(-1e300, 6, math.inf, lower_tail=False, log_p=True) == 2e150  # ln p ≈ −q²/4


@pytest.mark.parametrize(("name", "digits"), [("ptukey", 1e-7), ("qtukey", 1e-4)])
def test_values_and_edges_are_rs_as_far_as_it_is_right(name, digits):
    case = recorded("laws")[name]
    for side in ("lower", "upper"):
        found = getattr(rg, name)(*floats(case["arguments"]), lower_tail=side == "lower")
        assert list(found) == pytest.approx(floats(case[side]), rel=digits, abs=0, nan_ok=True)


@mpmath.workdps(50)
def test_the_bounds_hold_for_an_inexact_statistic():
    def inside(x, exact):
        return abs(exact - mpf(str(x.value))) <= mpf(str(x.error)) < exact / 10**7

    for error in ("0", "1e-9"):
        p = precisely(lambda error=error: tukey_p(Bounded(Decimal(3), Decimal(error)), 2, 2))
        q = 3 - mpf(error)
        assert inside(p, 1 - q / mpmath.sqrt(q * q + 4))
    assert inside(precisely(lambda: critical_q(Fraction(2, 5), 2, 2)), mpf("1.5"))


def test_the_edges_of_a_test():
    def p(q, df):
        return precisely(lambda: float(tukey_p(bounded(q), 3, df)))

    assert (p(0, 5), p(math.inf, 5)) == (1, 0)
    assert math.isnan(p(math.nan, 5))
    assert math.isnan(p(1, 0))
    assert math.isnan(precisely(lambda: float(critical_q(Fraction(1, 20), 3, 0))))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rg.ptukey(3, 1, 10), "nmeans must be a whole number from 2 to 1,000, not 1"),
        (lambda: rg.ptukey(3, 2.5, 10), "nmeans must be a whole number"),
        (lambda: rg.qtukey(0.9, 1001, 10), "from 2 to 1,000"),
        (lambda: rg.qtukey(0.9, 3, 0.5), "needs df of at least 1, not 0.5"),
        (lambda: precisely(lambda: tukey_p(bounded(3), 1001, 5)), "limit of 1,000"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(rg.RegressError, match=message):
        call()


@pytest.mark.parametrize("k", ["2", "3", "6", "20", "100", "1000"])
@mpmath.workdps(40)
def test_the_recorded_tails_are_within_their_bounds_before_rounding(k):
    for point in recorded_points():
        if (point["function"], point["nmeans"]) == ("p", k):
            q, df, upper = float(point["x"]), float(point["df"]), point["upper"] == "1"
            p = in_series(FIRST, [df], tukey._probability, q, int(k), df, upper, False)
            true = mpf(point["value"])  # to 25 digits
            assert abs(mpf(str(p.value)) - true) <= mpf(str(p.error)) / 3 + true / 10**24, point


@pytest.mark.parametrize("h", ["0.01", "0.1", "0.4"])
@mpmath.workdps(60)
def test_the_normal_table_has_the_digits_that_its_powers_need(h):
    now = series_precision(FIRST, 1)
    table = now.run(lambda: normal_table(Decimal(h)))
    for j in range(-int(6 / float(h)), int(6 / float(h)), 7):
        z, step, entry = j * mpf(h), mpf(h), table[j]
        allowed = 2 * step**2 * mpf(str(now.tolerance))
        assert abs(mpf(str(entry.tail)) / mpmath.ncdf(-z) - 1) < allowed
        strip = mpmath.ncdf(z + step / 2) - mpmath.ncdf(z)
        assert abs(mpmath.fsum(mpf(str(c)) for c in entry.series) / strip - 1) < 2 * allowed


def test_an_area_goes_on_until_what_is_left_is_within_the_tolerance():
    """h Σ e^−|jh| = h coth(h/2). With a short step, many terms follow one that is small."""
    now, h = series_precision(FIRST, 1), Decimal("0.01")
    found = now.run(lambda: area(lambda j: (-abs(j * h)).exp(), 0, h))
    with mpmath.workdps(50):
        assert abs(mpf(str(found)) * 100 * mpmath.tanh(mpf("0.005")) - 1) < 2e-23


def test_the_pairs_of_a_table_share_the_tails_of_the_range(monkeypatch):
    calls, formula = [], studentised_range.log_range_tail
    monkeypatch.setattr(
        studentised_range, "log_range_tail", lambda *v: calls.append(v) or formula(*v)
    )
    rg.ptukey([1 + i / 20 for i in range(100)], 7, 63, lower_tail=False)
    assert len(calls) < 120
