"""Why every digit is right: the numbers that the formulas are given.

Start with these:

    exact.py, column.py     data as they are written: integers times a unit, with exact sums
    bounded.py              the number that carries a bound on its own error
    remainder.py            how a true zero is told from a tiny number
    precision.py            the boundary, which starts again with more digits when in doubt
    elementary.py           roots, logarithms and exponentials of any kind of number

The rest serve them, or make long loops quick:

    fixed_point.py          the series of the elementary functions, on integers
    elementwise.py          their nearest floats, for each number of a column
    series.py               the digits that the tails of the distributions get
    calculation.py          a result that is not exact, kept as the way to work it out
    bounded_column.py       a result for each row, with one bound for all
    batch.py, by_row.py     many rows as one number, for a formula that divides or takes roots
    products.py             whole columns that stand in a formula as single numbers
    deviations.py           the same for means and variances
    shortening.py           derived data that would be too long to keep exactly
"""
