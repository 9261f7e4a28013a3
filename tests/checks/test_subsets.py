"""`best_subsets`: leaps's tables, and the winners of an exact fit of every subset."""

import math
import random
from itertools import combinations

import mpmath as mp
import pytest

import regress as rg
from reference.textbook import Fit, exact, real
from tests.checks.cases import data, drawn, each, fitted, near

CARS = data("cars")


@each("subsets")
def test_it_agrees_with_leaps(case):
    options = {name: case[name] for name in ("method", "nvmax", "force_in")}
    best = rg.best_subsets(fitted(case), **options)
    assert list(best.table.row_names) == case["sizes"]
    for heading, column in case["table"].items():
        assert list(best[:, heading]) == near(column)
    for size, expected in zip(best.subsets, case["coef"]):
        assert best.coef(size).to_dict() == pytest.approx(expected, rel=1e-8, abs=0)


def assert_none_is_better(m):
    X = [exact(row) for row in rg.model_matrix(m).to_list()]
    y, w = exact(m.recipe.table["y"]), m.weights and [m.weights[i] for i in range(len(X))]
    best, p, lowest = rg.best_subsets(m), len(m.names), {}
    for size in range(1, p):
        subsets = [(0, *places) for places in combinations(range(1, p), size)]
        fits = [Fit([[row[j] for j in places] for row in X], y, w) for places in subsets]
        if rss := {places: fit.rss for places, fit in zip(subsets, fits) if fit.C}:
            lowest[size] = min(rss.values())
            assert rss[best.subsets[size]] == lowest[size]
    assert list(best[:, "rss"]) == list(map(float, lowest.values()))


@pytest.mark.parametrize("seed", range(6))
def test_no_subset_is_better(seed):
    assert_none_is_better(drawn(seed, n=10, p=5)[0])


def noise(seed, names, n=9):
    draw = random.Random(seed)
    return {name: [draw.randrange(-20, 20) for _ in range(n)] for name in names}


@pytest.mark.parametrize("seed", range(3))
def test_an_aliased_column_competes_too(seed):
    d = noise(seed, "abce")
    d["y"] = [9 * (a + b) + e for a, b, e in zip(d["a"], d["b"], d["e"])]
    m = rg.lm("y ~ a + b + I(0 * a) + I(2 * c) + c + I(a + b)", d)
    assert_none_is_better(m)
    for method in ("exhaustive", "forward"):
        assert rg.best_subsets(m, method=method).coef(1).names == ("(Intercept)", "I(a + b)")


def test_more_columns_than_rows():
    m = rg.lm("y ~ .", noise(1, "abcdefy", n=5))
    assert_none_is_better(m)
    best = rg.best_subsets(m, method="forward")
    assert (best["4", "rss"], math.isnan(best["1", "cp"])) == (0, True)
    with pytest.raises(rg.RegressError, match="cp is undefined"):
        best.size("cp")
    with pytest.raises(rg.RegressError, match="as many rows as columns"):
        rg.best_subsets(m, method="backward")


@pytest.mark.parametrize("method", ["exhaustive", "forward", "backward"])
@pytest.mark.parametrize(("gap", "winner"), [(1, "b"), (0, "a"), (-1, "a")])
def test_a_lead_far_below_a_floats_last_digit_decides_and_a_tie_goes_to_the_first(
    method, gap, winner
):
    d = {"a": [1, 0, 0], "b": [0, 1, 0], "y": [10**60, 10**60 + gap, 10**60]}
    assert rg.best_subsets(rg.lm("y ~ 0 + a + b", d), method=method).coef(1).names == (winner,)


def test_a_perfect_fit_does_not_make_every_larger_subset_a_contender():
    d = noise(2, "abcdefghijklmnopqrst", n=30)
    best = rg.best_subsets(rg.lm("I(c + t) ~ " + " + ".join(d), d))
    assert best.coef(2).to_dict() == {"(Intercept)": 0, "c": 1, "t": 1}
    assert list(best[1:, "rss"]) == [0] * 19
    assert best.coef(3).names == ("(Intercept)", "a", "c", "t")
    assert best.coef(6).names == ("(Intercept)", *"abcdet")


@pytest.mark.parametrize("seed", range(6))
def test_of_subsets_that_fit_as_well_as_the_whole_the_first_is_chosen(seed):
    d = noise(seed, "abcey")
    m = rg.lm("I(3 * b + c) ~ a + I(b * 7) + I(c * 3) + b + c + e", d)
    assert rg.best_subsets(m).subsets[2] == (0, 2, 3)
    assert rg.best_subsets(m).subsets[3] == (0, 1, 2, 3)
    assert rg.best_subsets(rg.lm("y ~ .", noise(seed, "abcdefy", n=4))).subsets[3] == (0, 1, 2, 3)


@pytest.mark.parametrize("seed", range(2))
def test_the_table_and_the_coefficients_are_the_nearest_floats(seed):
    m, whole = drawn(seed, p=4)
    best, tss, n = rg.best_subsets(m), whole.on([0]).rss, 12
    for size, places in best.subsets.items():
        fit = whole.on(places)
        with mp.workdps(50):
            bic = n * mp.log(real(fit.rss / tss)) + len(places) * mp.log(n)
        adjusted = 1 - fit.rss / fit.df / (tss / (n - 1))
        cp = fit.rss / (whole.rss / whole.df) - n + 2 * len(places)
        expected = [fit.rss, 1 - fit.rss / tss, adjusted, cp, bic]
        assert list(best[str(size), :]) == list(map(float, expected))
        assert list(best.coef(size)) == list(rg.coef(best.fit(size))) == list(map(float, fit.beta))


def test_the_choices_of_islrs_lab():
    m = rg.lm("Salary ~ .", data("hitters"))
    best = rg.best_subsets(m)
    assert [best.size(name) for name in ("adjr2", "cp", "bic")] == [11, 10, 6]
    assert best.which["1", "CRBI"] and not best.which["1", "Hits"]
    assert best.to_dict()["columns"]["2"] == ["(Intercept)", "Hits", "CRBI"]
    X, beta = rg.model_matrix(m), best.coef(6)
    assert list(X[:, beta.names] @ beta) == near(list(rg.predict(best.fit(6), X)))


def test_names_stay_text_in_html():
    html = rg.best_subsets(rg.lm("y ~ .", noise(0, ["<b>", "a", "y"])))._repr_html_()
    assert "&lt;b&gt;" in html and "<b>" not in html


@pytest.mark.parametrize(
    ("formula", "options", "message"),
    [
        ("mpg ~ 1", {}, "no columns to choose from"),
        ("I(0 * mpg) ~ wt", {}, "nothing for the columns to explain"),
        ("mpg ~ wt", {"nvmax": 0}, "nvmax must be"),
        ("mpg ~ wt", {"nvmax": 1.5}, "nvmax must be"),
        ("mpg ~ wt", {"method": "seqrep"}, "no method"),
        ("mpg ~ wt + hp", {"force_in": "wtt"}, "did you mean 'wt'"),
        ("mpg ~ .^2", {}, 'use nvmax=4, or method="forward"'),
    ],
)
def test_refusals(formula, options, message):
    with pytest.raises(rg.RegressError, match=message):
        rg.best_subsets(rg.lm(formula, CARS), **options)


def test_a_glm_a_size_not_searched_and_an_endless_search_are_refused(monkeypatch):
    with pytest.raises(rg.RegressError, match="a binomial glm"):
        rg.best_subsets(rg.glm("am ~ wt", CARS, family="binomial"))
    with pytest.raises(rg.RegressError, match="from 1 to 2, not 3"):
        rg.best_subsets(rg.lm("mpg ~ wt + hp", CARS)).coef(3)
    monkeypatch.setattr("regress.models.subset_search.MOST_SEEN", 50)
    with pytest.raises(rg.RegressError, match="passed the limit of 50 subsets"):
        rg.best_subsets(rg.lm("mpg ~ .", CARS))


def test_a_number_in_brackets_is_a_size():
    m = rg.lm("mpg ~ wt + hp + qsec", data("cars"))
    best = rg.best_subsets(m)
    assert best[1, "rss"] == rg.deviance(rg.lm("mpg ~ wt", data("cars")))
    assert best[best.size("bic"), "bic"] == min(best[:, "bic"])
    with pytest.raises(rg.RegressError, match="from 1 to 3, not 0"):
        best[0, "rss"]
    with pytest.raises(rg.RegressError, match="no column '2'"):
        rg.best_subsets(m, force_in=2)
