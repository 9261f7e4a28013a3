"""The bounds on products and inverses hold, against mpmath's 300 digits."""

import math
import random
from decimal import Decimal
from fractions import Fraction

import mpmath
import pytest

from regress.algebra.bounds import inverted
from regress.algebra.elimination import _on_decimals
from regress.algebra.products import Span
from regress.numbers.bounded import Bounded, bounded
from regress.numbers.precision import TooFewDigits, precision

FIRST_TRY = precision(38, False).run
OFF = Decimal("1e-30")


@pytest.fixture(autouse=True)
def many_digits():
    with mpmath.workdps(300):
        yield


def hilbert(n):
    return [[Fraction(1, i + j + 1) for j in range(n)] for i in range(n)]


def dominant(n, scale=1):
    draw = random.Random(n)
    half = [[Fraction(draw.randint(1, 99), 101) for _ in range(n)] for _ in range(n)]
    return [
        [scale * (half[min(i, j)][max(i, j)] + n * (i == j)) for j in range(n)] for i in range(n)
    ]


def exact(A):
    return [list(map(bounded, column)) for column in A]


def slightly_wrong(A):
    """Each entry is off by nearly all that its bound allows, with a sign like the inverse's."""

    def entry(x, sign):
        value = Decimal(x.numerator) / x.denominator
        return Bounded(value * (1 + sign * OFF * Decimal("0.99")), value * OFF)

    return [[entry(x, (-1) ** (i + j)) for j, x in enumerate(row)] for i, row in enumerate(A)]


def true(A):
    return mpmath.matrix([[mpmath.mpf(x.numerator) / x.denominator for x in row] for row in A])


def assert_holds(columns, expected):
    for j, column in enumerate(columns):
        for i, x in enumerate(column):
            assert abs(mpmath.mpf(str(x.value)) - expected[i, j]) <= mpmath.mpf(str(x.error))


MATRICES = pytest.mark.parametrize(
    "A",
    [hilbert(1), hilbert(7), dominant(12), dominant(3, 10**40), dominant(3, Fraction(1, 10**40))],
)
FORMS = pytest.mark.parametrize("form", [exact, slightly_wrong])


@MATRICES
@FORMS
def test_an_inverse_and_a_determinant_are_within_their_bounds(A, form):
    volume, inverse = FIRST_TRY(lambda: inverted(*form(A)))
    assert_holds(inverse, true(A) ** -1)
    assert_holds([[volume]], mpmath.matrix([[mpmath.det(true(A))]]))


@MATRICES
@FORMS
@pytest.mark.parametrize("other", [exact, slightly_wrong])
def test_a_product_is_within_its_bound(A, form, other):
    def product():
        return [[a * b for a in map(Span, zip(*form(A)))] for b in map(Span, other(A))]

    assert_holds(FIRST_TRY(product), true(A) ** 2)


def test_errors_add_up_over_a_long_dot_product():
    def product():
        a = Span([Bounded(1 + OFF, OFF)] * 1000)
        return a * a

    assert_holds([[FIRST_TRY(product)]], mpmath.matrix([[1000]]))


def test_a_zero_that_is_in_doubt_does_not_make_a_product_zero():
    def product():
        return Span([Bounded(Decimal(0), OFF)]) * Span([bounded(5)])

    assert FIRST_TRY(product).error >= 5 * OFF


def test_nothing_is_claimed_of_a_matrix_that_cancels_every_digit():
    with pytest.raises(TooFewDigits):
        FIRST_TRY(lambda: inverted(*exact(hilbert(22))))


@pytest.mark.parametrize("given", [exact, slightly_wrong])
@pytest.mark.parametrize("A", [hilbert(3), hilbert(6), dominant(12), dominant(5, 10**150)])
def test_the_bound_on_a_triangle_from_raw_decimals_holds(A, given):
    assert_holds(FIRST_TRY(lambda: _on_decimals(given(A))), mpmath.cholesky(true(A)).T)


def test_the_bound_on_a_triangle_allows_for_its_own_roundings():
    A = [[x * math.lcm(*range(1, 16)) for x in row] for row in hilbert(8)]
    R = FIRST_TRY(lambda: _on_decimals(exact([list(map(int, row)) for row in A])))
    assert_holds(R, mpmath.cholesky(true(A)).T)
