"""Every result of a generalised model is the float nearest to that of an independent fit."""

import itertools
import math
import random
from fractions import Fraction

import pytest

import regress as rg
from reference.glm_oracle import Fit, mp, nearest, number, row_deviance
from regress.models.generalised.probit import PROBIT
from regress.models.generalised.rows import point_at
from regress.numbers.batch import Batch
from regress.numbers.bounded import bounded
from regress.numbers.column import Column
from regress.numbers.precision import precisely

LINKS = {"logit": "binomial", "probit": "binomial", "log": "poisson"}
each_link = pytest.mark.parametrize("link", LINKS)


def both(columns, y, link, weights=None, offset=None, quasi=False):
    data = {f"x{j}": x for j, x in enumerate(columns)}
    formula = " + ".join(["y ~ 1", *data, *["offset(o)"] * bool(offset)])
    data |= {"y": y, "o": offset or y}
    g = rg.glm(formula, data, family="quasi" * quasi + LINKS[link], link=link, weights=weights)
    X, o = [[1, *row] for row in zip(*columns)], offset and list(map(number, offset))
    return g, Fit(X, y, link, weights, o, quasi, start=list(rg.coef(g)))


def check(g, oracle):
    s = rg.summary(g)
    assert [list(column) for column in s.coefficients.columns] == oracle.table()
    assert (s.deviance, s.dispersion) == (nearest(oracle.deviance), nearest(oracle.dispersion))


def drawn(seed, link):
    """Two predictors. The first three rows come again with the other outcome: no separation."""
    r = random.Random(seed)
    n = r.randint(6, 12)
    columns = [[round(r.gauss(0, 1), 3) for _ in range(n)] for _ in range(2)]
    if link == "log":
        return r, columns, [r.randint(1, 10 ** r.randint(1, 4)) for _ in range(n)]
    y = [int(x + r.gauss(0, 1) > 0) for x in columns[0]]
    return r, [x + x[:3] for x in columns], y + [1 - x for x in y[:3]]


@each_link
@pytest.mark.parametrize("seed", range(6))
def test_with_weights_offsets_and_a_dispersion(seed, link):
    r, columns, y = drawn(seed, link)
    weights = [r.randint(1, 9) / 4 for _ in y] if seed % 2 else None
    offset = [round(r.random(), 2) for _ in y] if seed % 3 == 0 else None
    check(*both(columns, y, link, weights, offset, quasi=seed > 2))


@each_link
@pytest.mark.parametrize("seed", range(6))
def test_badly_scaled_and_nearly_collinear(seed, link):
    r, (x, z), y = drawn(100 + seed, link)
    scale, shift, share = 10.0 ** r.randint(-80, 80), 10.0 ** r.randint(0, 9), 10.0**-seed
    check(*both([[shift + a for a in x], [scale * (a + share * b) for a, b in zip(x, z)]], y, link))


@pytest.mark.parametrize("link", ["logit", "probit"])
@pytest.mark.parametrize("overlap", [1e-2, 1e-6, 1e-14, 1e-40])
def test_nearly_separated(overlap, link):
    check(*both([[-3, -1.5, overlap, 0, 1, 2.5]], [0, 0, 0, 1, 1, 1], link))


@pytest.mark.parametrize("link", ["logit", "probit"])
@pytest.mark.parametrize("far", [50, 1e4, 1e12])
def test_a_row_whose_chance_is_beyond_any_float(far, link):
    check(*both([[1, 2, 3, 4, 5, 6, far]], [0, 0, 1, 0, 1, 1, 1], link))


@pytest.mark.parametrize("last", [10**6, 10**15])
def test_such_a_row_has_no_say_until_a_profile_brings_it_back(last):
    near, far = (
        rg.glm("y ~ x", {"x": x, "y": [0, 0, 1, 0, 1, 1, 1][: len(x)]}, family="binomial")
        for x in ([1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6, last])
    )
    assert rg.vcov(far, robust="HC3").to_dict() == rg.vcov(near, robust="HC3").to_dict()
    assert rg.confint(far)["x", 1] == rg.confint(near)["x", 1]
    assert rg.confint(near)["x", 0] < 0 < rg.confint(far)["x", 0]


@pytest.mark.parametrize("link", ["logit", "probit"])
def test_a_level_whose_rows_are_all_fitted_beyond_doubt(link):
    """Its two rows, at x = −20 and 40, pull equally when its line crosses zero between them."""
    data = {"x": [1, 2, 3, 4, 5, 6, -20, 40], "g": list("aaaaaabb"), "y": [0, 0, 1, 0, 1, 1, 0, 1]}
    g = rg.glm("y ~ x + g", data, family="binomial", link=link)
    *_, low, high = rg.predict(g)
    assert low == -high and rg.summary(g).iterations < 60


def test_chances_whose_product_is_beyond_any_decimal():
    """The last rows fail against odds of about exp(10¹⁷) each, but have next to no weight."""
    x, y = [1, 2, 3, 4, 5, 6, *range(10**9, 10**9 + 20)], [0, 0, 1, 0, 1, 1] + [0] * 20
    check(*both([x], y, "probit", weights=[1] * 6 + [1e-40] * 20))


@pytest.mark.parametrize("link", ["logit", "log"])
@pytest.mark.parametrize("offset", [-(10**9), 10**18])
def test_weights_that_are_all_too_long_to_write_down_are_refused(offset, link):
    data = {"x": [1, -1, 2, -2], "y": [0, 1, 1, 0], "o": [offset] * 4}
    with pytest.raises(rg.RegressError, match="extreme predictor, offset or weight"):
        rg.glm("y ~ 0 + x + offset(o)", data, family=LINKS[link])


def test_counts_of_very_different_sizes():
    check(*both([[0, 1, 2, 3, 4]], [1, 3e7, 2e15, 7e22, 1e30], "log", quasi=True))


@each_link
@pytest.mark.parametrize("seed", range(2))
def test_each_row(seed, link):
    _, columns, y = drawn(200 + seed, link)
    g, oracle = both(columns, y, link)
    assert list(rg.fitted(g)) == [nearest(mu) for mu, _ in oracle.means]
    assert list(rg.predict(g)) == list(map(nearest, oracle.eta))
    assert list(rg.resid(g)) == list(map(nearest, oracle.deviance_residuals()))
    assert list(rg.resid(g, "pearson")) == list(map(nearest, oracle.pearson))
    assert list(rg.hatvalues(g)) == list(map(nearest, oracle.leverages()))


Z_SQUARED = 2 * mp.erfinv(mp.mpf("0.95")) ** 2


def is_the_nearest_end(end, outwards, is_inside):
    inner, outer = (math.nextafter(end, way) for way in (-outwards, outwards))
    return is_inside((mp.mpf(end) + inner) / 2) and not is_inside((mp.mpf(end) + outer) / 2)


@pytest.mark.parametrize(
    ("link", "last"), [("logit", 6), ("probit", 6), ("log", 6), ("logit", 500)]
)
def test_the_ends_of_a_profile_interval_are_the_nearest_floats(link, last):
    x, y = [1, 2, 3, 4, 5, last], [0, 0, 1, 0, 1, 1]
    g, oracle = both([x], y, link)

    def is_inside(b):
        held = Fit([[1]] * 6, y, link, offset=[b * x_i for x_i in x])
        return held.deviance < oracle.deviance + Z_SQUARED

    ends = rg.confint(g, "x0")
    assert is_the_nearest_end(ends[0, 0], -math.inf, is_inside)
    assert is_the_nearest_end(ends[0, 1], math.inf, is_inside)


@pytest.mark.parametrize("link", ["logit", "probit"])
@pytest.mark.parametrize("weight", [1e-4, 1e-9])
def test_a_profile_whose_held_fit_is_flat(weight, link):
    """By symmetry, one best line of each slope crosses zero at x = 3.5. Many others are as good."""
    x, y = [1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1]
    g, oracle = both([x], y, link, weights=[weight] * 6)

    def is_inside(b):
        held = sum(row_deviance(link, y_i, b * (x_i - 3.5)) for x_i, y_i in zip(x, y))
        return number(weight) * held < oracle.deviance + Z_SQUARED

    ends = rg.confint(g, "x0")
    assert is_the_nearest_end(ends[0, 0], -math.inf, is_inside)
    assert is_the_nearest_end(ends[0, 1], math.inf, is_inside)


@each_link
def test_an_offset_that_a_column_absorbs_may_be_wide(link):
    x, y = [1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1]
    with pytest.warns(rg.RegressWarning, match=r"500 in row 1 to 3000 .*offset\(log\(t\)\)"):
        check(*both([x], y, link, offset=[500 * x_i for x_i in x]))


def test_a_wide_offset_that_nothing_absorbs():
    with pytest.warns(rg.RegressWarning, match="suspiciously wide"):
        g = rg.glm("y ~ offset(t)", {"y": [3, 10, 40], "t": [20, 700, 3582]}, family="poisson")
    assert rg.coef(g)[0] == nearest(mp.log(53 / sum(map(mp.exp, (20, 700, 3582)))))
    assert "overdispersed" in rg.summary(g).notes[0]  # by a χ² of about e³⁵⁶⁰


def test_the_interval_of_a_mean_may_reach_from_zero_to_infinity():
    with pytest.warns(rg.RegressWarning, match="suspiciously wide"):
        g = rg.glm("y ~ offset(t)", {"y": [3, 40], "t": [0, 90000]}, family="quasipoisson")
    means = rg.predict(g, {"t": [90000]}, type="response", interval="confidence")
    assert means.to_list() == [[43, 0, math.inf]]


def test_a_shift_of_x_leaves_the_interval_of_its_slope_alone():
    near, far = (
        rg.glm("y ~ x", {"x": [shift + x for x in range(6)], "y": [0, 0, 1, 0, 1, 1]}, family="bin")
        for shift in (0, 10**12)
    )
    assert rg.confint(far, "x").to_dict() == rg.confint(near, "x").to_dict()


def test_a_profile_narrower_than_floats_can_see():
    """With counts so large, the likelihood is a parabola to 30 digits, and the ends are Wald's."""
    g, oracle = both([[-1, 0, 1]], [10**30, 10**30, 10**30], "log")
    reach = mp.sqrt(Z_SQUARED) * oracle.errors[1]
    assert rg.confint(g, "x0").to_list() == [[nearest(-reach), nearest(reach)]]


@pytest.mark.parametrize("is_near", [True, False])
@pytest.mark.parametrize("power", [20, 21, 26])
def test_each_end_of_a_narrow_profile_is_on_its_own_side(power, is_near, monkeypatch):
    """The rise in deviance is lost in the rounding of floats, which may stray to the other side."""
    if not is_near:
        monkeypatch.setattr("regress.models.generalised.profile.near_end", lambda *_: None)
    x, y = [0, 1, 2, 3], [k * 10**power for k in (1, 2, 5, 7)]
    g, oracle = both([x], y, "log")

    def is_inside(b):
        offset = [b * x_i for x_i in x]
        level = mp.log(sum(y) / sum(map(mp.exp, offset)))
        held = sum(row_deviance("log", number(y_i), level + o) for y_i, o in zip(y, offset))
        return held < oracle.deviance + Z_SQUARED

    ends = rg.confint(g, "x0")
    assert is_the_nearest_end(ends[0, 0], -math.inf, is_inside)
    assert is_the_nearest_end(ends[0, 1], math.inf, is_inside)


def test_the_likelihood_with_its_factorials():
    g, oracle = both([[1, 2, 3, 4]], [2, 0, 70, 1000], "log")
    rows = zip(oracle.y, oracle.means)
    assert rg.log_lik(g) == nearest(
        sum(y * mp.log(mu) - mu - mp.loggamma(y + 1) for y, (mu, _) in rows)
    )
    coins = rg.glm("cbind(h, t) ~ 1", {"h": [1, 3], "t": [3, 1]}, family="binomial")
    assert rg.log_lik(coins) == nearest(mp.log(mp.mpf(4 * 4) / 2**8))


@each_link
def test_balanced_data_have_a_slope_of_exactly_zero(link):
    data = {"x": [-2, -1, 0, 1, 2] * 2, "y": [1, 0, 1, 0, 1, 0, 0, 1, 0, 0]}
    g = rg.glm("y ~ x", data, family=LINKS[link], link=link)
    table = rg.summary(g).coefficients
    assert (table["x", "Estimate"], table["x", "Pr(>|z|)"], rg.vcov(g)[0, 1]) == (0, 1, 0)
    assert rg.anova(g)["x", "Deviance"] == 0 and set(rg.fitted(g)) == {0.4}


@each_link
def test_a_saturated_model_goes_through_every_row(link):
    data = {"g": ["a", "b", "c"], "y": [0.1, 0.5, 0.7]}
    g = rg.glm("y ~ g", data, family="quasi" + LINKS[link], link=link)
    assert (rg.deviance(g), list(rg.fitted(g))) == (0, data["y"])
    assert (set(rg.resid(g)), set(rg.hatvalues(g))) == ({0}, {1})
    assert all(map(math.isnan, [rg.summary(g).dispersion, *rg.rstudent(g), rg.confint(g)[0, 0]]))


def test_an_exact_curve_with_rows_to_spare():
    g = rg.glm("y ~ x", {"x": [0, 1, 2, 3], "y": [1, 2, 4, 8]}, family="poisson")
    assert (rg.deviance(g), set(rg.resid(g)), rg.coef(g)[0]) == (0, {0}, 0)


def test_a_level_with_one_row_has_a_leverage_of_one():
    data = {"g": list("aaaab"), "x": [1, 2, 3, 4, 5], "y": [1, 3, 2, 7, 4]}
    g = rg.glm("y ~ x + g", data, family="poisson")
    assert (rg.hatvalues(g)[4], rg.resid(g)[4], rg.fitted(g)[4]) == (1, 0, 4)
    assert all(math.isnan(f(g)[4]) for f in (rg.rstandard, rg.rstudent, rg.cooks_distance))


def test_a_mean_halfway_between_two_floats_goes_to_the_even_one():
    for y, even in (([2**53, 2**53 + 2], 2**53), ([2**53 + 2, 2**53 + 4], 2**53 + 4)):
        assert rg.fitted(rg.glm("y ~ 1", {"y": y}, family="poisson"))[0] == even


def is_separated(rows, y):
    """By brute force: a separating line can be moved to go through two of the points."""
    for (a, b), (c, d) in itertools.permutations(set(rows), 2):
        sides = [
            ((c - a) * (z - b) - (d - b) * (x - a)) * (2 * s - 1) for (x, z), s in zip(rows, y)
        ]
        if min(sides) >= 0 < max(sides):
            return True
    return False


def test_there_is_an_estimate_just_when_no_line_separates():
    r, verdicts = random.Random(1), []
    for _ in range(40):
        rows = [(0, 0), (0, 1), (1, 0), *((r.randint(0, 2), r.randint(0, 2)) for _ in range(4))]
        y = [r.randint(0, 1) for _ in rows]
        data = {"x": [Fraction(x, 3) for x, _ in rows], "z": [z for _, z in rows], "y": y}
        verdicts.append(is_separated(rows, y))
        if verdicts[-1]:
            with pytest.raises(rg.RegressError, match="no finite estimate"):
                rg.glm("y ~ x + z", data, family="binomial")
        else:
            assert rg.df_residual(rg.glm("y ~ x + z", data, family="binomial")) == 4
    assert 10 < sum(verdicts) < 30


@pytest.mark.parametrize("link", ["logit", "probit", "log"])
def test_rows_in_batches_are_the_nearest_floats_too(link):
    """There are many rows of each kind: no successes, some, and all, at either sign of η."""
    x = [(i * 37 % 101 - 50) / 20 for i in range(150)]
    counts = [min(2, max(0, round(1 + x_i / 4 + (i % 5 - 2) * 0.7))) for i, x_i in enumerate(x)]
    y, family = (counts, "poisson") if link == "log" else ([k / 2 for k in counts], "binomial")
    g = rg.glm("y ~ x", {"x": x, "y": y}, family=family, link=link, weights=[2] * len(x))
    oracle = Fit([[1, x_i] for x_i in x], y, link, [2] * len(x))
    rows = list(zip(oracle.deviance_residuals(), oracle.pearson, oracle.leverages()))
    assert list(rg.fitted(g)) == [nearest(mu) for mu, _ in oracle.means]
    assert list(rg.hatvalues(g)) == [nearest(h) for _, _, h in rows]
    assert list(rg.resid(g)) == [nearest(d) for d, _, _ in rows]
    deleted = [mp.sign(d) * mp.sqrt(d * d + h * r * r / (1 - h)) for d, r, h in rows]
    assert list(rg.rstudent(g)) == list(map(nearest, deleted))


def test_the_doubt_in_the_weights_reaches_the_forms_but_is_not_magnified():
    x, y = [1000 + i for i in range(12)], [0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1, 1]
    g = rg.glm("y ~ x", {"x": x, "y": y}, family="binomial")
    oracle = Fit([[1, x_i] for x_i in x], y, "logit", start=list(rg.coef(g)))

    def check(fit):
        for form, h, w in zip(fit.forms, oracle.leverages(), oracle.w):
            doubt = 4 * number(fit.peak.doubt) * h / w
            assert abs(number(form.value) - h / w) + doubt <= number(form.error) < 100 * doubt

    g.precisely(check)


def test_a_batch_of_probit_points_covers_the_doubt_in_eta():
    eta, doubt = Column([-79, 1, 30, 79], Fraction(1, 10)), Fraction(1, 10**25)
    for given in (0, doubt):
        batch = precisely(lambda d=given: point_at(PROBIT, Batch(eta, bounded(d).value))[0])
        for i in range(len(eta)):
            ratio = mp.ncdf(number(eta[i] * (1 + given))) / number(batch.column[i])
            assert abs(ratio - 1) <= number(batch.doubt) < 1e-20
