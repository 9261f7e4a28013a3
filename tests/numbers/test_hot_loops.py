"""Loops on raw numbers get one bound afterwards. Every true value must lie within it.

Each bound is tried where it is nearly reached, or on columns so nearly collinear that the errors
are far larger than one rounding.
"""

import random
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

import pytest

from reference.textbook import Fit, root
from regress.algebra.blocks import BlockMatrix, Masked
from regress.algebra.factorisation import Factorisation
from regress.algebra.sandwiches import Meat, covariances
from regress.numbers.bounded import Bounded
from regress.numbers.bounded_column import BoundedColumn
from regress.numbers.by_row import as_weights
from regress.numbers.column import Column
from regress.numbers.precision import TooFewDigits, precision
from regress.numbers.remainder import remainder_of

FIRST, SECOND = precision(38, False), precision(76, True)


def assert_within(numbers, truths):
    numbers, truths = list(numbers), list(truths)
    assert len(numbers) == len(truths)
    for x, truth in zip(numbers, truths):
        assert abs(Fraction(x.value) - truth) <= Fraction(x.error)
        assert x.remainder in (None, remainder_of(Fraction(truth)))


def problem(seed):
    """X with y as its last column, the weights, and the oracle. κ is about 10¹⁴."""
    draw, n = random.Random(seed), 9
    base = [Fraction(draw.randint(-999, 999), 7) for _ in range(n)]
    near = [[a + Fraction(draw.randint(-99, 99), 3 * 10**6) for a in base] for _ in range(2)]
    X = [[Fraction(1)] * n, *near, [Fraction(draw.randint(-9, 9), 11) for _ in base]]
    y = [10**6 * (a - b) + Fraction(draw.randint(-9, 9), 13) for a, b in zip(*near)]
    w = [Fraction(draw.randint(1, 9), 17) for _ in base]
    matrix = BlockMatrix([Masked(Column.of(x)) for x in [*X, y]], n)
    return matrix, Column.of(w), Fit([list(row) for row in zip(*X)], y, w)


@pytest.mark.parametrize("digits", [FIRST, SECOND], ids=["first try", "second try"])
@pytest.mark.parametrize("seed", range(5))
def test_all_that_comes_from_a_factorisation(seed, digits):
    matrix, w, o = problem(seed)
    places = range(4)
    pairs = [(j, k) for j in places for k in places]

    def check():
        f = Factorisation(matrix.cross_products(w), places)
        beta, rss, *_ = f.fit(-1)
        assert (rss.remainder is not None) == digits.again
        assert_within([*beta.values(), rss], [*o.beta, o.rss])
        assert_within((f.inverse(j, k) for j, k in pairs), (o.C[j][k] for j, k in pairs))
        assert_within(f.leftovers(), (1 / o.on(range(j + 1)).C[j][j] for j in places))
        path = [o.on(range(j)).rss for j in range(5)]
        assert_within(f.parts_of(-1), (a - b for a, b in pairwise(path)))
        assert_within(matrix.times(beta), o.fitted)
        assert_within(matrix.quadratic_forms(f.inverse, places), map(o.form, o.X))

    digits.run(check)


@pytest.mark.parametrize("doubt", [Fraction(0), Fraction(1, 1000)])
@pytest.mark.parametrize("seed", range(3))
def test_a_sandwich(seed, doubt):
    matrix, w, o = problem(seed)
    places = range(4) if not doubt else [0, 3]  # without collinearity, the doubt is all there is
    C = o.on(places).C

    def check():
        f = Factorisation(matrix.cross_products(w), places)
        V = covariances(f, Meat(matrix.cross_products(w), Decimal(float(doubt)), None))
        truths = (c * (1 + doubt) for row in C for c in row)  # C (XᵀWX) C = C
        assert_within((V(j, k) for j in places for k in places), truths)

    FIRST.run(check)


def test_columns_too_nearly_collinear_for_the_digits_ask_for_more():
    x = [10**12 + k for k in (0, 1, 3)]
    gram = BlockMatrix([Masked(Column(c)) for c in ([1] * 3, x)], 3).cross_products()
    with pytest.raises(TooFewDigits):
        FIRST.run(lambda: Factorisation(gram, [0, 1]))
    assert SECOND.run(lambda: Factorisation(gram, [0, 1]).kept) == [0, 1]


def test_a_column_near_the_tolerance_is_not_judged_on_rounding_errors():
    def gram(e):  # x = (1, 0) and z = (1, e): ‖r‖ = e, and the gross length is just over 2
        columns = [Column.of([1, 0]), Column.of([1, Fraction(2, 10**14) * (1 + e)])]
        return BlockMatrix(list(map(Masked, columns)), 2).cross_products()

    for e, kept in ((Fraction(1, 10**15), [0, 1]), (Fraction(-1, 10**15), [0])):
        with pytest.raises(TooFewDigits):
            FIRST.run(lambda e=e: Factorisation(gram(e), [0, 1]))
        assert SECOND.run(lambda e=e: Factorisation(gram(e), [0, 1]).kept) == kept


def test_sums_of_rows_carry_each_coefficients_error_and_its_own_shortening():
    c = [Bounded(Decimal("0.99999"), Decimal("0.01")), Bounded(Decimal("1.99999"), Decimal("0.01"))]
    column = FIRST.run(lambda: list(BoundedColumn.of_sums(lambda b: [7 * sum(b)], c, [7, 7])))
    assert_within(column, [7 * Fraction("3.01998")])


@pytest.mark.parametrize("weighted", [False, True])
def test_a_row_of_a_design_is_bounded_by_its_largest_entry(weighted):
    matrix = BlockMatrix([Masked(Column([-1000, 1]))], 2)
    matrix.cross_products(Column([0, 1]) if weighted else None)
    beta, truth = Bounded(Decimal(2), Decimal("0.001")), Fraction("2.001")
    assert_within(FIRST.run(lambda: list(matrix.times({0: beta}))), [-1000 * truth, truth])
    forms = FIRST.run(lambda: list(matrix.quadratic_forms(lambda j, k: beta, [0])))
    assert_within(forms, [10**6 * truth, truth])


def test_sums_roots_and_elements_of_bounded_columns():
    x = BoundedColumn(Column([10, -20]), Decimal("0.5"), None)
    exact = BoundedColumn(Column([1, 10**50 + 1], Fraction(1, 3)), Decimal(0), None)
    w = Column([2, 300], Fraction(1, 3))

    def check():
        assert_within(x + x, [21, -41])
        assert_within(x - x, [1, -1])
        assert_within(exact, [exact.column[0], exact.column[1]])
        assert_within(x.times_roots(w), [Fraction(21, 2) * root(w[0]), -205])
        product = exact.times_roots(Column([2, 2]))
        assert abs(product.column[1] - exact.column[1] * root(2)) <= Fraction(product.error)

    FIRST.run(check)


def test_a_column_in_doubt_decides_nothing():
    near = BoundedColumn(Column([1, 2], Fraction(1, 10**9)), Decimal("1e-9"), [5, 0])
    for decide in (near.floats, near.sorted, lambda: near.larger_than(near, Bounded(Decimal(0)))):
        with pytest.raises(TooFewDigits):
            SECOND.run(decide)


def test_weights_keep_the_relative_error_of_the_smallest_too():
    x = [Bounded(Decimal(5), Decimal("1e-9")), Bounded(Decimal("1.2345e-80"), Decimal("1e-83"))]
    column, doubt, *_ = FIRST.run(lambda: as_weights([*enumerate(x)], 2))
    assert abs(column[1] / Fraction("1.2335e-80") - 1) <= Fraction(doubt)


def test_an_entry_of_the_cross_products_allows_for_its_units():
    gram = BlockMatrix([Masked(Column([1, 2], Fraction(1, 7)))], 2).cross_products()
    assert_within([FIRST.run(lambda: gram.entry(0, 0))], [Fraction(5, 49)])
