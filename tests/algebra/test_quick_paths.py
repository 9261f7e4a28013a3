"""The shorter ways to functions, factors and long matrices give the nearest floats too."""

import math
import random
from decimal import Decimal
from fractions import Fraction

import mpmath
import pytest

import regress as rg
from regress.algebra import elimination
from regress.algebra.functions import ELEMENTWISE
from regress.numbers.bounded import Bounded
from regress.numbers.precision import precisely

HUGE = Fraction(2**41 + 1, 2)


@pytest.mark.parametrize(
    ("function", "inverse"),
    [
        (rg.exp, mpmath.log),
        (ELEMENTWISE["log1p"], mpmath.expm1),
        (lambda x: x ** Fraction(10_000, 3), lambda y: y ** (mpmath.mpf(3) / 10_000)),
        (lambda x: x**HUGE, lambda y: y ** (mpmath.mpf(2) / HUGE.numerator)),
    ],
)
@pytest.mark.parametrize("bits", [55, 65, 100])
def test_a_result_next_to_a_tie_goes_to_its_own_side(function, inverse, bits):
    draw = random.Random(bits)
    lows = [draw.uniform(1, 2) for _ in range(20)]
    with mpmath.workprec(300):
        for side in (-1, 1):
            y = [low + mpmath.ldexp(1, -53) + mpmath.ldexp(side, -bits) for low in lows]
            x = rg.Vector([Fraction(int(mpmath.ldexp(inverse(v), 250)), 2**250) for v in y])
            assert function(x).to_list() == [low + 2**-52 * (side > 0) for low in lows]


def test_exp_is_rounded_once_at_the_ends_of_the_floats():
    x = [-710 + k / 64 for k in range(200)] + [-745, 709.7]
    with mpmath.workprec(200):
        true = [Fraction(int(mpmath.ldexp(mpmath.exp(str(v)), 1300)), 2**1300) for v in x]
    assert rg.exp([*x, 710, -746]).to_list() == [*map(float, true), math.inf, 0.0]


def test_a_tall_matrix_times_roots_keeps_its_zeros_and_its_tiny_rows():
    R, root = rg.chol([[2, 0], [0, 3]]), math.sqrt(2)
    X = rg.Matrix([[1, 0], [0, 0], [0, 1], [Fraction(1, 2**700), 0]] * 10)
    expected = [[root, 0], [0, 0], [0, math.sqrt(3)], [root / 2**700, 0]] * 10
    assert (X @ R).to_list() == (X @ R.T).to_list() == expected


def test_a_tall_matrix_times_numbers_too_large_to_write_down():
    huge = ((rg.chol([[2]]) ** 10_000) ** 10_000) ** 10_000
    assert (rg.cbind([1, -1] * 10) @ huge).to_list() == [[math.inf], [-math.inf]] * 10


def test_a_banded_matrix_is_factorised_once(monkeypatch):
    """For second differences, Rᵢᵢ = √((i + 1) / i), and next to it is −√(i / (i + 1))."""
    calls, formula, places = [], elimination.cholesky, range(1, 13)
    monkeypatch.setattr(elimination, "cholesky", lambda A: calls.append(A) or formula(A))
    R = rg.chol([[{0: 2, 1: -1}.get(abs(i - j), 0) for j in places] for i in places])
    with mpmath.workprec(200):
        roots = {i: mpmath.sqrt(mpmath.mpf(i + 1) / i) for i in places}
        true = [[{0: x, 1: -1 / x}.get(j - i, 0) for j in places] for i, x in roots.items()]
    assert R.to_list() == [list(map(float, row)) for row in true] and len(calls) == 1


def test_a_zero_that_is_in_doubt_is_not_taken_for_one_of_the_band():
    one, beside = Bounded(Decimal(1)), Bounded(Decimal(0), Decimal("1e-60"))
    assert precisely(lambda: elimination._on_decimals([[one, beside], [beside, one]])) is None


def test_only_a_square_q_has_perpendicular_rows():
    Q = rg.qr([[3], [4]]).Q
    assert (Q @ Q.T).to_list() == [[0.36, 0.48], [0.48, 0.64]]
    Q = rg.qr([[1, 2], [3, 4]]).Q
    assert (Q @ Q.T).to_list() == [[1, 0], [0, 1]]


def test_rbind_joins_tall_matrices_with_their_names_gaps_and_exact_numbers():
    top = rg.cbind(a=[Fraction(1, 3)] * 9, b=[None, *range(8)])
    both = rg.rbind(top, 7, last=[0.5, math.inf])
    assert (both.shape, both.col_names, both.row_names[-2:]) == ((11, 2), ("a", "b"), ("", "last"))
    assert (3 * both[:, "a"] - 1).to_list() == [0] * 9 + [20, 0.5]
    assert math.isnan(both[0, "b"]) and both[1:, "b"].to_list() == [*range(8), 7, math.inf]
    assert rg.rbind(top[1:] > 0, top[1:] > 1)[0, 0] is True
    assert rg.rbind(top[1:] > 0, top[1:])[0, 0] is not True
