"""How contrasts, equations and factors are named, what the results do, and what is refused."""

import math
import pickle
from datetime import date
from fractions import Fraction

import pytest

import regress as rg
from regress.models.comparisons.equations import equation

CARS = rg.dataset("mtcars")
DATA = {"g": list("aabbcc"), "x": [1, 2, 2, 5, 3, 7], "y": [1, 3, 4, 8, 9, 11]}
"""The groups' means are 2, 6 and 10."""
M = rg.lm("y ~ g", DATA)
HOLED = rg.lm("mpg ~ factor(cyl) * factor(gear)", CARS)
NAMED = rg.Matrix([[1, 0], [0, 0], [0, 1]], row_names="cba", col_names=["C", "A"])


def coded(contrasts, formula="y ~ g", **options):
    return rg.lm(formula, DATA, contrasts={"g": contrasts}, **options)


@pytest.mark.parametrize(
    ("contrasts", "wanted"),
    [
        ("contr.sum", {"(Intercept)": 6, "g1": -4, "g2": 0}),
        ("helmert", {"(Intercept)": 6, "g1": 2, "g2": 2}),
        ("poly", {"(Intercept)": 6, "g.L": math.sqrt(32), "g.Q": 0}),
        ("treatment", {"(Intercept)": 2, "gb": 4, "gc": 8}),
        (NAMED, {"(Intercept)": 6, "gC": 4, "gA": -4}),
        ([[Fraction(-1, 3)], [0], [Fraction(1, 3)]], {"(Intercept)": 6, "g1": 12}),
    ],
)
def test_contrasts_survive_update_step_predict_and_pickling(contrasts, wanted):
    m = coded(contrasts)
    without = rg.update(m, "~ 1")
    for same in (
        pickle.loads(pickle.dumps(m)),
        rg.update(without, "~ g"),
        rg.step(without, "~ g", trace=False),
        rg.update(M, contrasts={"g": contrasts}),
    ):
        assert rg.coef(same).to_dict() == wanted
        assert list(rg.predict(same, {"g": ["c", "a"]})) == [10, 2]
    assert rg.coef(rg.update(m, contrasts=None)).names == ("(Intercept)", "gb", "gc")
    assert rg.anova(m, coded(contrasts, "y ~ g + x"))[1, "Df"] == 1


def test_a_kind_of_contrasts_suits_the_levels_that_are_left():
    m = rg.update(coded("sum"), subset='g != "a"')
    assert rg.coef(m).to_dict() == {"(Intercept)": 8, "g1": -2}
    assert 'list(g = "contr.sum")' in coded("sum").call


def test_contrasts_can_wait_for_their_factor():
    with pytest.warns(rg.RegressWarning, match="g, which is not in the model yet"):
        m = coded("sum", "y ~ 1")
    assert rg.coef(rg.step(m, "~ g", trace=False))["g1"] == -4


def test_a_factor_is_found_without_its_backticks_or_with_other_spaces():
    data = DATA | {"my g": DATA["g"]}
    m = rg.lm("y ~ `my g`", data, contrasts={"my g": "sum"})
    assert rg.coef(m)["`my g`1"] == -4
    assert rg.linear_hypothesis(m, "`my g`1 = -4")[1, "F"] == 0
    assert rg.emmeans(m, "my g").to_dict() == rg.emmeans(m, "`my g`").to_dict()
    m = rg.lm('y ~ relevel(g, "c")', data, contrasts={"relevel(g,'c')": "sum"})
    assert list(rg.coef(m)) == [6, 4, -4]
    assert list(rg.emmeans(m, "g")[:, "emmean"].to_dict().items()) == [
        ("c", 10),
        ("a", 2),
        ("b", 6),
    ]


def test_type_3_keeps_a_matrix_that_has_too_few_columns():
    table = rg.anova(coded([[0], [0], [1]]), type=3)  # c against a and b together
    assert list(table["g", ["Sum Sq", "Df"]]) == [48, 1]


NAMES = [
    "(Intercept)",
    "x",
    "x1",
    "e5",
    "g-1",
    "gNew York",
    "gNew",
    "g(0,5]",
    "g<=2",
    "x:g-1",
    "b0",
]


@pytest.mark.parametrize(
    ("text", "row", "right"),
    [
        ("x", {"x": 1}, 0),
        ("x1-x==1e5", {"x1": 1, "x": -1}, 100000),
        ("g-1-x:g-1 = -1", {"g-1": 1, "x:g-1": -1}, -1),
        ("gNew York = gNew + .1", {"gNew York": 1, "gNew": -1}, Fraction(1, 10)),
        ("((Intercept) + g(0,5]) / (1/3) = 2", {"(Intercept)": 3, "g(0,5]": 3}, 2),
        ("g<=2 = e5 * 2", {"g<=2": 1, "e5": -2}, 0),
        ("2 x + 3x1 - -x = 1/3", {"x": 3, "x1": 3}, Fraction(1, 3)),
        ("1 = b0", {"b0": -1}, -1),
    ],
)  # fmt: skip
def test_equations_are_read_whatever_the_names(text, row, right):
    assert equation(text, tuple(NAMES)) == ({NAMES.index(x): row[x] for x in row}, right)


def test_a_hypothesis_can_be_a_matrix():
    wanted = rg.linear_hypothesis(M, ["gb - gc = 1", "gc = 0"]).to_list()
    named = rg.Matrix([[-1, 1, 0], [1, 0, 0]], col_names=["gc", "gb", "(Intercept)"])
    for L in ([[0, 1, -1], [0, 0, 1]], named):
        table = rg.linear_hypothesis(M, L, [1, 0])
        assert str(table.to_list()) == str(wanted)
        assert "1 gb - 1 gc = 1" in str(table)
    assert rg.linear_hypothesis(M, [0, 1, 0], 4)[1, "F"] == 0


def test_with_an_empty_cell_only_what_needs_it_is_unknown():
    means, pairs = rg.emmeans(HOLED, "cyl"), rg.tukey_hsd(HOLED, "factor(cyl)")
    assert [math.isnan(x) for x in means[:, "emmean"]] == [False, False, True]
    assert [math.isnan(x) for x in pairs[:, "p adj"]] == [False, True, True]
    table = rg.anova(HOLED, type=3)
    assert table["factor(cyl)", "Df"] == 1
    assert table["factor(cyl)", "Pr(>F)"] == pairs["6-4", "p adj"]
    assert "only what the data can estimate" in str(table)
    turned = rg.lm("mpg ~ relevel(factor(cyl), 3) * relevel(factor(gear), 2)", CARS)
    assert str(rg.anova(turned, type=3).to_list()) == str(table.to_list())


def test_a_factor_made_from_numbers_has_levels_like_any_other():
    m = rg.lm("y ~ I(x > 2)", DATA)
    assert rg.emmeans(m, "I(x > 2)")[:, "emmean"].to_dict() == {"FALSE": 8 / 3, "TRUE": 28 / 3}
    m = rg.lm('y ~ factor(g, labels = c("z", "y", "x"))', DATA)
    assert rg.tukey_hsd(m, "g").row_names == ("y-z", "x-z", "x-y")


def test_a_date_is_held_at_its_mean_or_where_it_is_told():
    days = [date(2020, 1, x) for x in DATA["x"]]
    m, plain = rg.lm("y ~ g + day", DATA | {"day": days}), rg.lm("y ~ g + x", DATA)
    assert rg.emmeans(m, "g").to_dict() == rg.emmeans(plain, "g").to_dict()
    wanted = rg.emmeans(plain, "g", at={"x": 9}).to_dict()
    for day in ("2020-01-09", date(2020, 1, 9)):
        assert rg.emmeans(m, "g", at={"day": day}).to_dict() == wanted


def test_the_whole_grid_is_never_made():
    data = {f"g{j}": [f"l{(i * i // (j + 2) + i) % 3}" for i in range(90)] for j in range(25)}
    m = rg.lm("y ~ .", data | {"y": [i * i % 17 for i in range(90)]})
    assert rg.tukey_hsd(m, "g7")["l2-l0", "diff"] == rg.coef(m)["g7l2"]


def test_without_residual_degrees_of_freedom_there_are_means_but_no_errors():
    m = rg.lm("y ~ g", {"g": list("abc"), "y": [1, 2, 4]})
    assert str(list(rg.emmeans(m, "g")["c"])) == "[4.0, nan, 0.0, nan, nan]"
    assert str(list(rg.tukey_hsd(m, "g")["c-a"])) == "[3.0, nan, nan, nan]"
    assert math.isnan(rg.linear_hypothesis(m, "gb")[1, "F"])
    assert math.isnan(rg.anova(m, type=3)["g", "F value"])


def test_results_pickle_and_keep_a_users_text_as_text():
    m = rg.lm("y ~ `<g>` + `<x>`", {"<g>": ["<b>", "<i>"] * 3, "<x>": DATA["x"], "y": DATA["y"]})
    for table in (rg.emmeans(m, "<g>"), rg.tukey_hsd(m, "<g>"), rg.linear_hypothesis(m, "`<x>`")):
        assert str(pickle.loads(pickle.dumps(table))) == str(table)
        assert "&lt;x&gt;" in table._repr_html_()
        assert not any(tag in table._repr_html_() for tag in ("<x>", "<i>"))


MANY = {"g": [f"g{i // 2}" for i in range(500)], "y": range(500)}
GAPPY = DATA | {"x": [1, 2, None, 5, 3, 7]}
SLOPED = rg.lm("y ~ g + x", DATA)
REFUSED = {
    "given by factor": lambda: rg.lm("y ~ g", DATA, contrasts="sum"),
    "no kind of contrasts 'summ'; did you mean 'sum'": lambda: coded("summ"),
    r"no factor 'cyl'.*'factor\(cyl\)'": lambda: rg.lm(
        "mpg ~ factor(cyl)", CARS, contrasts={"cyl": "sum"}
    ),
    "x is numbers": lambda: rg.lm("y ~ x", DATA, contrasts={"x": "sum"}),
    "must be a name or a matrix": lambda: coded([1, 0, -1]),
    "finite numbers": lambda: coded([[1], [None], [0]]),
    "have 2 rows, but need one for each level": lambda: coded([[1], [0]]),
    "have the rows 'a', 'b', 'd'": lambda: coded(rg.Matrix([[1], [0], [2]], row_names="abd")),
    "250 levels, past the limit": lambda: rg.lm("y ~ g", MANY, contrasts={"g": "poly"}),
    "1, 2 or 3, not 4": lambda: rg.anova(M, type=4),
    "is of one model": lambda: rg.anova(M, SLOPED, type=2),
    "no test 'Chisq'": lambda: rg.anova(M, type=2, test="Chisq"),
    "lacks a margin": lambda: rg.anova(rg.lm("mpg ~ wt:hp + wt:factor(cyl)", CARS), type=3),
    "no coefficient 'gbb'; did you mean 'gb'": lambda: rg.linear_hypothesis(M, "(gc + gbb) = 0"),
    "no hypothesis": lambda: rg.linear_hypothesis(M, []),
    "says nothing": lambda: rg.linear_hypothesis(M, "gb - gb = 1"),
    "'gb = gc' follows from": lambda: rg.linear_hypothesis(M, ["gb", "gc", "gb = gc"]),
    "rhs goes with a matrix": lambda: rg.linear_hypothesis(M, "gb", 1),
    "a column for each coefficient": lambda: rg.linear_hypothesis(M, [[0, 1]]),
    "a row for each value": lambda: rg.linear_hypothesis(M, [[0, 1, 0]], [1, 2]),
    "none missing": lambda: rg.linear_hypothesis(M, [[0, 1, None]]),
    "cannot test 'x = 0'": lambda: rg.linear_hypothesis(rg.lm("y ~ x + I(2 * x)", DATA), "x"),
    "could mean two things": lambda: rg.linear_hypothesis(
        rg.lm("y ~ g + gb", DATA | {"gb": DATA["x"]}), "gb"
    ),
    "expected a model": lambda: rg.emmeans(DATA, "g"),
    "no factor 'h'": lambda: rg.emmeans(M, "g:h"),
    "expected the name of a factor": lambda: rg.emmeans(M, 1),
    r"x is a covariate.*factor\(x\)": lambda: rg.tukey_hsd(SLOPED, "x"),
    "g is named twice": lambda: rg.emmeans(M, "g", by="g"),
    "no predictor 'z'": lambda: rg.emmeans(SLOPED, "g", at={"z": 1}),
    "at gives values by column": lambda: rg.emmeans(SLOPED, "g", at=3),
    "no value for x": lambda: rg.emmeans(SLOPED, "g", at={"x": []}),
    "knows only the levels": lambda: rg.emmeans(SLOPED, "g", at={"g": "z"}),
    "one that is missing": lambda: rg.emmeans(SLOPED, "g", at={"x": [None]}),
    "and so no mean": lambda: rg.emmeans(rg.lm("y ~ g + ifelse(is.na(x), 0, x)", GAPPY), "g"),
    "no factor 'my g'": lambda: rg.emmeans(M, "my g"),
    "made of several columns": lambda: rg.emmeans(
        rg.lm("mpg ~ I(wt > drat)", CARS), "I(wt > drat)"
    ),
    "30,000 combinations": lambda: rg.emmeans(SLOPED, "g:x", at={"x": range(10_000)}),
    "31,125 pairs": lambda: rg.tukey_hsd(rg.lm("y ~ g", MANY), "g"),
    "level must be between": lambda: rg.tukey_hsd(M, "g", level=95),
    r"not log\(y\)": lambda: rg.emmeans(rg.lm("log(y) ~ g", DATA), "g", type="response"),
}


@pytest.mark.parametrize("message", REFUSED)
def test_bad_input_is_refused_with_its_cause(message):
    with pytest.raises(rg.RegressError, match=message):
        REFUSED[message]()


@pytest.mark.parametrize(
    "text",
    ["gb * gc = 0", "1 / gb", "gb / 0", "gb = gc = 0", "gb =", "", "gb gc", "gb) = (gc", "gb(1)",
     "gb ** 2", "gb) + (gc", "1e99999999 gb"],
)  # fmt: skip
def test_what_is_no_linear_equation_is_refused(text):
    with pytest.raises(rg.RegressError, match="is not a linear equation"):
        rg.linear_hypothesis(M, text)


@pytest.mark.parametrize("row", [{"hp": -2, "wt": 1}, rg.Vector([-2, 1], ["hp", "wt"])])
def test_a_row_of_l_that_has_names_goes_by_them(row):
    m = rg.lm("mpg ~ wt + hp", rg.dataset("mtcars"))
    restricted = rg.lm("mpg ~ I(2 * wt + hp)", rg.dataset("mtcars"))
    assert rg.linear_hypothesis(m, row)[1, "F"] == rg.anova(restricted, m)[1, "F"]


@pytest.mark.parametrize(("formula", "hypothesis"), [("mpg ~ wt", {"x": 1}), ("mpg ~ 0", "x = 1")])
def test_a_hypothesis_names_the_coefficient_that_there_is_not(formula, hypothesis):
    with pytest.raises(rg.RegressError, match="no coefficient 'x'"):
        rg.linear_hypothesis(rg.lm(formula, rg.dataset("mtcars")), hypothesis)


def test_a_value_given_twice_does_not_enlarge_tukeys_family():
    m = rg.lm("mpg ~ factor(cyl)", rg.dataset("mtcars"))
    with pytest.raises(rg.RegressError, match="gives 4 twice for cyl"):
        rg.tukey_hsd(m, "cyl", at={"cyl": [4, 4, 6]})
