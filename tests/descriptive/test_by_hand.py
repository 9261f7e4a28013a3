"""Small cases whose answers are known without a computer, and the edges of the input."""

import decimal
import math
import pickle
from decimal import Decimal
from fractions import Fraction

import pytest

import regress as rg

X, Y = [1, 2, 3, 4, 5, 6], [2, 3, 7, 6, 11, 13]


def test_the_covariance_of_the_lecture():
    rg.set_seed(123)
    x, y = rg.rnorm(10, range(1, 11)), rg.rnorm(10, range(1, 11))
    by_hand = (x - rg.mean(x)) @ (y - rg.mean(y)) / 9
    assert [round(c, 6) for c in (by_hand, rg.cov(x, y))] == [7.808618, 7.808618]
    assert round(rg.cov(2 * x, 2 * y), 5) == 31.23447
    assert round(rg.cor(x, y), 7) == 0.9495822


def test_every_kind_of_number_means_itself():
    assert rg.mean([True, False, False, True]) == 0.5
    assert rg.mean([Fraction(1, 3), Fraction(2, 3), Decimal("0.5"), 0.5]) == 0.5
    assert rg.var([10**30 + 1, 10**30 + 2, 10**30 + 3]) == 1
    assert rg.median([10**30, 1, -(10**30), 2]) == 1.5
    assert rg.mean(x for x in X) == rg.mean(range(1, 7)) == rg.mean({"a": 3, "b": 4}) == 3.5


def test_nothing_overflows_on_the_way():
    assert rg.mean([1e308, 1e308]) == 1e308
    assert rg.sd([-1e308, 0, 1e308]) == 1e308
    assert rg.sd([-1e-300, 0, 1e-300]) == 1e-300
    assert rg.cor([1e308, 0, -1e308], [1e-300, 2e-300, 3e-300]) == -1


@pytest.mark.parametrize("f", [rg.mean, rg.var, rg.sd, rg.median])
def test_a_missing_value_makes_the_answer_missing_unless_it_is_removed(f):
    assert math.isnan(f([1, None, 3, 8]))
    assert f([1, math.nan, 3, 8], na_rm=True) == f([1, 3, 8])
    assert math.isnan(f([None, None], na_rm=True))


def test_one_value_has_no_spread():
    assert all(map(math.isnan, [rg.var([1]), rg.sd([1]), rg.cov([1], [2]), rg.cor([1], [2])]))


def test_no_complete_row_gives_nan_where_r_allows_it():
    assert math.isnan(rg.cor([1, None], [None, 2], use="na.or.complete"))
    assert math.isnan(rg.cov([1, None], [None, 2], use="pairwise"))


@pytest.mark.parametrize("method", ["pearson", "spearman", "kendall"])
def test_a_constant_has_no_correlation(method):
    with pytest.warns(rg.RegressWarning, match="standard deviation of 'x' is zero"):
        assert math.isnan(rg.cor([0.1, 0.1, 0.1], [1, 2, 4], method=method))
    with pytest.warns(rg.RegressWarning, match="of 'a' is zero") as caught:
        r = rg.cor({"a": [0.1, 0.1, 0.1], "b": [1, 2, 4]}, method=method)
    assert (str(r.to_list()), len(caught)) == ("[[nan, nan], [nan, 1.0]]", 1)
    assert rg.cov([0.1, 0.1, 0.1], [1, 2, 4], method=method) == 0


def test_every_form_of_table_gives_the_same_matrix():
    columns = {"x": X, "y": Y}
    rows = [{"x": x, "y": y} for x, y in zip(X, Y)]
    expected = {"x": {"x": 3.5, "y": 7.8}, "y": {"x": 7.8, "y": 18.8}}
    for table in columns, rows, rg.Table(columns), rg.Matrix(list(zip(X, Y)), col_names=["x", "y"]):
        assert rg.cov(table).to_dict() == rg.var(table).to_dict() == expected


def test_a_matrix_stands_for_its_elements_where_one_column_is_wanted():
    m = rg.Matrix([[1, 2], [3, 10]])
    assert (rg.mean(m), rg.median(m)) == (4, 2.5)


def test_a_table_against_a_column():
    down, across = rg.cov({"x": X, "y": Y}, Y), rg.cov(Y, {"x": X, "y": Y})
    assert (down.to_list(), down.row_names, down.col_names) == ([[7.8], [18.8]], ("x", "y"), None)
    assert (across.to_list(), across.col_names) == ([[7.8, 18.8]], ("x", "y"))


def test_var_drops_whole_rows_of_a_table():
    assert rg.var({"x": [*X, 9], "y": [*Y, None]}, na_rm=True)["x", "x"] == 3.5
    assert rg.var(X, Y) == 7.8
    assert rg.var(iter([*X, None]), use="complete.obs") == 3.5


def test_a_correlation_test_keeps_its_steps():
    test = rg.cor_test([*X, None], [*Y, 5])
    assert (test.x, test.y, test.n) == (tuple(X), tuple(Y), 6)
    assert (test.mean_x, test.mean_y, test.sxx, test.syy, test.sxy) == (3.5, 7, 17.5, 94, 39)
    assert (test.sd_x, test.covariance) == (math.sqrt(3.5), 7.8)
    assert (test.sd_y, test.estimate) == (rg.sd(Y), rg.cor(X, Y))


def test_a_perfect_correlation_has_an_infinite_t():
    test = rg.cor_test([0.1, 0.2, 0.3, 0.4], [0.7, 0.4, 0.1, -0.2])
    assert (test.estimate, test.statistic, test.p_value) == (-1, -math.inf, 0)
    assert test.conf_int == (-1, -1)
    assert "t = -Inf, df = 2, p-value < 2.2e-16" in str(test)
    assert rg.cor_test(X, X, alternative="less").p_value == 1


def test_an_almost_perfect_correlation_has_a_finite_t():
    # y is x plus a wobble orthogonal to it, so t² = (n − 2) × 2e600 / 4e-10.
    x = [-1e300, 1e300, 0, 0]
    y = rg.Vector(x) + rg.Vector([1e-5, 1e-5, -1e-5, -1e-5])
    assert rg.cor_test(x, y).statistic == 1e305


def test_an_interval_can_end_at_exactly_zero():
    # On 1 degree of freedom the quartiles of t are ±1, and here the mean and its error are equal.
    assert str(rg.t_test([0, 2], conf_level=0.5).conf_int) == "(0.0, 2.0)"


def test_data_that_differ_only_in_the_last_digit_can_be_tested():
    x = [10**17 + 1, 10**17 + 3]
    assert rg.t_test(x, mu=10**17 + 1).p_value == 0.5


@pytest.mark.parametrize("f", [rg.cor_test, rg.t_test])
def test_a_result_is_plain_immutable_and_picklable(f):
    test = f(X, Y)
    values = test.to_dict()
    assert pickle.loads(pickle.dumps(test)).to_dict() == values
    assert {type(values[name]) for name in ("statistic", "parameter", "p_value")} == {float}
    assert values["conf_int"] == list(test.conf_int)
    with pytest.raises(AttributeError):
        test.p_value = 0.0


def test_the_callers_decimal_context_plays_no_part():
    def everything():
        results = rg.sd(X), rg.cor(X, Y), rg.quantile(X, 1 / 3).to_dict()
        return results, rg.cor_test(X, Y).to_dict(), rg.t_test(X, Y).to_dict(), str(rg.t_test(X))

    expected = everything()
    strict = decimal.Context(
        prec=2, rounding=decimal.ROUND_UP, traps=list(decimal.DefaultContext.traps)
    )
    with decimal.localcontext(strict) as context:
        assert everything() == expected
        assert not any(context.flags.values())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rg.mean([]), "x has no values"),
        (lambda: rg.mean([1, math.inf]), "x must be finite, but row 2 is inf"),
        (lambda: rg.sd([1, "about 7"]), "about 7"),
        (lambda: rg.mean(rg.factor(["a", "b"])), "x.*'a'"),
        (lambda: rg.mean({"a": X}), "not a table"),
        (lambda: rg.mean(None), "None"),
        (lambda: rg.mean(X, na_rm="no"), "na_rm must be True or False"),
        (lambda: rg.quantile([1, None]), "missing in row 2: pass na_rm=True"),
        (lambda: rg.quantile(X, [0.5, 25]), "probs must be between 0 and 1, not 25"),
        (lambda: rg.cor(X), "both x and y"),
        (lambda: rg.cor(X, Y[:5]), "unequal lengths: 6 and 5"),
        (lambda: rg.cov({"a": X}, Y[:5]), "unequal lengths: 6 and 5"),
        (lambda: rg.cor({"a": [1, 2], "g": ["u", "v"]}), "column 'g'"),
        (lambda: rg.cor({"a": [1, -math.inf]}), "column 'a' must be finite, but row 2"),
        (lambda: rg.cor(X, Y, method="spearmen"), "did you mean 'spearman'"),
        (lambda: rg.cor(X, Y, use="some"), "pairwise.complete.obs"),
        (lambda: rg.cor([1, 2], [1, None], use="all.obs"), "'y' is missing in row 2"),
        (lambda: rg.cor([1, None], [None, 2], use="complete.obs"), "no complete"),
        (lambda: rg.cor_test([1, 2, 3], [1, 2, None]), "at least 3 complete pairs, not 2"),
        (lambda: rg.cor_test(X, Y, method="kendall"), "choices are 'pearson'"),
        (lambda: rg.cor_test(X, Y, conf_level=95), "conf_level must be between 0 and 1"),
        (lambda: rg.t_test(X, alternative="both"), "no alternative 'both'"),
        (lambda: rg.t_test(X, mu=None), "mu must be a finite number"),
        (lambda: rg.t_test([1, None]), "2 or more values of x, but has 1"),
        (lambda: rg.t_test(X, [1]), "2 or more values of y"),
        (lambda: rg.t_test([1], [2], var_equal=True), "3 or more values of x and y together"),
        (lambda: rg.t_test(X, paired=True), "needs y"),
        (lambda: rg.t_test(X, Y[:5], paired=True), "unequal lengths"),
        (lambda: rg.t_test([0.3, 0.4], [0.1, 0.2], paired=True), "x - y is constant"),
        (lambda: rg.t_test([1, 1], [2, 2]), "each constant"),
    ],
)
def test_bad_input_is_refused_by_name(call, message):
    with pytest.raises(rg.RegressError, match=message):
        call()


def test_numbers_that_share_a_float_keep_their_order():
    x = [2**60 + 3, 2**60 + 1, 2**60 + 2]
    assert rg.cor(x, [3, 1, 2], method="spearman") == rg.cor(x, [3, 1, 2], method="kendall") == 1
    assert rg.median([-(2**60), 2**60 + 1]) == 0.5
