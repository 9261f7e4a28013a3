"""What the functions on models accept, what they give back, and what they refuse."""

import math
import pickle

import pytest

import regress as rg

D = {
    "x": [1, 2, 3, 4, 5, 6],
    "y": [2, 3, 7, 6, 11, 13],
    "g": list("aababb"),
    "z": [1, 0, 2, 5, 3, 4],
}
M = rg.lm("y ~ x + z", D)
CARS = rg.dataset("mtcars")


@pytest.mark.parametrize(
    ("formula", "data", "message"),
    [
        ("y ~ xx", D, "no column 'xx'; did you mean 'x'"),
        ("y ~ x", {"x": [1, 2], "y": [1]}, "unequal lengths"),
        ("y ~ x", D | {"x": [1, 2, math.inf, 4, 5, 6]}, "x is inf in row 3"),
        ("y ~ x", D | {"y": [1, 2, 3, -math.inf, 5, 6]}, "y is -inf in row 4"),
        ("y ~ I(x/z)", D, r"I\(x/z\) is inf in row 2, where x = 2.0, z = 0.0"),
        ("mpg ~ log(vs)", CARS, r"row 1 \(Mazda RX4\)"),
        ("g ~ x", D, r"response g must be numbers.*row 1 is 'a'"),
        ("y ~ log(g)", D, "g must be numbers"),
        ("y ~ x", {"x": [], "y": []}, "no rows"),
        ("y ~ x", {"x": [None, 1], "y": [1, None]}, r"no rows .*y in 1, x in 1"),
        ("~ x", D, "needs a response"),
        ("1 ~ x", D, "single number"),
        ("y ~ mean(x)", D, "not a column"),
        ("y ~ scale(x - x)", D, "no spread"),
        ("y ~ poly(x, 6)", D, "more than 6 distinct values"),
        ("y ~ poly(x, z)", D, "z must be a single"),
        ("y ~ poly(x, 2, 3, 4)", D, r"do not fit poly\(x, degree, raw\)"),
        ("y ~ relevel(g, 'c')", D, "no level 'c'"),
        ("y ~ relevel(factor(x), 8)", D, 'quote it: ref = "8"'),
        ("y ~ factor(g, levels = 'a')", D, "row 3 has 'b'"),
        ("y ~ I(x:z)", D, r"use \*"),
        (D, "y ~ x", "a formula is text"),
    ],
)
def test_bad_input_is_named(formula, data, message):
    with pytest.raises(rg.RegressError, match=message):
        rg.lm(formula, data)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rg.lm("y ~ x", D, weights=[1, 2]), "2 weights for 6 rows"),
        (lambda: rg.lm("y ~ x", D, weights="z - 1"), "row 2 it is -1.0"),
        (lambda: rg.lm("y ~ x", D, weights=[0] * 6), "all the weights are zero"),
        (lambda: rg.lm("y ~ x", D, weights="1/z"), "inf in row 2"),
        (lambda: rg.lm("y ~ x", D, subset="x"), "must be a condition"),
        (lambda: rg.lm("y ~ x", D, subset="x > 9"), "subset chooses none"),
        (lambda: rg.lm("y ~ x", D, subset=[0, 9]), "position 9"),
        (lambda: rg.lm("y ~ x", D, subset=[True]), "1 booleans"),
        (lambda: rg.lm_fit([[1], [2]], [1]), "unequal lengths"),
        (lambda: rg.summary(D), "expected a model"),
        (lambda: rg.summary(M, robust="HC9"), "'HC0'"),
        (lambda: rg.confint(M, level=95), "between 0 and 1"),
        (lambda: rg.confint(M, "w"), "no coefficient 'w'"),
        (lambda: rg.predict(M, {"x": [1]}), "no column 'z'"),
        (lambda: rg.predict(M, {"x": [1], "z": ["a"]}), "z must be numbers"),
        (lambda: rg.predict(M, interval="both"), "'confidence'"),
        (lambda: rg.drop1(M, "~ g"), "no term 'g'"),
        (lambda: rg.drop1(M, test="Chisq"), "'F'"),
        (lambda: rg.aic(M, k=-1), "k must be"),
        (lambda: rg.vif(rg.lm("y ~ x", D)), "two or more terms"),
        (lambda: rg.vif(rg.lm("y ~ x + I(2 * x)", D)), "aliased"),
        (lambda: rg.step(M, "~ x"), "upper scope lacks"),
        (lambda: rg.step(M, {"lower": "~ g"}), "which the model lacks"),
        (lambda: rg.step(M, direction="up"), "'forward'"),
        (lambda: rg.update(rg.lm_fit([[1], [2]], [1, 3]), "~ 1"), "no formula"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(rg.RegressError, match=message):
        call()


def test_an_identifier_as_a_factor_is_refused_before_it_is_expanded():
    data = {"id": [f"id{i}" for i in range(5000)], "y": range(5000)}
    with pytest.raises(rg.RegressError, match=r"id has a different value .* limit for that is 100"):
        rg.lm("y ~ .", data)
    with pytest.raises(rg.RegressError, match=r"limit of 1,024; the term id alone has 4,999"):
        rg.lm("y ~ id", data, subset=[0, *range(5000)])


@pytest.mark.parametrize(
    "subset",
    ["x > 2", [False, False, True, True, True, True], [2, 3, 4, 5], range(2, 6), slice(2, None)],
)
def test_every_way_to_choose_rows(subset):
    m = rg.lm("y ~ x", D, subset=subset)
    assert rg.coef(m).to_list() == [-1.1, 2.3]
    assert rg.resid(m).names == ("3", "4", "5", "6")


def test_a_row_chosen_twice_counts_twice():
    twice = rg.lm("y ~ x", D, subset=[0, 0, 1, 2, 3, 4, 5])
    assert list(rg.coef(twice)) == list(rg.coef(rg.lm("y ~ x", D, weights=[2, 1, 1, 1, 1, 1])))


def test_a_list_of_rows_is_data_too():
    rows = [dict(zip(D, row)) for row in zip(*D.values())]
    assert rg.coef(rg.lm("y ~ x + z", rows)).to_dict() == rg.coef(M).to_dict()


def test_repeated_codes_typed_as_text_are_a_factor():
    assert rg.coef(rg.lm("y ~ g", D | {"g": list("448488")})).names == ("(Intercept)", "g8")


def test_a_column_that_is_taken_away_need_not_be_usable():
    data = {"y": D["y"], "x": D["x"], "day": [f"2024-01-0{k}" for k in D["x"]]}
    assert rg.coef(rg.lm("y ~ . - day", data)).names == ("(Intercept)", "x")


def test_the_dot_does_not_repeat_a_column_written_in_another_case():
    assert rg.coef(rg.lm("Y ~ X + . - g", D)).names == ("(Intercept)", "X", "z")


def test_a_constant_column_is_the_intercept_of_lm_fit():
    s = rg.summary(rg.lm_fit(rg.cbind(D["x"], D["z"], 5), D["y"]))
    assert (s.r_squared, s.f_statistic) == (rg.summary(M).r_squared, rg.summary(M).f_statistic)
    assert list(rg.predict(s.model, [[1, 1, 5]])) == [rg.fitted(M)[0]]


def test_update_keeps_what_it_is_not_told_to_change():
    m = rg.lm("mpg ~ wt", CARS, weights="hp", subset="cyl > 4")
    assert rg.update(m, "log(.) ~ . + am").call.split() == (
        [
            "lm(formula",
            "=",
            "log(mpg)",
            "~",
            "wt",
            "+",
            "am,",
            "data",
            "=",
            "mtcars,",
            "subset",
            "=",
            "cyl",
            ">",
            "4,",
            "weights",
            "=",
            "hp)",
        ]
    )
    assert rg.update(m, weights=None, subset=None).call == "lm(formula = mpg ~ wt, data = mtcars)"
    assert rg.nobs(rg.update(m, data=CARS[:10])) == 7  # three of the first ten have 4 cylinders


def test_step_keeps_to_the_rows_of_the_first_model():
    cars = CARS.with_column("drat", [None, *CARS["drat"][1:]])
    chosen = rg.step(rg.lm("mpg ~ wt + drat", cars), trace=False)
    assert (chosen.formula, rg.nobs(chosen)) == ("mpg ~ wt", 31)
    with pytest.raises(rg.RegressError, match="missing in row 1"):
        rg.step(rg.lm("mpg ~ wt", cars), "~ . + drat", trace=False)


def test_step_respects_its_bounds():
    def chosen(start, *scope, **options):
        return rg.step(rg.lm(start, CARS), *scope, trace=False, **options).formula

    # The expected formulas are R's.
    assert chosen("mpg ~ .") == "mpg ~ wt + qsec + am"
    assert chosen("mpg ~ wt + drat", {"lower": "~ drat"}) == "mpg ~ wt + drat"
    assert chosen("mpg ~ 1", "~ wt + hp", direction="forward", steps=1) == "mpg ~ wt"
    assert chosen("mpg ~ wt + hp", "~ .^2") == "mpg ~ wt + hp + wt:hp"


@pytest.mark.parametrize(
    "result",
    [M, rg.summary(M, robust="HC1"), rg.anova(M), rg.confint(M), rg.predict(M, se_fit=True)],
)
def test_results_are_immutable_and_can_be_pickled(result):
    text = str(result)
    assert str(pickle.loads(pickle.dumps(result))) == text
    with pytest.raises(AttributeError, match="immutable"):
        result.anything = 1
