"""Every result is the float nearest to the exact answer: equal to the oracle's, not close to it."""

import decimal
import random
from fractions import Fraction
from itertools import pairwise

import mpmath
import pytest
from hypothesis import assume, given, strategies as st

import regress as rg
from reference.textbook import Fit, exact, nearest, real, root

pytestmark = pytest.mark.filterwarnings("ignore::regress.errors.RegressWarning")

SCALES = st.sampled_from([0, 0, 0, -150, -30, -3, 8, 16, 22, 150])


@st.composite
def columns(draw, n, earlier):
    """Small integers (which make zeros and ties), decimals, a near copy, or any magnitudes."""
    kind = draw(st.sampled_from(["whole", "decimal", "digits", "shifted", "collinear", "mixed"]))
    source, scale = random.Random(draw(st.integers(0, 10**6))), draw(SCALES)
    if kind == "collinear" and earlier:
        return [x * (1 + source.uniform(-1, 1) * 1e-10) for x in earlier[-1]]
    if kind == "whole":
        texts = [f"{k}e{scale}" for k in draw(st.lists(st.integers(-3, 3), min_size=n, max_size=n))]
    elif kind == "mixed":
        texts = [f"{source.randint(-9, 9)}e{draw(SCALES)}" for _ in range(n)]
    else:
        shift, digits = 1.7e9 * (kind == "shifted"), 2 if kind == "decimal" else 16
        texts = [f"{shift + source.uniform(-9, 9):.{digits}f}e{scale}" for _ in range(n)]
    return list(map(float, texts))


@st.composite
def problems(draw, weighted=False, spare=1, most=9):
    """A model, and the oracle's fit of the same data."""
    p = draw(st.integers(1, 3))
    n = draw(st.integers(p + 1 + spare, most))
    drawn = []
    for _ in range(p + 1):
        drawn.append(draw(columns(n, drawn)))
    w = draw(st.lists(st.sampled_from([1, 2, 0.3, 1e-9, 7.5]), min_size=n, max_size=n))
    m = rg.lm("y ~ .", dict(zip([*"abc"[:p], "y"], drawn)), weights=w if weighted else None)
    X = [[Fraction(1), *exact(row)] for row in zip(*drawn[:-1])]
    oracle = Fit(X, exact(drawn[-1]), exact(w) if weighted else None)
    assume(oracle.C is not None and rg.df_residual(m) == oracle.df)
    return m, oracle


def floats(values):
    return list(map(nearest, values))


def signed_root(sign, square):
    return root(square) if sign >= 0 else -root(square)


@given(problems() | problems(weighted=True))
def test_coefficients_errors_residuals_and_r_squared(problem):
    m, o = problem
    s, variance, tss = rg.summary(m), o.rss / o.df, o.on([0]).rss
    assert list(rg.coef(m)) == floats(o.beta)
    assert list(rg.resid(m)) == floats(o.e)
    assert list(rg.fitted(m)) == floats(o.fitted)
    assert (s.sigma, rg.deviance(m)) == (nearest(root(variance)), nearest(o.rss))
    errors = [root(variance * row[j]) for j, row in enumerate(o.C)]
    assert list(s.coefficients[:, "Std. Error"]) == floats(errors)
    assert rg.vcov(m).to_list() == [floats(variance * c for c in row) for row in o.C]
    if tss:
        assert s.r_squared == nearest(1 - o.rss / tss)
        assert s.adj_r_squared == nearest(1 - variance / (tss / (len(o.y) - 1)))
    if o.rss:
        t = [signed_root(b, b**2 / (variance * o.C[j][j])) for j, b in enumerate(o.beta)]
        assert list(s.coefficients[:, "t value"]) == floats(t)
        assert s.f_statistic == nearest((tss - o.rss) / (len(o.beta) - 1) / variance)


@given(problems(), st.randoms(use_true_random=False))
def test_the_order_of_the_rows_changes_no_digit(problem, source):
    m, o = problem
    order = source.sample(range(len(o.y)), len(o.y))
    shuffled = rg.lm(m.formula, m.recipe.table.take(order).to_dict())
    assert list(rg.coef(shuffled)) == floats(o.beta)
    assert list(rg.resid(shuffled)) == floats(o.e[i] for i in order)


@given(problems(weighted=True))
def test_sums_of_squares_are_differences_between_fits(problem):
    m, o = problem
    p = len(o.beta)
    rss = [o.on(range(k)).rss for k in range(1, p + 1)]
    assert list(rg.anova(m)[:-1, "Sum Sq"]) == floats(a - b for a, b in pairwise(rss))
    without = [o.on([k for k in range(p) if k != j]).rss for j in range(1, p)]
    assert list(rg.drop1(m)[1:, "Sum of Sq"]) == floats(a - o.rss for a in without)
    assert rg.anova(rg.update(m, "~ 1"), m)[1, "Sum of Sq"] == nearest(rss[0] - o.rss)


@given(problems(weighted=True, spare=2))
def test_diagnostics_equal_what_leaving_each_row_out_gives(problem):
    m, o = problem
    assume(o.rss)
    variance = o.rss / o.df
    h, standard, student, cook = (
        f(m) for f in (rg.hatvalues, rg.rstandard, rg.rstudent, rg.cooks_distance)
    )
    for i, (x, w) in enumerate(zip(o.X, o.w)):
        assert h[i] == nearest(w * o.form(x))
        if (rest := o.without_row(i)).C is None:
            assert (h[i], standard[i] != standard[i]) == (1, True)
            continue
        miss, spread = o.y[i] - rest.at(x), 1 / w + rest.form(x)
        assert standard[i] == nearest(signed_root(miss, miss**2 / (spread * variance)))
        if rest.rss:
            assert student[i] == nearest(signed_root(miss, miss**2 * rest.df / (spread * rest.rss)))
        moved = [a - rest.at(row) for a, row in zip(o.fitted, o.X)]
        assert cook[i] == nearest(o.inner(moved, moved) / (len(o.beta) * variance))


@given(problems(weighted=True), st.sampled_from([0, 1, 2, 3]))
def test_robust_variances_sum_each_rows_effect_on_beta(problem, kind):
    m, o = problem
    h = [w * o.form(x) for x, w in zip(o.X, o.w)]
    assume(max(h) < 1)
    boost = [[1, Fraction(len(h), o.df), 1 / (1 - k), 1 / (1 - k) ** 2][kind] for k in h]
    effects = [
        [sum(c * a for c, a in zip(row, x)) * w * e for x, w, e in zip(o.X, o.w, o.e)]
        for row in o.C
    ]
    V = [[sum(a * b * c for a, b, c in zip(u, v, boost)) for v in effects] for u in effects]
    assert rg.vcov(m, robust=f"HC{kind}").to_list() == list(map(floats, V))


@given(problems())
def test_a_vif_is_one_over_one_minus_r_squared(problem):
    m, o = problem
    assume(len(o.beta) > 2)
    for j, factor in enumerate(rg.vif(m), start=1):
        others = Fit([row[:j] + row[j + 1 :] for row in o.X], [row[j] for row in o.X])
        assert factor == nearest(others.on([0]).rss / others.rss)


@pytest.mark.parametrize("seed", range(6))
def test_p_values_intervals_and_likelihood_equal_mpmath(seed):
    source = random.Random(seed)
    n = source.choice([5, 12, 40])
    x = [source.gauss(0, 1) for _ in range(n)]
    y = [a * source.choice([0, 9]) + source.gauss(0, 1) for a in x]
    w = [source.choice([1, 2.5]) for _ in x]
    m = rg.lm("y ~ x", {"x": x, "y": y}, weights=w)
    o = Fit([[Fraction(1), a] for a in exact(x)], exact(y), exact(w))
    with mpmath.workdps(60):

        def both_tails(t):
            return mpmath.betainc(o.df / 2, 0.5, 0, o.df / (o.df + t**2), regularized=True)

        variance, slope = real(o.rss / o.df), real(o.beta[1])
        error, t = mpmath.sqrt(variance * real(o.C[1][1])), rg.qt(0.975, o.df)
        t = mpmath.findroot(lambda t: both_tails(t) - mpmath.mpf("0.05"), t)
        s = rg.summary(m)
        assert s.coefficients["x", "Pr(>|t|)"] == s.p_value == float(both_tails(slope / error))
        assert list(rg.confint(m)["x"]) == [float(slope - t * error), float(slope + t * error)]
        new = [1, Fraction(7, 10)]
        half = t * mpmath.sqrt(variance * (real(o.form(new)) + 1 / mpmath.mpf(2)))
        ends = [float(real(o.at(new)) + k * half) for k in (0, -1, 1)]
        assert list(rg.predict(m, {"x": [0.7]}, interval="prediction", weights=2)[0]) == ends
        spreads = [mpmath.sqrt(real(o.rss / n / weight)) for weight in o.w]
        log_lik = sum(mpmath.log(mpmath.npdf(real(e), 0, sd)) for e, sd in zip(o.e, spreads))
        assert rg.log_lik(m) == float(log_lik)
        assert (rg.aic(m), rg.bic(m)) == tuple(
            float(3 * k - 2 * log_lik) for k in (2, mpmath.log(n))
        )


def test_a_tiny_coefficient_is_not_mistaken_for_zero():
    assert list(rg.coef(rg.lm("y ~ x", {"x": [0, 1, 2], "y": [6e-100, 1, 2]}))) == [5e-100, 1]


def test_a_tie_rounds_to_the_even_float():
    m = rg.lm("y ~ 1", {"y": [2**53, 2**53 + 1, 2**53 + 2]})
    assert rg.coef(m)[0] == 2.0**53


def test_a_tiny_new_x_keeps_its_prediction():
    m = rg.lm("y ~ x", {"x": [1, 2, 3], "y": [3, 6, 9]})
    assert list(rg.predict(m, {"x": [0, 1e-200, 1e200]})) == [0, 3e-200, 3e200]


def test_orthogonal_polynomials_are_exactly_orthogonal():
    source = random.Random(1)
    data = {
        "x": [source.gauss(2000, 3) for _ in range(30)],
        "y": [source.random() for _ in range(30)],
    }
    orthogonal, raw = (rg.lm(f"y ~ poly(x, 5, raw = {raw})", data) for raw in ("F", "T"))
    V = rg.vcov(orthogonal).to_list()
    assert {V[j][k] for j in range(6) for k in range(j)} == {0}
    X = [[x**k for k in range(6)] for x in exact(data["x"])]
    assert list(rg.resid(orthogonal)) == floats(Fit(X, exact(data["y"])).e)
    assert rg.df_residual(raw) > 24  # in the raw powers of 2000, the 15th digit decides


def test_many_levels_give_the_same_digits_as_their_zeros_written_out():
    source = random.Random(2)
    data = {name: [source.choice("abcdefghijk") for _ in range(70)] for name in "gh"}
    data |= {name: [round(source.gauss(0, 1), 2) for _ in range(70)] for name in "xy"}
    w = [source.randint(1, 3) for _ in range(70)]
    m = rg.lm("y ~ g + h + x", data, weights=w)
    assert len(m.matrix.blocks) > 1
    o = Fit([exact(row) for row in rg.model_matrix(m)], exact(data["y"]), exact(w))
    assert list(rg.coef(m)) == floats(o.beta)
    assert list(rg.resid(m)) == floats(o.e)
    assert list(rg.hatvalues(m)) == floats(w * o.form(x) for x, w in zip(o.X, o.w))


def test_the_callers_decimal_context_is_neither_used_nor_changed():
    def everything():
        m = rg.lm("log(mpg) ~ poly(wt, 2) + factor(cyl)", rg.dataset("mtcars"), weights="1/hp")
        parts = [rg.summary(m, robust="HC3"), rg.predict(m, interval="prediction"), rg.vif(m)]
        parts += [f(m) for f in (rg.anova, rg.drop1, rg.confint, rg.rstudent, rg.vcov, rg.resid)]
        return repr([*(part.to_dict() for part in parts), rg.bic(m), rg.step(m, trace=False)])

    hostile = decimal.Context(
        prec=3, rounding=decimal.ROUND_UP, Emax=9, traps=list(decimal.DefaultContext.traps)
    )
    with decimal.localcontext(hostile) as context:
        inside = everything()
        assert decimal.getcontext() is context
        assert (context.prec, any(context.flags.values())) == (3, False)
    assert inside == everything()


@given(problems(spare=5, most=14) | problems(weighted=True, spare=5, most=14))
def test_the_residuals_in_a_summary(problem):
    m, o = problem
    e = [root(w) * e for w, e in zip(o.w, o.e)]
    if o.df > 5:
        e.sort()
        places = [divmod((len(e) - 1) * k, 4) for k in range(5)]
        e = [e[j] + part * (e[j + 1] - e[j]) / 4 if part else e[j] for j, part in places]
    assert list(rg.summary(m).residuals) == floats(e)


@pytest.mark.parametrize("scale", [1, 10**7])
def test_a_column_long_enough_to_be_packed(scale):
    x = [(i * 37 % 1001 - 500) * scale / 8 for i in range(25_000)]
    m = rg.lm("y ~ x", {"x": x, "y": [3 - a / 2 for a in x]})
    assert (list(rg.coef(m)), set(rg.summary(m).residuals)) == ([3, -0.5], {0})


@pytest.mark.parametrize("formula", ["y ~ g", "y ~ x + g", "y ~ g + x + u", "y ~ 0 + g + x"])
def test_a_factor_of_many_levels_gives_the_slope_within_groups(formula):
    source = random.Random(3)
    g = [f"g{i % 60:02}" for i in range(200)]
    x, y = ([round(source.gauss(0, 1), 1) for _ in g] for _ in "xy")
    m = rg.lm(formula, {"g": g, "x": x, "y": y, "u": [i % 60 for i in range(200)]})

    def within(values):
        groups = [exact(values[k::60]) for k in range(60)]
        return [a - sum(groups[i % 60]) / len(groups[i % 60]) for i, a in enumerate(exact(values))]

    e = within(y)
    if "x" in formula:
        o = Fit([[a] for a in within(x)], e)
        e, row = o.e, rg.summary(m).coefficients["x"]
        assert list(row[:2]) == floats([o.beta[0], root(o.rss / 139 * o.C[0][0])])
    assert list(rg.resid(m)) == floats(e)
