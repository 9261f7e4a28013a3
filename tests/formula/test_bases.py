"""What `poly` and the splines keep when exact numbers are too long. Fractions are the oracle."""

import random
from fractions import Fraction

import pytest

import regress as rg
from regress.formula.bases import orthonormal
from regress.numbers.column import Column
from regress.numbers.remainder import PRIME, remainder_of
from regress.numbers.shortening import KEPT_BITS, coarser

CLOSE = Fraction(1, 10**119)


def normal(n, seed=2, mean=0):
    draw = random.Random(seed)
    return [draw.gauss(mean, 1) for _ in range(n)]


def value(P, x):
    return sum(c * x**j for j, c in enumerate(P.c))


def test_a_coarser_column_keeps_120_digits_and_its_remainders():
    exact = Column([3**900, -(7**500), 0], Fraction(1, 3**900))
    short = coarser(exact, KEPT_BITS)
    assert short.bits() < 2000 and max(short.integers).bit_length() < 500
    for i in range(3):
        assert abs(short[i] - exact[i]) < CLOSE
        assert remainder_of(short[i]) == remainder_of(exact[i])


def test_a_zero_that_came_with_a_small_error_is_zero_again():
    nearly = Column([PRIME << 520, -PRIME << 520], Fraction(1, 2**1020))
    assert coarser(nearly, KEPT_BITS).integers == [0, 0]


def test_coefficients_that_are_cut_short_have_guard_digits_for_the_powers_of_x():
    x = Column.of(normal(12, mean=10**6))
    P = orthonormal(x, 8)[-1]
    short = P.at(x, KEPT_BITS)
    for i in range(len(x)):
        exact = value(P, x[i]) / P.divisor
        assert 0 < abs(short[i] - exact) < CLOSE
        assert remainder_of(short[i]) == remainder_of(exact)


@pytest.mark.parametrize("kept", [KEPT_BITS, 700, 1000])
@pytest.mark.parametrize("mean", [0, 30])
def test_polynomials_from_bounded_numbers_are_close_and_have_the_true_remainders(mean, kept):
    """The further x lies from zero, the more digits its powers cancel."""
    x = Column.of(normal(15, mean=mean))
    for P, true in zip(orthonormal(x, 13, kept), orthonormal(x, 13), strict=True):
        assert list(map(remainder_of, P.c)) == list(map(remainder_of, true.c))
        assert abs(P.divisor / true.divisor - 1) < CLOSE
        for i in range(len(x)):
            assert abs(value(P, x[i]) - value(true, x[i])) < true.divisor / 2**kept


def test_short_polynomials_stay_exact():
    x = Column(range(1000))
    assert orthonormal(x, 25, KEPT_BITS) == orthonormal(x, 25)


def test_a_polynomial_of_lower_degree_leaves_true_zeros():
    x = [Fraction(repr(v)) for v in normal(60)]
    model = rg.lm("y ~ poly(x, 25)", {"x": x, "y": [v**3 - 2 * v for v in x]})
    assert rg.coef(model).to_list()[4:] == [0.0] * 22 and rg.deviance(model) == 0


def test_a_symmetric_design_has_true_zeros_in_its_middle_and_for_its_odd_degrees():
    half, middle = [Fraction(repr(v)) for v in normal(20)], Fraction(37, 10)
    x = [middle, *(middle + v for v in half), *(middle - v for v in half)]
    model = rg.lm("y ~ poly(x, 12)", {"x": x, "y": [1, *normal(20, seed=3) * 2]})
    assert rg.model_matrix(model).to_list()[0][1::2] == [0.0] * 6
    assert rg.coef(model).to_list()[1::2] == [0.0] * 6


def test_columns_too_long_to_keep_exactly_are_rounded_row_by_row():
    x = [1e-300, 1e-200, 1e-100, 1, 2, 1e100, 1e200, 1e300]
    model = rg.lm("y ~ poly(x, 6)", {"x": x, "y": normal(8)})
    assert rg.vcov(model).to_list()[6][:6] == [0.0] * 6


def test_a_spline_with_long_coefficients_is_exactly_zero_at_its_knots():
    x = sorted(normal(41))
    X = rg.model_matrix(rg.lm("y ~ bs(x, df = 6)", {"x": x, "y": normal(41, seed=3)})).to_list()
    assert X[0][1:] == [0.0] * 6 and X[-1][1:] == [0.0] * 5 + [1.0]
    assert [X[10][4], X[20][5], X[30][6]] == [0.0] * 3  # each quartile starts a hump
