"""Each resample, written out row by row and fitted in fractions, gives the very same floats."""

import math
from fractions import Fraction
from random import Random

import mpmath
import pytest

import regress as rg
from reference.textbook import Fit, exact, real, root

N, TIMES = 14, 5


def drawn(kind):
    random = Random(kind)
    values = {
        "short": lambda: random.randint(-99, 99) / 10,
        "long": lambda: random.gauss(0, 1),
        "far from 0": lambda: 1e9 + random.randint(0, 999) / 100,
        "wide": lambda: random.gauss(0, 1) * 10.0 ** random.randint(-40, 40),
    }[kind]
    columns = {name: [values() for _ in range(N)] for name in "xzoy"}
    return columns | {"w": [random.choice([0.25, 1, 4, 9]) for _ in range(N)]}


class Case:
    """y ~ x + z, perhaps with weights and an offset. The weights have rational roots."""

    def __init__(self, kind, weighted):
        d = drawn(kind)
        self.offset = exact(d["o"] if weighted else [0] * N)
        self.X = list(zip(*map(exact, ([1] * N, d["x"], d["z"]))))
        self.y = [y - o for y, o in zip(exact(d["y"]), self.offset)]
        self.w = exact(d["w"] if weighted else [1] * N)
        formula = "y ~ x + z" + " + offset(o)" * weighted
        self.model = rg.lm(formula, d, weights="w" if weighted else None)

    def fit(self, rows):
        return Fit(*([values[i] for i in rows] for values in (self.X, self.y, self.w)))


@pytest.fixture(params=["short", "long", "far from 0", "wide"])
def kind(request):
    return request.param


@pytest.fixture(params=[False, True], ids=["plain", "weighted"])
def case(kind, request):
    return Case(kind, request.param)


def positions(n, size, replace=False):
    return [int(k) - 1 for k in rg.sample(n, size, replace)]


def test_bootstrap_replicates(case):
    rg.set_seed(2)
    rows = positions(N, N * TIMES, replace=True)
    fits = [case.fit(rows[r::TIMES]) for r in range(TIMES)]
    for statistic, expected in [
        (None, [list(map(float, fit.beta)) for fit in fits]),
        (rg.sigma, [[float(root(fit.rss / fit.df))] for fit in fits]),
    ]:
        rg.set_seed(2)
        assert rg.bootstrap(case.model, statistic, TIMES).replicates.to_list() == expected


@pytest.mark.parametrize("times", [39, 50])
def test_the_table_of_a_bootstrap_is_exact_for_its_replicates(times):
    rg.set_seed(3)
    b = rg.bootstrap(drawn("long")["x"], rg.mean, times)
    t = sorted(exact(b.replicates[:, 0]))
    mean = sum(t) / times

    def end(p):
        k = int((times + 1) * p)
        if k == (times + 1) * p:
            return float(t[k - 1])
        with mpmath.workdps(50):
            shares = p, Fraction(k, times + 1), Fraction(k + 1, times + 1)
            z, low, high = (mpmath.erfinv(real(2 * share - 1)) for share in shares)
            return float(real(t[k - 1]) + real(t[k] - t[k - 1]) * (z - low) / (high - low))

    assert b.table.to_list()[0][1:] == [
        float(mean - exact(b.estimate)[0]),
        float(root(sum((x - mean) ** 2 for x in t) / (times - 1))),
        end(Fraction(1, 40)),
        end(Fraction(39, 40)),
    ]


@pytest.mark.parametrize("k", [2, 3, N])
def test_cross_validation(case, k):
    fold = [i % k for i in range(N)]
    fits = [case.fit([i for i in range(N) if fold[i] != j]) for j in range(k)]

    def error(fit_for):
        return sum((case.y[i] - fit_for(i).at(case.X[i])) ** 2 for i in range(N)) / N

    whole, mse = case.fit(range(N)), error(lambda i: fits[fold[i]])
    without = [error(lambda _, fit=fit: fit) for fit in fits]
    adjusted = mse + error(lambda _: whole) - sum(without[j] for j in fold) / N
    predicted = [float(fits[fold[i]].at(case.X[i]) + case.offset[i]) for i in range(N)]
    cv = rg.cross_validate(case.model, fold)
    assert (cv.mse, cv.adjusted_mse, list(cv.predicted)) == (float(mse), float(adjusted), predicted)


def freedman_lane(X, y, w, others, times):
    """The observed F and the permuted ones, by fitting to new responses. 0/0 is None."""
    null, n = Fit(X, y, w).on(others), len(y)
    scales = list(map(root, w))

    def f(order):
        shuffled = [null.fitted[i] + null.e[j] * scales[j] / scales[i] for i, j in enumerate(order)]
        whole = Fit(X, shuffled, w)
        explained = (whole.on(others).rss - whole.rss) / (len(X[0]) - len(others))
        return explained * whole.df / whole.rss if whole.rss else math.inf if explained else None

    return f(range(n)), [f(positions(n, n)) for _ in range(times)]


def test_permuted_statistics(case):
    rg.set_seed(4)
    observed, permuted = freedman_lane(case.X, case.y, case.w, [0, 2], TIMES)
    rg.set_seed(4)
    test = rg.permutation_test(case.model, "x", TIMES)
    assert [test.statistic, *test.replicates] == list(map(float, [observed, *permuted]))


@pytest.mark.parametrize("w", [None, [4, 4, 1, 1, 1, 4]])
@pytest.mark.parametrize("y", [[0.1, 0.2, 0.7, 0.3, 0.7, 1.1], [0.1, 0.1, 0.3, 0.3, 0.3, 0.1]])
def test_ties_are_counted_exactly(y, w):
    x = [0, 0, 0, 1, 1, 1]
    rg.set_seed(5)
    X = [exact([1, x_i]) for x_i in x]
    observed, permuted = freedman_lane(X, exact(y), exact(w or [1] * 6), [0], 40)
    rg.set_seed(5)
    test = rg.permutation_test(rg.lm("y ~ x", {"x": x, "y": y}, weights=w), "x", 40)
    assert observed in permuted
    assert list(test.replicates) == list(map(float, permuted))
    assert test.as_large == sum(f == math.inf or f >= observed for f in permuted)


def test_a_statistic_that_rounds_to_the_observed_one_but_is_less_is_no_tie():
    y, x = [0, 1, 5, 1 + Fraction(1, 10**30), 7, 9], [0, 0, 0, 1, 1, 1]
    rg.set_seed(6)
    observed, permuted = freedman_lane([exact([1, a]) for a in x], y, [1] * 6, [0], 60)
    rg.set_seed(6)
    test = rg.permutation_test(rg.lm("y ~ x", {"x": x, "y": y}), "x", 60)
    assert test.as_large == sum(f >= observed for f in permuted)
    assert test.as_large < sum(f >= test.statistic for f in test.replicates)


def test_a_large_factor_is_resampled_in_blocks():
    random, n = Random(1), 50
    g, (x, y) = (
        [i // 5 for i in range(n)],
        ([random.randint(0, 50) for _ in range(n)] for _ in "xy"),
    )
    m = rg.lm("y ~ x + factor(g)", {"g": g, "x": x, "y": y})
    X, y = [exact([1, a, *(int(b == k) for k in range(1, 10))]) for a, b in zip(x, g)], exact(y)

    def fit(rows):
        return Fit([X[i] for i in rows], [y[i] for i in rows])

    rg.set_seed(7)
    rows = positions(n, n, replace=True)
    tests = [freedman_lane(X, y, [1] * n, others, 1) for others in ([0, 1], [0, *range(2, 11)])]
    rg.set_seed(7)
    assert rg.bootstrap(m, times=1).replicates.to_list() == [list(map(float, fit(rows).beta))]
    for term, (observed, (permuted,)) in zip(["factor(g)", "x"], tests):
        test = rg.permutation_test(m, term, 1)
        assert (test.statistic, test.replicates[0]) == (float(observed), float(permuted))
    halves = [fit(range(k, n, 2)) for k in (1, 0)]
    mse = sum((y[i] - halves[i % 2].at(X[i])) ** 2 for i in range(n)) / n
    assert rg.cross_validate(m, [i % 2 for i in range(n)]).mse == float(mse)


@pytest.mark.parametrize("formula", ["y ~ x + g", "y ~ x * g", "y ~ 0"])
def test_leaving_one_out_with_weights_is_fitting_again_for_each_row(formula):
    random, n = Random(1), 40
    d = {name: [random.randint(1, 500) for _ in range(n)] for name in "xyw"}
    m = rg.lm(formula, d | {"g": [f"g{i % 10}" for i in range(n)]}, weights="w")
    X, y, w = list(map(exact, rg.model_matrix(m))), exact(d["y"]), exact(d["w"])

    def misses(without):
        fit = Fit(X, y, [w_i * (i != without) for i, w_i in enumerate(w)])
        return [(y_i - fit.at(x)) ** 2 for x, y_i in zip(X, y)]

    squares = list(map(misses, range(n)))
    mse = sum(squares[i][i] for i in range(n)) / n
    adjusted = mse + sum(misses(None)) / n - sum(map(sum, squares)) / n**2
    cv = rg.cross_validate(m)
    assert (cv.mse, cv.adjusted_mse) == (float(mse), float(adjusted))


@pytest.mark.parametrize("weights", [None, [1, 2, 3, 7] * 2])
@pytest.mark.parametrize("folds", [None, [0, 1] * 4])
@pytest.mark.parametrize("formula", ["y ~ x", "y ~ x + I(2 * x)"])
def test_a_perfect_fit_has_errors_of_exactly_zero(formula, folds, weights):
    m = rg.lm(formula, {"x": [3 * k for k in range(8)], "y": range(8)}, weights=weights)
    cv = rg.cross_validate(m, folds)
    assert (cv.mse, cv.adjusted_mse, list(cv.predicted)) == (0, 0, list(range(8)))
    rg.set_seed(1)
    assert rg.bootstrap(m, times=40).table["x", :].to_list() == [1 / 3, 0, 0, 1 / 3, 1 / 3]


@pytest.mark.parametrize("others", ["x + twice", "0"])
def test_permutations_of_a_large_factor_are_those_of_its_columns_one_by_one(others):
    g, x = [i % 15 for i in range(45)], [i * i % 11 for i in range(45)]
    d = {"g": g, "x": x, "twice": [2 * x_i for x_i in x], "y": [i**3 % 7 for i in range(45)]}
    columns = " + ".join(f"as.numeric(g == {k})" for k in range(15))
    tests = []
    for term in ("factor(g)", columns):
        rg.set_seed(1)
        tests.append(rg.permutation_test(rg.lm(f"y ~ {others} + {term}", d), term, 20).to_dict())
    for name in ("df", "statistic", "replicates", "as_large"):
        assert tests[0][name] == tests[1][name]
