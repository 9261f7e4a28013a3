"""`boxcox`: MASS's profile, and the true peak and interval."""

import math
from decimal import Decimal
from fractions import Fraction

import mpmath as mp
import pytest

import regress as rg
from reference.textbook import real
from regress.models.checks.powers import Powers
from regress.numbers.precision import precision
from tests.checks.cases import data, drawn, each, fitted, near

CARS = data("cars")


@each("boxcox")
def test_it_agrees_with_mass(case):
    found = rg.boxcox(fitted(case))
    assert list(found.log_lik) == near(case["log_lik"])
    assert [*found.conf_int, found.cutoff] == near(case["rest"])
    assert found.best == near(case["best"], 1e-5)  # R's optimize gives half a float's digits


def profile_of(fit):
    """Straight from the definition, with no series."""
    y, w = list(map(real, fit.y)), mp.diag(list(map(real, fit.w)))
    X, C = (mp.matrix([list(map(real, row)) for row in A]) for A in (fit.X, fit.C))
    g, M = mp.root(mp.fprod(y), len(y)), w - w * X * C * X.T * w

    def profile(power):
        z = mp.matrix([mp.powm1(y_i / g, power) / power if power else mp.log(y_i / g) for y_i in y])
        return -len(y) * mp.log((z.T * M * z)[0]) / 2

    return profile


@pytest.mark.parametrize("seed", range(6))
def test_every_number_is_the_nearest_float(seed):
    m, fit = drawn(seed, n=9)
    grid = [-7, -1, 0, 1e-9, 0.3, 12]
    found = rg.boxcox(m, grid, conf_level=0.9)
    with mp.workdps(70):
        profile = profile_of(fit)
        best = mp.findroot(lambda x: mp.diff(profile, x), (found.best, found.best + 1e-12))
        cutoff = profile(best) - mp.erfinv(mp.mpf("0.9")) ** 2
        ends = [mp.findroot(lambda x: profile(x) - cutoff, (a, a + 1e-12)) for a in found.conf_int]
        assert list(found.log_lik) == [float(profile(mp.mpf(repr(x)))) for x in grid]
    assert [found.best, found.cutoff, *found.conf_int] == list(map(float, [best, cutoff, *ends]))
    assert found.conf_int[0] < found.best < found.conf_int[1]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("power", ["-9", "0", "0.7", "15"])
def test_the_bounds_of_the_series_hold(seed, power):
    m, _ = drawn(seed)

    def at(digits):
        run, x = precision(digits, False).run, Decimal(power)
        powers = run(lambda: Powers(m.solution(), m.y))
        return run(lambda: (powers.rss(x), powers.slope(x)))

    for rough, fine in zip(at(57), at(114)):
        assert abs(Fraction(rough.value) - Fraction(fine.value)) <= rough.error


def test_symmetric_logarithms_peak_at_exactly_zero():
    found = rg.boxcox(rg.lm("y ~ 1", {"y": [1, 2, 4, 8]}))
    assert (repr(found.best), found.conf_int[0]) == ("0.0", -found.conf_int[1])


def test_a_power_that_fits_exactly_is_the_whole_interval():
    found = rg.boxcox(rg.lm("y ~ x", {"x": [1, 2, 3, 4], "y": [1, 4, 9, 16]}), [0, 0.5])
    assert (found.best, found.conf_int, found.log_lik[1]) == (0.5, (0.5, 0.5), math.inf)


def test_the_peak_depends_on_neither_the_grid_nor_the_unit_and_follows_a_power():
    best = rg.boxcox(rg.lm("mpg ~ wt", CARS)).best
    assert rg.boxcox(rg.lm("I(mpg * 1e-90) ~ wt", CARS), [5]).best == best
    assert rg.boxcox(rg.lm("I(mpg^8) ~ wt", CARS)).best == best / 8


def test_rows_of_weight_zero_and_the_coding_of_a_large_factor_change_nothing():
    d = CARS.with_column("y", CARS["mpg"] * (CARS["w0"] > 0)).with_column(
        "g", [k % 11 for k in range(32)]
    )
    dummies = " + ".join(f"I(g == {k})" for k in range(1, 11))
    a = rg.boxcox(rg.lm("y ~ wt + factor(g)", d, weights="w0"))
    b = rg.boxcox(rg.lm(f"y ~ wt + {dummies}", d, weights="w0", subset="w0 > 0"))
    assert (a.best, a.conf_int, list(a.log_lik)) == (b.best, b.conf_int, list(b.log_lik))


@pytest.mark.parametrize(
    ("formula", "options", "message"),
    [
        ("am ~ wt", {}, r"am is 0.0 in row 4 \(Hornet 4 Drive\)"),
        ("mpg ~ 0 + wt", {}, "needs an intercept"),
        ("mpg ~ offset(wt)", {}, "no offset"),
        ("I(2 * wt) ~ wt", {}, "perfect"),
        ("mpg ~ wt", {"lambdas": []}, "one or more finite"),
        ("mpg ~ wt", {"lambdas": [1e6]}, "past the limit"),
        ("mpg ~ wt", {"conf_level": 95}, "between 0 and 1"),
    ],
)
def test_refusals(formula, options, message):
    with pytest.raises(rg.RegressError, match=message):
        rg.boxcox(rg.lm(formula, CARS), **options)


def test_a_glm_and_a_likelihood_without_a_peak_are_refused():
    with pytest.raises(rg.RegressError, match="a poisson glm"):
        rg.boxcox(rg.glm("carb ~ wt", CARS, family="poisson"))
    with pytest.raises(rg.RegressError, match="do not settle"):
        rg.boxcox(rg.lm("y ~ g", {"y": [1, 2, 3, 900], "g": list("aaab")}))
