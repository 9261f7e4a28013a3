"""The shaded area of a test's plot is its p value."""

import math
from itertools import pairwise

import mpmath
import pytest

import regress as rg


def with_t(t):
    """A model whose slope has this t on 30 degrees of freedom, and so F = t²."""
    x, e = [-1, -1, 1, 1] * 8, [1, -1] * 16
    return rg.lm("y ~ x", {"x": x, "y": [t / math.sqrt(30) * a + b for a, b in zip(x, e)]})


def p_of(t):
    return float(mpmath.betainc(15, 0.5, 0, 30 / (30 + t * t), regularized=True))


def shaded(drawing):
    """The area of the tails, in the units of the axes."""
    (x0, y0), (x1, y1) = drawing.pixel(0, 0), drawing.pixel(1, 1)
    twice = sum(
        abs(sum(a * d - b * c for (a, b), (c, d) in pairwise([*shape, shape[0]])))
        for shape in drawing.lines("tail")
    )
    return twice / 2 / abs((x1 - x0) * (y1 - y0))


@pytest.mark.parametrize("t", [0.3, 2, -2, 19])
def test_t_is_marked_and_both_tails_add_up_to_p(read, t):
    d = read(rg.plot_test(with_t(t), "x"))
    assert d.has(d.lines("observed")[0], t, 0) and d.has(d.lines("mirror")[0], -t, 0)
    assert shaded(d) == pytest.approx(p_of(t), abs=0.002)
    assert d.texts("result") == [f"t = {t}".replace("-", "−"), f"p = {p_of(t):.4g}"]


@pytest.mark.parametrize("f", [0.3, 2, 19])
def test_f_is_marked_and_its_tail_is_p_up_to_the_edge(read, f):
    d = read(rg.plot_test(with_t(math.sqrt(f))))
    assert d.has(d.lines("observed")[0], f, 0) and not d.all("mirror")
    past_the_edge = p_of(math.sqrt(max(8, 1.2 * f)))
    assert shaded(d) == pytest.approx(p_of(math.sqrt(f)) - past_the_edge, abs=0.002)
    assert d.texts("result") == [f"F = {f}", f"p = {p_of(math.sqrt(f)):.4g}"]


@pytest.mark.parametrize(("t", "term"), [(1e6, "x"), (-1e6, "x"), (1e3, None)])
def test_an_arrow_points_to_a_statistic_off_the_scale(read, t, term):
    d = read(rg.plot_test(with_t(t), term))
    (start, tip), _ = d.lines("arrow")
    assert (tip[0] > start[0]) == (t > 0) and not d.all("observed")
    assert d.texts("result")[0].endswith("1e+06") and d.texts("result")[1] == f"p = {p_of(t):.4g}"


def test_a_p_value_too_small_for_a_float_is_not_called_zero(model, read):
    assert read(rg.plot_test(with_t(1e13), "x")).texts("result")[1] == "p < 1e-323"
    assert read(rg.plot_test(model("perfect"), "x")).texts("result") == ["t = Inf", "p = 0"]


def test_robust_errors_are_used_and_named(model, read):
    t = 2.22857142857 / 0.256211347099
    for term, result in [("x2", f"t = {t:.4g}"), (None, f"F = {t * t:.4g}")]:
        d = read(rg.plot_test(model("matrix"), term, robust="HC3"))
        assert d.texts("result")[0] == result and "HC3" in d.texts("subtitle")[0]


def test_a_name_needs_no_backticks(model, read):
    assert (
        read(rg.plot_test(model("markup"), '<b>&"')).texts("title")[0].startswith("t test of <b>")
    )


@pytest.mark.parametrize(
    ("name", "term", "cause"),
    [
        ("line", "wtt", "did you mean 'wt'"),
        ("means", "Species", "Speciesversicolor"),
        ("aliased", "I(2 * x)", "aliased"),
        ("no df", "x", "no residual degrees"),
        ("constant", None, "no predictors"),
        ("constant y", "x", "t is undefined, as the fit is perfect"),
    ],
)
def test_a_test_that_does_not_exist_is_refused(model, name, term, cause):
    with pytest.raises(rg.RegressError) as caught:
        rg.plot_test(model(name), term)
    assert cause in str(caught.value)
