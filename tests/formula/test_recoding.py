"""cut, rank, ifelse, pmin, pmax and as.numeric in a formula, above all on new rows."""

import pickle

import pytest

import regress as rg

CARS = rg.dataset("mtcars")
D = {"y": [1, 2, 4, 3, 7, 9], "x": [-1, 0, 1, 2, None, 5], "g": list("abcabc"), "k": list("121212")}


def column(term, **options):
    return list(rg.model_matrix(rg.lm(f"y ~ {term}", D, **options))[:, 1])


@pytest.mark.parametrize(
    "term",
    [
        "cut(hp, 3)",
        "cut(hp, c(0, mean(hp), Inf), labels = c('low', 'high'))",
        "cut(hp, 4, labels = FALSE)",
        "rank(hp)",
        "pmax(hp - mean(hp), 0)",
        "ifelse(hp > 100, 'strong', 'weak')",
        "as.numeric(factor(cyl))",
        "as.numeric(cut(hp, 3))",
    ],
)
def test_a_row_on_its_own_is_predicted_as_it_was_fitted(term):
    m = pickle.loads(pickle.dumps(rg.lm(f"mpg ~ {term}", CARS)))
    for row in (0, 18, 30):
        assert list(rg.predict(m, CARS[[row]])) == [rg.fitted(m)[row]]


def test_a_new_value_ranks_among_the_fitted_ones():
    m = rg.lm("y ~ rank(x)", {"x": [10, 20, 20, 30], "y": [1, 2.5, 2.5, 4]})
    assert list(rg.predict(m, {"x": [25, 20, 99, -99]})) == [3.5, 2.5, 4.5, 0.5]


def test_a_rank_that_depends_on_the_order_of_rows_has_no_new_rows():
    m = rg.lm("mpg ~ rank(hp, ties.method = 'first')", CARS)
    with pytest.raises(rg.RegressError, match="no meaning for new rows"):
        rg.predict(m, {"hp": [110]})


def test_a_missing_value_gets_no_rank_unless_that_is_asked_for():
    assert column("rank(x)") == [1, 2, 3, 4, 5]
    assert column("rank(x, na.last = TRUE)") == [1, 2, 3, 4, 6, 5]


def test_a_new_row_outside_the_fitted_breaks_is_refused():
    with pytest.raises(rg.RegressError, match="outside its breaks in row 2, where hp = 400"):
        rg.predict(rg.lm("mpg ~ cut(hp, 3)", CARS), {"hp": [100, 400]})


def test_a_row_that_the_subset_leaves_out_needs_no_interval():
    assert column("cut(x, c(0, 2, 9))", subset="x > 0") == [0, 0, 1]


def test_only_the_value_that_is_chosen_counts():
    assert column("ifelse(x > 0, sqrt(x^3 / x), -1)") == [-1, -1, 1, 2, 5]
    assert column("ifelse(is.na(x), 3, x)") == [-1, 0, 1, 2, 3, 5]
    assert column("pmin(x, 1, y)") == [-1, 0, 1, 1, 1]
    assert column("pmax(x, 1, na.rm = TRUE)") == [1, 1, 1, 2, 1, 5]
    assert column("pmax(log(x + 1), 0)")[:2] == [0, 0]


GAPPY = {"x": [-1, 0, 1, 2, None, 5, 7, 3], "y": [1, 3, 2, 5, 4, 7, 6, 9], "g": list("ababccab")}


@pytest.mark.parametrize(
    ("term", "name", "rows", "slope"),  # from R
    [
        ("ifelse(x > 5, NA, x)", "{}", 6, 1.2),
        ("ifelse(x > 5, NaN, x)", "{}", 6, 1.2),
        ("ifelse(x > 5, NA_real_, x)", "ifelse(x > 5, NA, x)", 6, 1.2),
        ("ifelse(x > 5, NA, x > 1)", "{}TRUE", 6, 5),
        ('ifelse(g == "c", NA, g)', "{}b", 6, 2.66666666666667),
        ('ifelse(x > 5, NA, ifelse(x < 1, "lo", "hi"))', "{}lo", 6, -3.75),
        ("ifelse(x > 5, NA, ifelse(x < 0, NA, x))", "{}", 5, 1.13513513513514),
        ("log(ifelse(x <= 0, NA, x))", "{}", 5, 2.25135067263093),
        ("scale(ifelse(x > 5, NA, x))", "{}", 6, 2.59229627936314),
        ("is.na(ifelse(x > 5, NA, x))", "{}TRUE", 8, 0.5),
    ],
)
def test_a_row_in_which_na_is_chosen_is_missing(term, name, rows, slope):
    m = pickle.loads(pickle.dumps(rg.lm(f"y ~ {term}", GAPPY)))
    assert (rg.coef(m).names[1], rg.nobs(m)) == (name.format(term), rows)
    assert rg.coef(m)[1] == pytest.approx(slope, rel=1e-13, abs=0)


def test_na_can_be_chosen_wherever_there_is_an_expression():
    term = "ifelse(x <= 5, x, no = NA)"
    assert repr(list(rg.predict(rg.lm(f"y ~ {term}", GAPPY), {"x": [1, 9]}))) == "[3.7, nan]"
    assert rg.nobs(rg.lm(f"{term} ~ y", GAPPY)) == 6
    assert rg.nobs(rg.lm("y ~ x", GAPPY, weights=f"{term} + 2")) == 6
    assert rg.nobs(rg.lm("y ~ x", GAPPY, subset=f"{term} > 0")) == 4
    assert rg.nobs(rg.lm(f"y ~ ifelse({term} > 0, 1, 0)", GAPPY)) == 6
    assert list(rg.aggregate(f"{term} ~ g", GAPPY, max)[term]) == [1, 3, 5]


def test_na_is_not_sodium():
    glass = {"y": GAPPY["y"], "Na": GAPPY["x"]}
    assert rg.nobs(rg.lm("y ~ ifelse(Na > 5, NA, Na)", glass)) == 6
    assert rg.coef(rg.lm("ifelse(y > 8, NA, y) ~ .", glass)).names == ("(Intercept)", "Na")


def test_a_column_called_na_needs_backticks_in_ifelse():
    sales = {"y": GAPPY["y"], "NA": GAPPY["x"]}
    assert rg.nobs(rg.lm("y ~ ifelse(NA > 5, NA_real_, `NA`)", sales)) == 6
    with pytest.raises(rg.RegressError, match="the column or a missing value"):
        rg.lm("y ~ ifelse(y > 5, NA, y)", sales)


def test_as_numeric_counts_levels_from_1():
    assert column("as.numeric(g)") == [1, 2, 3, 1, 2, 3]
    assert column("as.numeric(g == 'b')") == [0, 1, 0, 0, 1, 0]
    with pytest.raises(rg.RegressError, match="'z', which is not a level"):
        rg.predict(rg.lm("y ~ as.numeric(g)", D), {"g": ["z"]})


@pytest.mark.parametrize(
    ("term", "message"),
    [
        ("cut(x, c(0, 2, 9))", "outside its breaks in row 1, where x = -1"),
        ("cut(x)", r"do not fit cut\(x, breaks"),
        ("cut(x, 1)", r"in cut\(x, 1\), breaks must be"),
        ("cut(log(x), 2)", r"log\(x\) is not a number in row 1"),
        ("cut(0 * y, 2)", "only one level"),
        ("rank(log(x))", r"log\(x\) is not a number in row 1"),
        ("pmin(log(x), 1, na.rm = TRUE)", r"log\(x\) is not a number in row 1"),
        ("pmin()", "do not fit pmin"),
        ("pmax(g, 1)", "g must be numbers"),
        ("ifelse(x > 0, 1)", r"do not fit ifelse\(test, yes, no\)"),
        ("ifelse(x > 1, NA, log(x))", "is not a number in row 1"),
        ("ifelse(x < 1, log(x), ifelse(x < 2, NA, x))", "is not a number in row 1"),
        ("ifelse(y > 0, NA, x)", "each has a missing value"),
        ("ifelse(NA, 1, x)", "missing in every row"),
        ("I(x == NA)", "use is.na"),
        ("ifelse(x > 0, c(1, 2), x)", "several values"),
        ("ifelse(x > 0, g, x)", "text and the other numbers"),
        ("as.numeric(k)", r"write as.numeric\(factor\(k\)\)"),
        ("as.numeric(ifelse(y > 2, '1', '0'))", "could mean the numbers that are written"),
    ],
)
def test_what_has_no_one_meaning_is_refused(term, message):
    with pytest.raises(rg.RegressError, match=message):
        rg.lm(f"y ~ {term}", D)
