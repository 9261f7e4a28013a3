"""How many digits it takes to tell a true zero from a tiny number, in a given model.

By Cramer's rule, a coefficient or a residual is a whole number over the determinant of the cross
products, and a difference of two sums of squares is one over two such. A determinant is at most
the product of its diagonal (Hadamard). So a result that cancels more digits than two such products
have is zero, and that is a proof.

For a large model the proof would take too long. There a result is zero when it cancels 20 digits
more than a product of two numbers from the data can have.
"""

import math
from collections.abc import Sequence

from regress.algebra.blocks import Gram, Masked
from regress.algebra.column import Column
from regress.precision import SOLVE_DIGITS

PER_CANCELLED = 4
"""Digits in use, for each that may cancel (see `precision`)."""
LEAST = 120
"""A column that is kept may have cancelled 28 digits."""
MOST = 5600
"""A quarter of this spans the squares of all floats, from the largest to the smallest."""
AFFORDABLE = 10**6
"""How many operations, at the starting precision, a proof may cost."""
MARGIN, FLOAT_DIGITS = 20, 17


def ceiling_for(gram: Gram, columns: Sequence[Masked], weights: Column | None) -> int:
    """The precision at which whatever still cancels is zero."""
    diagonal = [_digits(row[j].bit_length()) for j, row in enumerate(gram.sums)]
    proof = PER_CANCELLED * 2 * sum(diagonal) + LEAST
    work = len(columns) ** 3 + len(columns) * len(columns[0].values)
    affordable = SOLVE_DIGITS * math.isqrt(AFFORDABLE // work)  # time goes as the digits squared
    widest = max(map(_span, {column.values for column in columns})) + FLOAT_DIGITS
    product = min(max(diagonal), 2 * widest + (_span(weights) if weights else 0))
    return min(proof, max(affordable, PER_CANCELLED * (product + MARGIN), LEAST), MOST)


def more_for(new: Sequence[Masked], fitted: Sequence[Masked]) -> int:
    """What to add to the ceiling for new rows, which may be far smaller or larger than the data.

    The margin covers the first ten orders of magnitude, so that as a rule the fit is reused.
    """
    pairs = {(a.values, b.values) for a, b in zip(new, fitted)}
    return PER_CANCELLED * (max((_span(*pair) for pair in pairs), default=0) // 10 * 10)


def _digits(bits: int) -> int:
    """About how many decimal digits a number of so many bits has, and never fewer."""
    return bits * 31 // 100 + 1


def _span(*columns: Column) -> int:
    """How many orders of magnitude lie between the largest and the smallest that is not zero."""
    sizes = [
        length + x.unit.numerator.bit_length() - x.unit.denominator.bit_length()
        for x in columns
        for length in set(map(int.bit_length, x.integers)) - {0}
    ]
    return _digits(max(sizes) - min(sizes)) if sizes else 0
