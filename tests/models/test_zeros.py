"""A result is 0 only if it truly is, and nan only if the data cannot tell, at any scale."""

import math
import random
from fractions import Fraction

import pytest

import regress as rg
from reference import compare, fuzz
from reference.textbook import Fit, Sweep, Whole, exact, nearest, root


def test_coefficients_that_fade_along_a_chain_never_become_zero():
    X = [[0] * 70 for _ in range(140)]
    for j in range(70):
        X[j][j] = 2
        X[70 + j][j : j + 2] = [1, 1][: 70 - j]
    y = [1] + [0] * 139
    oracle = Sweep([Whole(exact(x)) for x in zip(*X)], Whole(exact(y)), Whole(exact([1] * 140)))
    beta = list(rg.coef(rg.lm_fit(X, y)))
    assert beta == [nearest(oracle.beta(j)) for j in range(70)]
    assert 0 < abs(beta[-1]) < 1e-50


def test_a_fill_value_among_the_data_leaves_a_tiny_robust_error_and_not_zero():
    x, y = [-2.38, 9.96921e36, -0.82, 3.51, -5.43, 4.17], [741, 543, 785, 176, 45, 442]
    g = list("abccbc")
    m = rg.lm("y ~ x + g", {"x": x * 1000, "y": y * 1000, "g": g * 1000})
    o = Fit([exact([1, a, int(k == "b"), int(k == "c")]) for a, k in zip(x, g)], exact(y))
    pulls = [sum(c * a for c, a in zip(o.C[0], row)) * e for row, e in zip(o.X, o.e)]
    error = nearest(root(sum(pull**2 for pull in pulls) / 1000))
    assert rg.summary(m, robust="HC0").coefficients[0, "Std. Error"] == error
    assert f"{error:.2e}" == "2.18e-72"


def test_true_zeros_in_a_large_model():
    draw = random.Random(1)
    columns = {f"x{j}": [draw.randint(-99, 99) / 10 for _ in range(80)] for j in range(40)}
    y = [Fraction(str(a)) / 3 - 1 for a in columns["x7"]]
    m = rg.lm("y ~ .", columns | {"y": y})
    assert {name: b for name, b in rg.coef(m).to_dict().items() if b} == {
        "(Intercept)": -1,
        "x7": 1 / 3,
    }
    assert set(rg.resid(m)) == set(rg.summary(m).residuals) == {0}


@pytest.mark.parametrize("weight", [1e-200, 1e-26, 1, 1e26, 1e200])
def test_what_is_estimable_does_not_depend_on_the_scale_of_the_weights(weight):
    data = {"x": [1, 2, 3, 4, 5], "z": [2, 4, 6, 8, 10], "y": [2, 3, 7, 6, 9]}
    m = rg.lm("y ~ x + z", data, weights=[weight] * 5)
    with pytest.warns(rg.RegressWarning, match="not estimable at row 2:"):
        good, bad = rg.predict(m, {"x": [3, 3], "z": [6, 7]})
    assert (good, math.isnan(bad)) == (5.4, True)


def test_a_row_of_weight_zero_alone_in_its_level_has_no_residual_anywhere():
    m = rg.lm("y ~ g", {"g": list("aabbc"), "y": [1, 3, 4, 6, 9]}, weights=[1, 1, 1, 1, 0])
    for values in (rg.resid(m), rg.summary(m).residuals):
        assert str(list(values)) == "[-1.0, 1.0, -1.0, 1.0, nan]"


def test_nor_does_it_count_among_the_quartiles():
    y = [0, 1, 2, 3, 4, 5, 13, 99]
    m = rg.lm("y ~ g", {"g": list("aaaaaaab"), "y": y}, weights=[1] * 7 + [0])
    assert list(rg.summary(m).residuals) == [-4, -2.5, -1, 0.5, 9]


def test_a_huge_value_in_the_data_makes_no_other_row_estimable():
    x = [1, 2, 3, 4, 9.96921e36]
    m = rg.lm("y ~ x + I(2 * z)", {"x": x, "z": x, "y": [2, 3, 7, 6, 9]})
    with pytest.warns(rg.RegressWarning, match="not estimable at row 2:"):
        good, bad = rg.predict(m, {"x": [3, 3], "z": [3, 4]})
    assert (good, math.isnan(bad)) == (4.5, True)


@pytest.mark.parametrize("seed", [116, 151, 212, 271, 487, 496, 497, *range(7)])
def test_random_models_of_hard_numbers_equal_the_oracle(seed):
    """The first few have `poly` of a vast range, or columns that are aliased but for rounding."""
    ((_, verdicts),) = fuzz.without_r([random.Random(seed)])
    assert len(verdicts) > 20
    assert {name: v.detail for name, v in verdicts.items() if v.kind == compare.WRONG} == {}


def test_a_warning_comes_once_however_many_tries_the_result_takes():
    m = rg.lm("y ~ x", {"x": [1, 0, 1], "y": [4, 3e-300, -4]})
    with pytest.warns(rg.RegressWarning, match="row 2 has a leverage of 1") as heard:
        str(rg.summary(m, robust="HC3"))
    assert len(heard) == 1


def test_a_response_of_zeros_has_robust_covariances_of_zero():
    m = rg.lm("y ~ x", {"x": list(range(30)), "y": [0] * 30})
    assert rg.vcov(m, robust="HC3").to_list() == [[0, 0], [0, 0]]
