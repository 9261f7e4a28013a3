"""Many columns are worked on as packed rows, and the covariances of many estimates too."""

import math
import random
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise, product

import pytest

import regress as rg
from reference.textbook import exact, nearest
from regress.algebra import distances, factorisation, wide
from regress.algebra.factorisation import Factorisation
from regress.algebra.packed_rows import PackedRow, entries_of, step
from regress.algebra.sandwiches import Meat, covariances
from regress.mathematics.matrices import dot
from regress.models.comparisons import hypotheses
from regress.numbers.bounded import Bounded, bounded
from regress.numbers.precision import precisely, precision
from tests.models.test_large_factors import distance, oracle, robust_covariances, sample
from tests.numbers.test_hot_loops import FIRST, SECOND, assert_within, problem

LATE = precision(304, True)
"""With so many digits, packing loses far more than the decimals do."""
TRIES = pytest.mark.parametrize("digits", [FIRST, SECOND, LATE], ids=["first", "second", "late"])


@pytest.fixture
def all_wide(monkeypatch):
    """A few columns go the way of many, so that fractions can follow them."""
    monkeypatch.setattr(factorisation, "MOST_NARROW", 1)
    for module in distances, hypotheses:
        monkeypatch.setattr(module, "MOST_BOUNDED", 1)


@TRIES
def test_a_combination_is_within_a_step_of_its_top_for_each_row(digits):
    draw, scales = random.Random(1), [Decimal(10) ** k for k in (0, 150, -150, 3)]

    def check():
        rows = [[draw.randint(-99, 99) / s / 7 for s in scales[: 1 + k % 4]] for k in range(9)]
        c = [Decimal(draw.randint(-99, 99)) / 13 for _ in rows]
        packed = [PackedRow(row, scales) for row in rows]
        error = len(rows) * step() * max(abs(x * row.packed[1]) for x, row in zip(c, packed))
        for count in 4, 2:
            for j, total in enumerate(entries_of(dot(c, packed), scales[:count])):
                terms = (Fraction(x) * Fraction(row[j]) for x, row in zip(c, rows) if j < len(row))
                assert_within([Bounded(total, error / scales[j])], [sum(terms)])

    digits.run(check)


@TRIES
@pytest.mark.parametrize("seed", range(3))
def test_the_bounds_hold_for_nearly_collinear_columns(seed, digits, all_wide):
    matrix, w, o = problem(seed)
    gram, pairs = matrix.cross_products(w), list(product(range(4), repeat=2))

    def check():
        f = Factorisation(gram, range(4))
        assert isinstance(f.run, wide.Wide)
        for g in f, Factorisation(gram, range(3)).extended([3]):
            beta, rss, *_ = g.fit(-1)
            assert_within([*beta.values(), rss], [*o.beta, o.rss])
            for C in g.inverse, covariances(g, Meat(gram, Decimal(0), gram)):
                assert_within((C(j, k) for j, k in pairs), (o.C[j][k] for j, k in pairs))
        assert_within(f.leftovers(), (1 / o.on(range(j + 1)).C[j][j] for j in range(4)))

    digits.run(check)


def test_seventy_columns_of_which_one_is_redundant():
    """Column k is 1 from row k on, and each row comes twice. So β has the steps of the means."""
    p, draw = 70, random.Random(2)
    y = [draw.randint(-99, 99) for _ in range(2 * p)]
    X = [[int(i // 2 >= k) for k in [*range(30), 7, *range(30, p)]] for i in range(2 * p)]
    means = [0, *((a + b) / 2 for a, b in zip(y[::2], y[1::2]))]
    beta = list(rg.coef(rg.lm_fit(X, y)))
    assert math.isnan(beta.pop(30))
    assert beta == [b - a for a, b in pairwise(means)]


@pytest.mark.parametrize("alone", [(), (3,), (0, 3), (2, 3)])
@pytest.mark.parametrize("formula", ["y ~ g + x + z + k", "y ~ 0 + g + x + z", "y ~ x * z"])
def test_robust_errors_and_f_with_a_wide_border(formula, alone, all_wide):
    data = sample(alone)
    m = rg.lm(formula, data, weights="w")
    o, s, first = oracle(m, data), rg.summary(m, robust="HC0"), len(m.intercept)
    V = robust_covariances(o, [(w * (y - f)) ** 2 for w, y, f in zip(data["w"], o.y, o.fitted)])
    assert rg.vcov(m, robust="HC0").to_list() == [list(map(nearest, row)) for row in V]
    wald = distance(o.beta[first:], [row[first:] for row in V[first:]])
    for f in s.f_statistic, rg.linear_hypothesis(m, m.names[first:], robust="HC0")[1, "F"]:
        assert math.isnan(f) if wald is None else f == nearest(wald / s.df_model)


@pytest.mark.parametrize("sign", [-1, 1])
@pytest.mark.parametrize(("in_b", "in_v"), [(0, 0), (1, 0), (0, 1)])
def test_doubt_in_the_estimates_or_their_covariances_reaches_the_distance(in_b, in_v, sign):
    q, doubt = 14, Decimal("1e-25")
    V = [[2 + (j == k) for k in range(q)] for j in range(q)]
    off = sign * Fraction(doubt)
    truth = distance([1 + in_b * off] * q, [[v * (1 + in_v * off) for v in row] for row in V])

    def check():
        half = [[Bounded(Decimal(v), in_v * v * doubt) for v in V[j][: j + 1]] for j in range(q)]
        assert_within([distances.distance([Bounded(Decimal(1), in_b * doubt)] * q, half)], [truth])

    FIRST.run(check)


@pytest.mark.parametrize("k", [7, 11, 13])
def test_the_bound_of_a_distance_holds_when_the_solution_has_an_exact_zero(k, all_wide):
    """b is t times the second column of a nearly singular V. So V⁻¹b is (0, t)."""
    u, t = Fraction(1, 3), Fraction(5, k)
    column = [t * u, t * t * u + Fraction(1, k * 10**30)]

    def check():
        b, half = [bounded(t * x) for x in column], [[bounded(u)], list(map(bounded, column))]
        assert_within([distances.distance(b, half)], [t * t * column[1]])

    SECOND.run(check)


def test_a_column_that_repeats_only_a_large_factor_cannot_be_told_from_it(all_wide):
    data = sample()
    data["number"] = [1 + int(g[1:]) for g in data["g"]]
    m = rg.lm("y ~ 0 + g + x + number", data)
    with pytest.raises(rg.RegressError, match="cannot test"):
        rg.linear_hypothesis(m, "gg1 = 0")


def test_covariances_that_are_all_but_singular_still_give_a_distance(all_wide):
    """With Var(b − a) = 10⁻⁴⁰, a difference of 1 adds 10⁴⁰."""

    def compute():
        one = bounded(1)
        half = [[one], [one, one + Fraction(1, 10**40)]]
        return float(distances.distance([one, one + one], half))

    assert precisely(compute) == 1e40


@pytest.mark.parametrize("stride", [1, 2, 3])
@pytest.mark.parametrize(("multiple", "constant"), [(1, 0), (-0.3, 2.5)])
@pytest.mark.parametrize("formula", ["y ~ g + x", "y ~ g * x"])
def test_equations_that_tie_coefficients_together(formula, multiple, constant, stride, all_wide):
    data = sample()
    data["x"] = [x / 8 for x in data["x"]]
    m = rg.lm(formula, data, weights="w")
    o, places = oracle(m, data), range(len(m.names))
    L = [[(k == j + 1) - multiple * (k == j) for k in places] for j in places[1:-1:stride]]
    L.insert(0, [2 * (k == 1) for k in places])
    rows, (c,) = list(map(exact, L)), exact([constant])
    b = [sum(x * beta for x, beta in zip(row, o.beta)) - c for row in rows]
    V = [[sum(u[j] * o.C[j][k] * v[k] for j in places for k in places) for v in rows] for u in rows]
    assert rg.linear_hypothesis(m, L, constant)[1, "Sum of Sq"] == nearest(distance(b, V))


def test_a_spare_column_that_has_next_to_none_of_another_does_not_replace_it():
    """Without b, what d has left over is 10⁻¹⁵ of its length."""
    data = {"a": [1, 0], "b": [0, 1], "d": [1, 1e-15], "e": [0, 0], "y": [1, 2]}

    def replaced():
        f = rg.lm("y ~ 0 + .", data).solution().factorisation
        return [f.surely_replaces(j, k) for j in (2, 3) for k in (0, 1)]

    assert precisely(replaced) == [True, False, False, False]


def test_means_that_average_over_a_large_factor():
    data = sample()
    m = rg.lm("y ~ k + g", data, weights="w")
    o, table = oracle(m, data), rg.emmeans(m, "k")
    m = rg.lm("y ~ k + g", data, weights="w", contrasts={"g": "sum"})
    for i in 0, 1:
        row = [1, i, *[Fraction(1, 10)] * 9]
        assert table[i, "emmean"] == nearest(sum(x * b for x, b in zip(row, o.beta)))
    assert table[0, "SE"] == rg.summary(m).coefficients[0, "Std. Error"]
