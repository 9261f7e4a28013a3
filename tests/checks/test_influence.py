"""`dffits` and `dfbetas` say what really happens when a row is left out."""

import math

import mpmath as mp
import pytest

import regress as rg
from reference.textbook import root
from tests.checks.cases import drawn, each, fitted, near
from tests.models.test_large_factors import oracle, sample


@each("influence")
def test_they_agree_with_r(case):
    m = fitted(case)
    shifts = rg.dfbetas(m)
    assert (list(shifts.row_names), list(shifts.col_names)) == (case["rows"], case["names"])
    assert list(rg.dffits(m)) == near(case["dffits"], 1e-8)
    for row, expected in zip(shifts.to_list(), case["dfbetas"]):
        known = [j for j, x in enumerate(row) if x]  # where ours is exactly 0, R has its rounding
        assert [row[j] for j in known] == near([expected[j] for j in known], 1e-8)
        assert all(abs(x) < 1e-12 for j, x in enumerate(expected) if j not in known)


@pytest.mark.parametrize("seed", range(6))
def test_they_equal_an_exact_fit_without_each_row(seed):
    m, fit = drawn(seed)
    for i, (dffit, row) in enumerate(zip(rg.dffits(m), rg.dfbetas(m).to_list())):
        rest, x = fit.without_row(i), fit.X[i]
        variance = rest.rss / rest.df
        assert dffit == float((fit.at(x) - rest.at(x)) / root(variance * fit.form(x), 300))
        errors = [root(variance * fit.C[j][j], 300) for j in range(3)]
        assert row == [float((a - b) / se) for a, b, se in zip(fit.beta, rest.beta, errors)]


@pytest.mark.parametrize("family", ["gaussian", "poisson"])
def test_a_row_moves_no_other_groups_mean_and_a_lone_row_is_undefined(family):
    m = rg.glm("y ~ 0 + g", {"g": list("aaabbbc"), "y": [1, 2, 4, 3, 5, 9, 7]}, family=family)
    assert rg.dfbetas(m).to_list()[0][1:] == [0, 0]
    assert all(map(math.isnan, [rg.dffits(m)[6], *rg.dfbetas(m)[6]]))


def test_with_one_residual_df_there_is_no_sigma_without_a_row():
    assert all(map(math.isnan, rg.dffits(rg.lm("y ~ x", {"x": [1, 2, 4], "y": [1, 5, 6]}))))


def test_for_a_glm_they_are_the_nearest_floats():
    """With one mean for all, it is 3, each weight is 3, each leverage 1/4 and C is 1/12."""
    y = [1, 2, 4, 5]
    m = rg.glm("y ~ 1", {"y": y}, family="poisson")
    with mp.workdps(50):
        parts = [2 * (y_i * mp.log(mp.mpf(y_i) / 3) - y_i + 3) for y_i in y]
        t = [mp.sqrt(d / 0.75 / ((sum(parts) - d / 0.75) / 2)) for d in parts]
        expected = [float(mp.sign(y_i - 3) * t_i / mp.sqrt(3)) for y_i, t_i in zip(y, t)]
    assert list(rg.dffits(m)) == list(rg.dfbetas(m)[:, 0]) == expected


@pytest.mark.parametrize(
    "formula",
    ["y ~ g", "y ~ 0 + g", "y ~ g + x", "y ~ z + g * x", "y ~ g + k + x", "y ~ g + h + x + z + k"],
)
def test_a_large_factor_gives_what_leaving_each_row_out_does(formula):
    data = sample()
    data["h"] = [f"h{i % 13}" for i in range(len(data["y"]))]
    m = rg.lm(formula, data, weights="w")
    fit = oracle(m, data)
    for i, row in list(enumerate(rg.dfbetas(m).to_list()))[::5]:
        rest = fit.without_row(i)
        errors = [root(rest.rss / rest.df * C_j[j], 300) for j, C_j in enumerate(fit.C)]
        assert row == [float((a - b) / se) for a, b, se in zip(fit.beta, rest.beta, errors)]


def test_the_one_row_off_a_perfect_fit_moves_every_level_without_limit():
    data = sample()
    data["y"] = [x + (i == 9) for i, x in enumerate(data["x"])]
    m = rg.lm("y ~ x + g + z", data, weights="w")
    fit = oracle(m, data)
    moves = [a - b for a, b in zip(fit.beta, fit.without_row(9).beta)]
    assert list(rg.dfbetas(m)[9]) == [math.copysign(math.inf, move) for move in moves]


def test_a_level_that_a_row_happens_not_to_move_needs_no_hundreds_of_digits():
    """Small whole numbers make some shifts cancel to 0, which their remainders show."""
    data = {"g": sorted("abcdefghijkl" * 3), "x": [0, 1, 2] * 12, "z": [0, 1, 0] * 12}
    data["x"][3:6], data["z"][3:6] = [1, 2, 3], [1, 2, 1]
    data["y"], data["w"] = [i * i % 7 for i in range(36)], [1] * 36
    m = rg.lm("y ~ g + x + z", data, weights="w")
    fit, shifts = oracle(m, data), rg.dfbetas(m).to_list()
    for i in range(6, 12):
        moves = [a - b for a, b in zip(fit.beta, fit.without_row(i).beta)]
        assert list(map(bool, shifts[i])) == list(map(bool, moves))
    assert max(each.digits for each in m.problem._solutions) < 100
