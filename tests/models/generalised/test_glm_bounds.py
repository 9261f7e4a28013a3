"""The bounds of a generalised fit hold even when its steps are stopped early, and they are few."""

import random
from decimal import Decimal
from fractions import Fraction

import pytest

import regress as rg
from reference.glm_oracle import Fit, mp, number
from regress.algebra.blocks import Masked
from regress.models.generalised import ascent, near_end
from regress.models.generalised.groups import matrix_of
from regress.models.generalised.solution import Maximum
from regress.models.generalised.weighted import curvature
from regress.models.resampling import validation
from regress.numbers.batch import Batch
from regress.numbers.bounded import bounded
from regress.numbers.bounded_column import BoundedColumn
from regress.numbers.column import Column
from regress.numbers.precision import precisely

LINKS = {"logit": "binomial", "probit": "binomial", "log": "poisson"}
each_link = pytest.mark.parametrize("link", LINKS)
X = [k / 10 for k in range(-15, 15)]
Y = [int(k % 3 == 0 or k > 22) for k in range(30)]
ROWS, WEIGHTS = [[1, x] for x in X], [5, 8] * 15


def fitted(link):
    return rg.glm("y ~ x", {"x": X, "y": Y}, family=LINKS[link], link=link, weights=WEIGHTS)


def ends_of(x):
    return [mp.mpf(str(x.value)) + side * mp.mpf(str(x.error)) for side in (-1, 1)]


def check_end(g, link, side):
    """The slope at which the deviance has risen by 4 lies within the bound of the end."""
    end = g.precisely(lambda fit: near_end.near_end(fit, 1, bounded(2), side))
    level = Fit(ROWS, Y, link, WEIGHTS).deviance + 4
    held = [Fit([[1]] * 30, Y, link, WEIGHTS, [b * number(x) for x in X]) for b in ends_of(end)]
    assert (held[0].deviance - level) * side < 0 < (held[1].deviance - level) * side


@each_link
def test_the_top_is_within_its_bounds_after_a_long_last_step(link, monkeypatch):
    monkeypatch.setattr(ascent, "CLOSE", 0.03)
    monkeypatch.setattr(ascent, "wanted", lambda: Decimal(1))
    ours = fitted(link).precisely(lambda fit: [fit.deviance, fit.rss, *fit.beta.values()])
    oracle = Fit(ROWS, Y, link, WEIGHTS)
    for x, truth in zip(ours, [oracle.deviance, sum(r * r for r in oracle.pearson), *oracle.beta]):
        low, high = ends_of(x)
        assert low < truth < high and high - low > 1e-18


@each_link
def test_the_inverse_covers_the_doubt_in_the_weights(link):
    """Weights that are all too large by the same share make all of C too small by as much."""

    def entries(fit):
        doubt = Decimal("1e-23")
        fit.peak = fit.peak._replace(doubt=doubt)
        more = 1 + 3 * doubt
        fit.at_top = [(mu * more, rest, slope * more) for mu, rest, slope in fit.at_top]
        return {(j, k): fit.factorisation.inverse(j, k) for j in (0, 1) for k in (0, 1)}

    C = Fit(ROWS, Y, link, WEIGHTS).C
    for place, x in fitted(link).precisely(entries).items():
        low, high = ends_of(x)
        assert low < C[place] < high


def test_columns_far_from_zero_take_one_step_on_decimals(monkeypatch):
    r, bound, steps = random.Random(1), ascent.Ascent._bounded, []
    data = {name: [round(r.gauss(10, 1), 3) for _ in range(2000)] for name in "ab"}
    data["y"] = [int(a + r.gauss(0, 1) > 10) for a in data["a"]]
    monkeypatch.setattr(ascent.Ascent, "_bounded", lambda *a: steps.append(1) or bound(*a))
    rg.glm("y ~ a + b", data, family="binomial")
    assert len(steps) == 1


@each_link
@pytest.mark.parametrize("side", [-1, 1])
def test_an_end_of_a_profile_is_within_its_bound_after_a_long_last_step(side, link, monkeypatch):
    monkeypatch.setattr(near_end._Search, "roughly", lambda self: None)
    monkeypatch.setattr(near_end, "wanted", lambda: Decimal("1e-10"))
    check_end(fitted(link), link, side)


@each_link
@pytest.mark.parametrize("side", [-1, 1])
def test_an_end_allows_for_the_digits_that_a_huge_intercept_takes_from_the_slope(side, link):
    """The intercept absorbs the offset, so the slope's ends are those of the model without it."""
    data = {"x": X, "y": Y, "o": [10**12] * 30}
    g = rg.glm("y ~ x + offset(o)", data, family=LINKS[link], link=link, weights=WEIGHTS)
    check_end(g, link, side)


@pytest.mark.parametrize("by_lengths", [False, True])
@pytest.mark.parametrize("shift", [0, 10**4, 10**9])
def test_the_curvature_is_within_its_doubt(shift, by_lengths, monkeypatch):
    """What is new in x is its weighted sum of squares about its mean. A shift magnifies errors."""
    monkeypatch.setattr("regress.numbers.products.BY_LENGTHS", by_lengths)
    r = random.Random(shift)
    x, w = [shift + r.randint(0, 99) for _ in range(200)], [r.random() / 7 for _ in range(200)]
    matrix = matrix_of([Masked(Column([1] * 200)), Masked(Column(x))], 200)
    H, doubt = precisely(lambda: curvature(matrix, w))
    a, b, c = (sum(Fraction(w_i) * x_i**k for w_i, x_i in zip(w, x)) for k in range(3))
    assert abs(Fraction(H.run.D[1]) / (c - b * b / a) - 1) < doubt < 0.01


@each_link
def test_an_ordinary_end_takes_one_pass_on_decimals(link, monkeypatch):
    g, parabolas, kinds = fitted(link), near_end.parabolas, []

    def counted(family, y, a, eta):
        kinds.append(type(eta[0]))
        return parabolas(family, y, a, eta)

    monkeypatch.setattr(near_end, "parabolas", counted)
    monkeypatch.setattr("regress.models.generalised.profile._Profile", None)
    rg.confint(g)
    assert kinds.count(Decimal) == 4 and kinds.count(float) <= 16


def test_a_wild_step_starts_the_search_for_separation_early(monkeypatch):
    r, check, taken = random.Random(0), ascent.Ascent._check, []
    data = {f"x{j}": [r.randint(1, 6) * (r.random() < 0.02) for _ in range(200)] for j in range(22)}
    data["y"] = [int(r.random() < 0.06) for _ in range(200)]
    monkeypatch.setattr(
        ascent.Ascent, "_check", lambda s, *a: taken.append(len(s.lengths)) or check(s, *a)
    )
    with pytest.raises(rg.RegressError, match="no finite estimate") as early:
        rg.glm("y ~ .", data, family="binomial")
    assert taken[0] < ascent.USUAL_STEPS
    monkeypatch.setattr(ascent, "WILD", float("inf"))
    with pytest.raises(rg.RegressError) as late:
        rg.glm("y ~ .", data, family="binomial")
    assert str(early.value) == str(late.value)


def test_the_squared_errors_of_a_batch_keep_its_doubt_when_added_up():
    batch = precisely(lambda: Batch(Column([1, 4, 5]), Decimal("1e-25")))
    total = precisely(lambda: validation._total(range(3), batch))
    assert total.value == 10 and total.error >= Decimal("1e-24")


@pytest.mark.parametrize(("family", "mse"), [("binomial", 0.25), ("poisson", 0.5)])
def test_rows_with_the_same_squared_error_each_count(family, mse):
    """With η = 0, every chance is ½ and every mean count is 1."""
    g = rg.glm("y ~ 0 + offset(o)", {"y": [0, 1] * 20, "o": [0] * 40}, family=family)
    result = rg.cross_validate(g, [1] * 20 + [2] * 20)
    assert (result.mse, result.adjusted_mse) == (mse, mse)


@each_link
def test_a_deviance_residual_covers_the_error_in_its_eta(link):
    def residuals(fit):
        eta = fit.eta
        fit.eta = BoundedColumn(eta.column + Fraction(1, 10**12), Decimal("1.01e-12"), None)
        return [fit.row(i).deviance for i in range(len(Y))]

    truths = Fit(ROWS, Y, link, WEIGHTS).deviance_residuals()
    for x, truth in zip(fitted(link).precisely(residuals), truths):
        low, high = ends_of(x)
        assert low < truth < high


@pytest.mark.parametrize(
    ("result", "least"),
    [(rg.resid, 10**8), (rg.dfbetas, 0), (lambda m: rg.predict(m, interval="confidence"), 0)],
)
def test_the_results_for_each_row_need_no_second_fit(result, least):
    """With large counts, the terms of a deviance cancel. And g is a large factor."""
    r = random.Random(1)
    data = {"x": [r.random() for _ in range(120)], "g": list("abcdefghijkl") * 10}
    data["y"] = [least + r.randint(0, 10**4 if least else 9) for _ in range(120)]
    m = rg.glm("y ~ g + x", data, family="poisson")
    result(m)
    assert len(m.problem._solutions) == 1


def test_few_deviance_residuals_of_ordinary_counts_are_worked_out_alone(monkeypatch):
    r = random.Random(2)
    x, z = ([round(r.gauss(mean, 1), 4) for _ in range(2000)] for mean in (0, 3))
    y = [sum(r.random() < 1.6**x_i / 20 for _ in range(20)) for x_i in x]
    m = rg.glm("y ~ x + z", {"x": x, "y": y, "z": z}, family="poisson")
    row, asked = Maximum.row, []
    monkeypatch.setattr(Maximum, "row", lambda fit, i: asked.append(i) or row(fit, i))
    rg.resid(m)
    assert len(asked) < 100
