"""A batch's one doubt covers every row, and rows that differ go through a formula separately.

Each bound is tried with true values at both ends of the doubts, and on exact numbers, where only
the batch's own roundings are left.
"""

import math
import random
from decimal import Decimal
from fractions import Fraction
from itertools import product
from operator import add, mul, sub, truediv

import pytest

from reference.glm_oracle import mp, number
from regress.numbers.batch import Batch, Parting
from regress.numbers.bounded import NAN, Bounded, bounded
from regress.numbers.bounded_column import BoundedColumn
from regress.numbers.by_row import as_weights, by_row, exact_at, in_batches
from regress.numbers.column import Column
from regress.numbers.elementary import exp, ln, log1p, sqrt
from regress.numbers.precision import TooFewDigits, precisely, precision

FIRST, SECOND = precision(38, False), precision(76, True)
A = Column([3**70, -(7**38), 5**50, 11**30], Fraction(1, 3**69))
B = Column([-(13**30), 17**26, 19**25, 23**24], Fraction(3, 7**39))
DOUBTS = [Decimal(0), Decimal("1e-24"), Decimal("1e-28")]


def ends(x, doubt):
    return [x * (1 + side * Fraction(doubt)) for side in (-1, 1)]


def assert_covers(batch, i, truth):
    x = number(batch.column[i])
    assert abs(x - truth) <= number(Fraction(batch.doubt)) * abs(x)
    assert batch.doubt < Decimal("1e-19")


@pytest.mark.parametrize("operator", [add, sub, mul, truediv])
@pytest.mark.parametrize(("alpha", "beta"), list(product(DOUBTS, DOUBTS)))
def test_arithmetic_covers_both_ends(operator, alpha, beta):
    close = Column([n + n // 500 for n in A.integers], A.unit)
    for other in (B, close):
        batch = FIRST.run(lambda x=other: operator(Batch(A, alpha), Batch(x, beta)))
        for i in range(len(A)):
            for a, b in product(ends(A[i], alpha), ends(other[i], beta)):
                assert_covers(batch, i, number(operator(a, b)))


@pytest.mark.parametrize("operator", [add, sub, mul, truediv])
@pytest.mark.parametrize(("alpha", "beta"), list(product(DOUBTS, DOUBTS)))
@pytest.mark.parametrize("c", [Decimal("3.01"), Decimal("-0.0001")])
def test_and_with_one_number_on_either_side(operator, alpha, beta, c):
    x, one = Batch(A, alpha), Bounded(c, abs(c) * beta)
    left, right = FIRST.run(lambda: (operator(x, one), operator(one, x)))
    for i in range(len(A)):
        for a, b in product(ends(A[i], alpha), ends(Fraction(c), beta)):
            assert_covers(left, i, number(operator(a, b)))
            assert_covers(right, i, number(operator(b, a)))


def test_a_long_product_is_cut_short_within_its_doubt():
    batch = FIRST.run(lambda: Batch(A, Decimal("1e-60")) * Batch(B))
    for i in range(len(A)):
        assert_covers(batch, i, number(A[i] * B[i]))


@pytest.mark.parametrize("doubt", DOUBTS)
@pytest.mark.parametrize(
    ("function", "truth", "scale"),
    [
        *((sqrt, mp.sqrt, Fraction(10) ** k) for k in (-301, 0, 300)),
        *((exp, mp.exp, scale) for scale in (Fraction(1, 10**50), 1, -2)),
        *((ln, mp.log, scale) for scale in (Fraction(334, 1000), 10**200)),
        *((log1p, mp.log1p, scale) for scale in (Fraction(1, 10**40), 1, 10**40)),
    ],
)
def test_functions_cover_both_ends(function, truth, scale, doubt):
    x = abs(A) * scale
    batch = FIRST.run(lambda: function(Batch(x, doubt)))
    for i in range(len(x)):
        for end in ends(x[i], doubt):
            assert_covers(batch, i, truth(number(end)))


def test_an_absolute_error_is_measured_against_the_smallest_row():
    x = BoundedColumn(Column([2**80, -(2**85)]), Decimal(1), None)
    batch = FIRST.run(lambda: x.at([0, 1]))
    assert_covers(batch, 0, 2**80 + 1)


@pytest.mark.parametrize("scale", [Fraction(1), Fraction(1, 2**1000), Fraction(2**960)])
def test_a_float_near_halfway_is_left_unsettled(scale):
    halfway = (2**53 + 1) * 3**100
    x = Column([halfway + 3**100 // 10**k for k in (1, 6, 40)], scale / 3**100)
    clear, *near = FIRST.run(Batch(x, Decimal("1e-21")).floats)
    assert clear == float((2**53 + 2) * scale) and all(map(math.isnan, near))
    assert list(map(math.isnan, FIRST.run(Batch(x).floats))) == [False, False, True]


def test_integers_too_long_for_a_float_are_rounded_too():
    x = Column([-(3**700), 0, 1], Fraction(1, 2**200))
    assert FIRST.run(Batch(x).floats) == [float(x[i]) for i in range(3)]


@pytest.mark.parametrize("power", [0, -1100, -1130, 900])
def test_ties_and_the_ends_of_the_range_are_rounded_as_fractions_are(power):
    values = [*range(2**53, 2**53 + 20), 0, Fraction(-7, 3)]
    x = Column.of([value * Fraction(2) ** power for value in values])
    floats = precisely(lambda: by_row(lambda i: bounded(1) * exact_at(x, i), range(len(x))))
    assert floats == [float(x[i]) for i in range(len(x))]


def test_rows_that_take_different_branches_come_back_in_order():
    draw = random.Random(1)
    x = Column([draw.randint(-3, 3) for _ in range(7000)])

    def rule(i):
        value = bounded(1) * exact_at(x, i)
        return sqrt(value) if value > 1 else 1 / value

    expected = [math.sqrt(n) if n > 1 else 1 / n if n else math.inf for n in x.integers]
    assert precisely(lambda: by_row(rule, range(7000))) == expected
    alone = precisely(lambda: [i for i, _ in in_batches(rule, range(7000)) if isinstance(i, int)])
    assert sorted(alone) == [i for i, n in enumerate(x.integers) if not n]


@pytest.mark.parametrize(
    ("rule", "marks"),
    [
        (lambda x: x - 1, [True, False, False]),
        (lambda x: x - x, [True, True, True]),
        (lambda x: x - Batch(Column([1, 2, 1])), [True, False, False]),
        (lambda x: x - Batch(Column([2, 1, 1])), [False, True, False]),
        (ln, [True, True, False]),
        (lambda x: sqrt(-x), []),
        (lambda x: exp(x * 100), [False, False, True]),
        (lambda x: x * NAN, []),
        (lambda x: x / 0, []),
        (lambda x: x * Bounded(Decimal(1), Decimal("0.1")), []),
    ],
)
def test_rows_that_would_lose_their_digits_go_no_further(rule, marks):
    x = Batch(Column.of([1, 1 + Fraction(1, 10**20), 3]), Decimal("1e-30"))
    with pytest.raises(Parting) as parting:
        FIRST.run(lambda: rule(x))
    assert parting.value.marks == marks


def test_only_a_remainder_makes_a_row_zero():
    column, error = Column([0, 1, 10**40] * 10, Fraction(1, 10**40)), Decimal("2e-40")
    known = BoundedColumn(column, error, [0, 0, 0] * 10)
    assert SECOND.run(known.floats) == [0, 0, 1] * 10
    for remainders in (None, [5, 0, 1] * 10, [0, 5, 1] * 10):
        with pytest.raises(TooFewDigits):
            SECOND.run(BoundedColumn(column, error, remainders).floats)


def test_weights_from_batches_keep_their_doubt_and_own_up_to_faint_rows():
    x = Column([1, 3 * 10**40], Fraction(1, 7))
    parts = [([0, 2], Batch(x, Decimal("1e-25"))), (1, Bounded(Decimal("1e-999999999")))]
    column, doubt, floor, _ = FIRST.run(lambda: as_weights(parts, 3))
    for row, value in ((0, x[0]), (2, x[1])):
        assert all(abs(column[row] / end - 1) <= doubt for end in ends(value, Decimal("1e-25")))
    assert column[1] == 0 < floor


def test_one_number_can_stand_for_a_whole_batch():
    assert FIRST.run(lambda: by_row(lambda i: bounded(3), range(50))) == [3] * 50
    column, *_ = FIRST.run(lambda: as_weights([(range(50), bounded(3))], 50))
    assert column.floats() == [3] * 50
