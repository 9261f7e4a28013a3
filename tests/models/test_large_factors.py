"""A large factor is worked on level by level. The oracle sees only its columns, written out."""

import math
import random
from decimal import Decimal
from fractions import Fraction
from itertools import product

import pytest

import regress as rg
from reference.textbook import Fit, Sweep, Whole, exact, nearest
from regress.algebra.distances import slopes_distance
from regress.algebra.sandwiches import Meat, covariances
from regress.numbers.bounded import Bounded
from regress.numbers.column import Column
from regress.numbers.precision import current
from tests.numbers.test_hot_loops import FIRST, SECOND, assert_within

LEVELS = 10


def sample(alone=(), shift=0):
    """Four rows at each level, but one at those that are alone."""
    draw = random.Random(1)
    g = [i for i in range(LEVELS) for _ in range(1 if i in alone else 4)]
    data = {name: [draw.randint(-30, 30) for _ in g] for name in "xzy"}
    data["x"] = [x + shift for x in data["x"]]
    data["w"] = [draw.randint(1, 3) for _ in g]
    return data | {"g": [f"g{i}" for i in g], "k": ["ab"[i % 2] for i in range(len(g))]}


def oracle(m, data):
    X = [exact(row) for row in rg.model_matrix(m)]
    return Fit(X, exact(data["y"]), exact(data["w"]))


def robust_covariances(o, omega):
    B = [[sum(c * x_k for c, x_k in zip(row, x)) for x in o.X] for row in o.C]
    return [[sum(a * b * v for a, b, v in zip(p, q, omega)) for q in B] for p in B]


def distance(b, V):
    """bᵀV⁻¹b by elimination, or None if V is singular."""
    rows, total = [[*row, b_j] for row, b_j in zip(V, b)], 0
    while rows:
        (pivot, *top), *rest = rows
        if not pivot:
            return None
        total += top[-1] ** 2 / pivot
        rows = [[a - first / pivot * t for a, t in zip(row, top)] for first, *row in rest]
    return total


@pytest.mark.parametrize("formula", ["y ~ z + g * x", "y ~ g * k + x"])
def test_the_bounds_hold_where_a_level_is_nearly_collinear(formula):
    data = sample(shift=10**6)
    m = rg.lm(formula, data, weights="w")
    o, places = oracle(m, data), range(len(m.names))
    pairs, omega = list(product(places, places)), exact([y * y + 1 for y in data["y"]])
    V = robust_covariances(o, omega)

    def check():
        fit = m.solution()
        f, gram = fit.factorisation, m.matrix.cross_products(Column.of(omega))
        assert f.run.apart == 2 * (LEVELS - 1)
        assert (fit.rss.remainder is not None) == current().again
        assert_within([*map(fit.beta.get, places), fit.rss], [*o.beta, o.rss])
        assert_within((f.inverse(j, k) for j, k in pairs), (o.C[j][k] for j, k in pairs))
        robust = covariances(f, Meat(gram, Decimal(0), gram))
        assert_within((robust(j, k) for j, k in pairs), (V[j][k] for j, k in pairs))

    FIRST.run(check)
    SECOND.run(check)


@pytest.mark.parametrize("sign", [-1, 1])
def test_doubt_in_the_meat_reaches_the_robust_distance(sign):
    data, doubt = sample(), Fraction(1, 10**25)
    m = rg.lm("y ~ 0 + g", data, weights="w")
    o = oracle(m, data)
    truth = distance(o.beta, robust_covariances(o, [w * (1 + sign * doubt) for w in data["w"]]))

    def check():
        meat = Meat(m.gram, Decimal("1e-25"), None)
        assert_within([slopes_distance(m.solution().factorisation, meat, [])], [truth])

    FIRST.run(check)


@pytest.mark.parametrize(
    ("formula", "alone"),
    [
        *product(["y ~ x + g", "y ~ 0 + g + x"], [(), (0,), (3,), (0, 3)]),
        ("y ~ g * x", ()),
        ("y ~ g", ()),
    ],
)
def test_robust_errors_and_f_even_where_a_level_has_no_residual(formula, alone):
    data = sample(alone)
    m = rg.lm(formula, data, weights="w")
    o, s, first = oracle(m, data), rg.summary(m, robust="HC0"), len(m.intercept)
    V = robust_covariances(o, [(w * (y - f)) ** 2 for w, y, f in zip(data["w"], o.y, o.fitted)])
    assert rg.vcov(m, robust="HC0").to_list() == [list(map(nearest, row)) for row in V]
    wald = distance(o.beta[first:], [row[first:] for row in V[first:]])
    assert (wald is None) == (len(alone) > first)
    assert (
        math.isnan(s.f_statistic) if wald is None else s.f_statistic == nearest(wald / s.df_model)
    )


@pytest.mark.parametrize("kind", ["sum", "helmert"])
@pytest.mark.parametrize("formula", ["y ~ g + x", "y ~ x * g", "y ~ k * g"])
def test_contrasts_are_multiples_within_each_level(formula, kind):
    data = sample()
    m = rg.lm(formula, data, weights="w", contrasts={c: kind for c in "gk" if c in formula})
    o = oracle(m, data)
    assert len(m.matrix.blocks) >= LEVELS
    assert list(rg.coef(m)) == list(map(nearest, o.beta))
    assert list(rg.fitted(m)) == list(map(nearest, o.fitted))
    assert list(rg.hatvalues(m)) == [nearest(w * o.form(x)) for w, x in zip(data["w"], o.X)]


def test_a_large_factor_that_is_added_goes_first_too():
    data = sample()
    table = rg.add1(rg.lm("y ~ x", data, weights="w"), "~ . + g")
    assert table["g", "RSS"] == nearest(oracle(rg.lm("y ~ x + g", data), data).rss)


def test_with_more_columns_than_rows_only_one_that_nothing_replaces_is_missed():
    data = {"a": [1, 0, 0], "b": [0, 1, 0], "c": [0, 0, 1], "d": [2, 0, 0], "e": [1, 1, 0]}
    table = rg.drop1(rg.lm("y ~ 0 + .", data | {"y": [1, 2, 3]}))
    assert list(table[1:, "Df"]) == [0, 0, 1, 0, 0]
    assert list(table[1:, "RSS"]) == [0, 0, 9, 0, 0]


def assert_type_iii_is_that_of_sum_contrasts(formula, data):
    """Each row is the rank and the fit that are lost with a term's columns."""
    summed = rg.lm(formula, data, contrasts={c: "sum" for c in "ghk" if c in formula})
    columns = [Whole(exact(x)) for x in rg.model_matrix(summed).T]

    def fit(without):
        kept = [x for j, x in enumerate(columns) if j not in without]
        return Sweep(kept, Whole(exact(data["y"])), Whole(exact(data["w"])))

    whole, fits = fit([]), list(map(fit, summed.places.values()))
    degrees = [len(whole.kept) - len(part.kept) for part in fits]
    squares = [nearest(part.rss - whole.rss) for part, df in zip(fits, degrees) if df]
    table = rg.anova(rg.lm(formula, data, weights="w"), type=3)
    assert list(table[:-1, "Df"]) == degrees
    assert [x for x in table[:-1, "Sum Sq"] if not math.isnan(x)] == squares
    return degrees


@pytest.mark.parametrize("formula", ["y ~ g + x", "y ~ g * x", "y ~ k * g + x"])
def test_type_iii_is_that_of_sum_contrasts(formula):
    assert_type_iii_is_that_of_sum_contrasts(formula, sample())


@pytest.mark.parametrize(
    "empty, df_of_k",
    [(["g3a"], 2), (["g0d"], 2), (["g0a", "g5a"], 2), (["g2b", "g7c"], 1), (["g1a", "g1b"], 1)],
)
def test_type_iii_compares_only_the_levels_that_have_every_cell(empty, df_of_k):
    data = {c: 2 * x for c, x in sample().items()}
    data |= {c: [x + i * i % m for i, x in enumerate(data[c])] for c, m in (("x", 7), ("y", 11))}
    data["k"] = ["abcd"[i % 4] for i in range(8 * LEVELS)]
    data["w"] = [w * (g + k not in empty) for w, g, k in zip(data["w"], data["g"], data["k"])]
    assert assert_type_iii_is_that_of_sum_contrasts("y ~ k * g + x", data)[1] == df_of_k


@pytest.mark.parametrize("formula", ["y ~ g * x + z", "y ~ g + v + x", "y ~ g * x + v"])
@pytest.mark.parametrize("off", [0, 1e-15], ids=["exactly", "nearly"])
def test_type_iii_with_numbers_that_are_constant_in_a_level(formula, off):
    data = sample(alone=[4])
    data["v"] = [int(g[1]) + 1 + i % 2 * off for i, g in enumerate(data["g"])]
    assert 0 in assert_type_iii_is_that_of_sum_contrasts(formula, data)


def test_a_column_that_nearly_repeats_another_takes_nothing_from_other_terms():
    data = sample()
    data["u"] = [z + i % 3 * 1e-13 for i, z in enumerate(data["z"])]
    table = rg.anova(rg.lm("y ~ g * x + z + u", data), type=3)
    assert list(table[:-1, "Df"]) == [1, LEVELS - 1, 1, 0, 0, LEVELS - 1]


@pytest.mark.parametrize("digits", [FIRST, SECOND], ids=["first try", "second try"])
@pytest.mark.parametrize("off", [0, Fraction(1, 1000)])
def test_solving_for_a_long_row_carries_its_own_errors_and_the_rows(off, digits):
    data = sample(shift=10**6)
    m = rg.lm("y ~ g + x", data, weights="w")
    C, b = oracle(m, data).C, [Fraction(j - 4, 7) for j in range(LEVELS + 1)]

    def check():
        row = dict(enumerate(b)) | ({0: Bounded(Decimal(0), Decimal("0.001"))} if off else {})
        truth = [off or b[0], *b[1:]]
        found = m.solution().factorisation.inverse_times(row)
        assert (found[0].remainder is not None) == (digits.again and not off)
        products = [sum(c * x for c, x in zip(line, truth)) for line in C]
        assert_within(map(found.get, range(len(b))), products)

    digits.run(check)


def test_the_note_on_collinear_columns_reaches_the_end_of_each_term():
    """v is all but constant in a level. So the last level adds nothing to v, nor v:g to g."""
    data = sample()
    data["v"] = [int(g[1]) + 1 + x * 1e-10 for g, x in zip(data["g"], data["x"])]
    (note,) = rg.summary(rg.lm("y ~ v * g", data)).notes
    assert f": gg9, {', '.join(f'v:gg{i}' for i in range(1, LEVELS))}. R" in note


def test_a_hypothesis_that_every_level_is_zero_is_the_fit_without_them():
    data = sample()
    m = rg.lm("y ~ g + x", data, weights="w")
    table, o = rg.linear_hypothesis(m, m.names[1:-1]), oracle(m, data)
    assert table[1, "Sum of Sq"] == nearest(o.on([0, LEVELS]).rss - o.rss)
