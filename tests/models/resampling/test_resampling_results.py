"""What is lost is reported; results print and keep; and bad input is refused."""

import io
import json
import math
import pickle
import re
import sys
import threading
from collections import Counter

import pytest

import regress as rg
from regress.printing import progress

CARS = rg.dataset("mtcars")
LINE = rg.lm("mpg ~ wt", CARS)
RARE = {
    "g": list("abbbbccccc"),
    "x": [5, 1, 4, 2, 8, 3, 9, 7, 6, 0],
    "y": [3, 1, 4, 1, 5, 9, 2, 6, 5, 3],
}


def resamples(n, times):
    """The rows of each resample after the seed 1, with the generator set back."""
    rg.set_seed(1)
    rows = [int(k) - 1 for k in rg.sample(n, n * times, replace=True)]
    rg.set_seed(1)
    return [rows[r::times] for r in range(times)]


def gaps(x):
    return list(map(math.isnan, x))


@pytest.mark.parametrize("fit", [rg.lm, lambda *given: rg.glm(*given, family="poisson")])
def test_without_the_first_level_only_the_slope_keeps_its_meaning(fit):
    drawn = resamples(10, 12)
    lacking = [0 not in rows for rows in drawn]
    with pytest.warns(rg.RegressWarning, match=f"{sum(lacking)} of 12 resamples lost a level of g"):
        b = rg.bootstrap(fit("y ~ x + g", RARE), times=12)
    assert b.lost == {"lost a level of g": sum(lacking)}
    assert f"{sum(lacking)} of 12 resamples lost a level of g." in str(b)
    for name in ("(Intercept)", "gb", "gc"):
        assert gaps(b.replicates[:, name]) == lacking
        assert b[name, "resamples"] == 12 - sum(lacking)
        assert b.se[name] == rg.sd(b.replicates[:, name], na_rm=True)
    formula = 'y ~ x + I(g == "b") + I(g == "c")'
    slopes = [rg.coef(fit(formula, rg.Table(RARE)[rows]))["x"] for rows in drawn]
    assert b.replicates[:, "x"].to_list() == slopes


@pytest.mark.parametrize(
    ("x", "statistic", "reason"),
    [
        (rg.lm("y ~ g", RARE), rg.sigma, "lost a level of g"),
        (RARE, lambda d: dict(sorted(Counter(d["g"]).items())), "gave other statistics"),
        (RARE["g"], lambda g: 1 / sum(g == "a"), r"raised an error \(the first: .*by zero"),
        (RARE["g"], lambda g: sum(g == "a") or None, "gave a missing or infinite statistic"),
    ],
)
def test_a_function_that_a_resample_cannot_give_is_counted(x, statistic, reason):
    lacking = [0 not in rows for rows in resamples(10, 12)]
    with pytest.warns(rg.RegressWarning, match=f"{sum(lacking)} of 12 resamples {reason}"):
        b = rg.bootstrap(x, statistic, 12)
    assert gaps(b.replicates[:, 0]) == lacking


def test_a_resample_of_one_row_has_no_line():
    alike = [len(set(rows)) == 1 for rows in resamples(3, 30)]
    with pytest.warns(rg.RegressWarning, match=f"{sum(alike)} of 30 resamples had too few"):
        b = rg.bootstrap(rg.lm("y ~ x", {"x": [1, 2, 3], "y": [1, 3, 2]}), times=30)
    assert gaps(b.replicates[:, 0]) == gaps(b.replicates[:, 1]) == alike


OVERLAP = {"x": range(8), "y": [0, 0, 1, 0, 1, 0, 1, 1]}


def is_separated(rows):
    no, yes = ([i for i in rows if OVERLAP["y"][i] == y] for y in (0, 1))
    return not (no and yes and max(no) > min(yes) and max(yes) > min(no))


@pytest.mark.parametrize("statistic", [None, rg.deviance])
def test_separated_resamples_are_counted(statistic):
    separated = list(map(is_separated, resamples(8, 12)))
    with pytest.warns(rg.RegressWarning, match=f"{sum(separated)} of 12 .* separation"):
        b = rg.bootstrap(rg.glm("y ~ x", OVERLAP, family="binomial"), statistic, 12)
    assert gaps(b.replicates[:, 0]) == separated


def test_a_fold_whose_training_rows_are_separated_is_counted():
    with pytest.warns(rg.RegressWarning, match="2 of 8 rows could not be predicted.*separation"):
        cv = rg.cross_validate(rg.glm("y ~ x", OVERLAP, family="binomial"), list("abcdcebf"))
    assert gaps(cv.predicted) == [i in (2, 4) for i in range(8)]


@pytest.mark.parametrize("folds", [None, [1, 2] * 5])
@pytest.mark.parametrize("family", ["gaussian", "poisson"])
def test_a_row_whose_level_is_in_no_other_fold_is_not_predicted(folds, family):
    with pytest.warns(rg.RegressWarning, match="1 of 10 rows could not be predicted"):
        cv = rg.cross_validate(rg.glm("y ~ g", RARE, family=family), folds)
    fold, g, y = folds or range(10), RARE["g"], RARE["y"]
    means = [
        rg.mean([y[j] for j in range(10) if g[j] == g[i] and fold[j] != fold[i]])
        for i in range(1, 10)
    ]
    assert (gaps(cv.predicted), list(cv.predicted[1:])) == ([True] + [False] * 9, means)
    assert cv.mse == pytest.approx(rg.mean((rg.Vector(y[1:]) - means) ** 2), rel=1e-14)
    assert math.isnan(cv.adjusted_mse)
    assert "1 of 10 rows could not be predicted" in str(cv)


@pytest.mark.parametrize("folds", [None, [1, 2, 1, 2, 1]])
@pytest.mark.parametrize("family", ["gaussian", "poisson"])
@pytest.mark.parametrize("weight", [1e-12, 1e-6, 1, 1e12])
def test_a_level_in_no_other_fold_is_unknown_whatever_its_weight(folds, family, weight):
    d = {"g": list("aabbc"), "y": [1, 3, 4, 8, 100], "w": [1, 1, 1, 1, weight]}
    with pytest.warns(rg.RegressWarning, match="1 of 5 rows could not be predicted"):
        cv = rg.cross_validate(rg.glm("y ~ g", d, family=family, weights="w"), folds)
    assert (list(cv.predicted[:4]), cv.mse) == ([3, 1, 8, 4], (4 + 4 + 16 + 16) / 4)


def test_a_resampled_fit_is_a_model_of_its_own_rows_in_every_use():
    def statistic(m):
        again = pickle.loads(pickle.dumps(m))
        return [rg.coef(rg.update(m, "~ 1"))[0], rg.sigma(again), max(rg.hatvalues(m))]

    expected = [statistic(rg.lm("mpg ~ wt", CARS[rows])) for rows in resamples(32, 3)]
    assert rg.bootstrap(LINE, statistic, 3).replicates.to_list() == expected


def test_a_matrix_is_resampled_by_rows():
    expected = [[rg.cor(CARS[rows]["wt"], CARS[rows]["hp"])] for rows in resamples(32, 3)]
    X = rg.cbind(CARS["wt"], CARS["hp"])
    assert rg.bootstrap(X, lambda X: rg.cor(X)[0, 1], 3).replicates.to_list() == expected


def test_columns_too_many_to_pack_give_the_same(monkeypatch):
    rg.set_seed(1)
    packed = rg.bootstrap(LINE, times=3).replicates.to_list()
    monkeypatch.setattr("regress.algebra.packing.MOST_BITS", 0)
    rg.set_seed(1)
    assert rg.bootstrap(LINE, times=3).replicates.to_list() == packed


def test_splines_keep_the_knots_of_the_whole_data():
    m = rg.lm("mpg ~ ns(wt, df = 3)", CARS)
    fixed = rg.lm_fit(rg.model_matrix(m), CARS["mpg"])
    assert rg.cross_validate(m, "gear").mse == rg.cross_validate(fixed, CARS["gear"]).mse


def test_given_folds_go_with_the_rows_of_the_data():
    d = {"y": [1, None, 3, 5, 8, 100], "w": [1, 1, 1, 1, 1, 0], "site": list("aabbac")}
    cv = rg.cross_validate(rg.lm("y ~ 1", d, weights="w"), "site")
    assert (cv.folds, cv.predicted.to_dict()) == (2, {"1": 4, "3": 4.5, "4": 4.5, "5": 4})
    assert cv.mse == (9 + 2.25 + 0.25 + 16) / 4


def test_with_no_other_term_a_glm_has_the_ties_of_the_linear_model():
    tests = []
    for family in ("gaussian", "binomial"):
        rg.set_seed(1)
        tests.append(rg.permutation_test(rg.glm("am ~ vs", CARS, family=family), times=40))
    linear, logistic = tests
    assert Counter(linear.replicates)[linear.statistic] > 1
    assert (logistic.as_large, list(logistic.replicates)) == (
        linear.as_large,
        list(linear.replicates),
    )


def test_the_p_value_is_never_zero():
    rg.set_seed(1)
    test = rg.permutation_test(LINE, "wt", times=9)
    assert (test.as_large, test.p_value) == (0, 0.1)


def results():
    m = rg.lm("y ~ `<b>`", {"<b>": RARE["x"], "y": RARE["y"]})
    rg.set_seed(1)
    return rg.bootstrap(m, times=39), rg.permutation_test(m, times=5), rg.cross_validate(m)


@pytest.mark.parametrize("k", range(3))
def test_results_keep_and_leave(k, tmp_path):
    result = results()[k]
    again = pickle.loads(pickle.dumps(result))
    assert (str(again), json.loads(json.dumps(again.to_dict()))) == (str(result), result.to_dict())
    rg.write_csv(result, tmp_path / "result.csv")
    assert ["std. error", "p_value", "predicted"][k] in rg.read_csv(tmp_path / "result.csv").names


def test_names_stay_text_in_a_notebook():
    html = results()[0]._repr_html_()
    assert ("<b>" in html, html.count("&lt;b&gt;")) == (False, 2)


def test_too_few_resamples_give_no_interval():
    b = rg.bootstrap(LINE, times=38)
    assert gaps(b.conf_int["wt", :]) == [True, True]
    assert str(b).endswith("needs at least 39 resamples.")


def test_progress_shows_once_on_a_terminal_and_is_wiped_by_an_interrupt(monkeypatch):
    painted = threading.Event()

    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def fileno(self):
            return 2

        def flush(self):
            if "\rresample 2 of 5" in self.getvalue():
                painted.set()

    def statistic(m):
        calls.append(rg.cross_validate(m).mse)
        if len(calls) == 3:
            assert painted.wait(60)
            raise KeyboardInterrupt
        return 1

    calls, terminal, threads = [], Terminal(), threading.active_count()
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setattr(
        progress.os, "get_terminal_size", lambda _: progress.os.terminal_size((80, 9))
    )
    for name in ("PATIENCE", "TICK"):
        monkeypatch.setattr(progress, name, 0.001)
    with pytest.raises(KeyboardInterrupt):
        rg.bootstrap(LINE, statistic, 5)
    assert "fold" not in terminal.getvalue().partition("\rresample")[2]
    assert re.search(r"\r +\r$", terminal.getvalue())
    assert (threading.active_count(), progress.Progress.line_is_taken) == (threads, False)


def tiny(y):
    return rg.lm("y ~ x", {"x": range(len(y)), "y": y})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rg.bootstrap(LINE, 500), "did you mean times=500"),
        (lambda: rg.bootstrap(CARS), "statistic must be a function"),
        (lambda: rg.bootstrap(LINE, times=0), "times must be from 1"),
        (lambda: rg.bootstrap(LINE, times=10**7), "give times=7812500 or fewer"),
        (lambda: rg.bootstrap(LINE, level=95), "level must be between 0 and 1"),
        (lambda: rg.bootstrap(LINE, rg.confint), "must return one number or several"),
        (lambda: rg.bootstrap([1, None], rg.mean), "of the data themselves is nan"),
        (lambda: rg.bootstrap([], rg.mean), "no rows"),
        (lambda: rg.permutation_test(CARS, "wt"), "expected a model"),
        (lambda: rg.permutation_test(LINE, "hp"), "there is no term 'hp'"),
        (lambda: rg.permutation_test(rg.lm("mpg ~ 1", CARS)), "no term to test"),
        (lambda: rg.permutation_test(rg.update(LINE, "~ . + I(2 * wt)"), "wt"), "aliased"),
        (lambda: rg.permutation_test(tiny([1, 2])), "no residual degrees of freedom"),
        (lambda: rg.permutation_test(tiny([1, 1, 1])), "fits exactly without it"),
        (lambda: rg.cross_validate(LINE, 1), "folds must be from 2 to 32"),
        (lambda: rg.cross_validate(LINE, [1, 2]), "2 folds given for 32 rows"),
        (lambda: rg.cross_validate(LINE, [1] * 32), "two or more folds"),
        (lambda: rg.cross_validate(LINE, [None, 2] + [1] * 30), r"missing in row 1 \(Mazda"),
        (lambda: rg.cross_validate(tiny([1, 2])), "no row can be predicted"),
        (lambda: rg.simulate(LINE, 0), "nsim must be from 1"),
        (lambda: rg.simulate(tiny([1, 2])), "no residual degrees of freedom"),
        (lambda: rg.simulate(rg.glm("am ~ wt", CARS, family="quasibinomial")), "no distribution"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(rg.RegressError, match=message):
        call()


def test_weights_that_a_simulation_cannot_honour():
    with pytest.warns(rg.RegressWarning, match="without regard to the weights"):
        rg.simulate(rg.glm("carb ~ wt", CARS, family="poisson", weights="gear"))
    with pytest.raises(rg.RegressError, match=r"in row 1 \(Mazda RX4\) they are 2.62"):
        rg.simulate(rg.glm("am ~ hp", CARS, family="binomial", weights="wt"))


def test_a_model_with_no_coefficients_has_none_to_bootstrap():
    with pytest.raises(rg.RegressError, match="no coefficients"):
        rg.bootstrap(rg.lm("y ~ 0", {"y": [1, 2, 3]}))
