"""Ranking rows by the first digits of β finds the same order statistics as sorting them all."""

from decimal import Decimal
from fractions import Fraction

from hypothesis import given, strategies as st

from regress.algebra.blocks import BlockMatrix, Masked
from regress.algebra.column import Column
from regress.algebra.order import sorted_at
from regress.precision import precisely

ENTRIES = st.integers(-3, 3) | st.integers(-(10**20), 10**20)
NEARLY_WHOLE = st.builds("{}.{:030}".format, st.integers(-2, 2), st.integers(0, 9)).map(Decimal)


@given(
    st.lists(st.tuples(ENTRIES, ENTRIES, ENTRIES), min_size=1, max_size=30),
    st.tuples(*[NEARLY_WHOLE] * 3),
)
def test_rows_that_differ_only_in_the_thirtieth_digit_are_told_apart(rows, beta):
    columns = list(zip(*rows))
    X = BlockMatrix([Masked(Column(column)) for column in columns], len(rows))
    sizes = [max(map(abs, column)) for column in columns]
    found = precisely(lambda: sorted_at(X, beta, sizes, range(len(rows))))
    expected = sorted(sum(x * Fraction(b) for x, b in zip(row, beta)) for row in rows)
    assert [found[k] for k in range(len(rows))] == expected
