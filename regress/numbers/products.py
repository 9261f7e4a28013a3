"""Long columns of integers, dressed as single numbers, so that a formula runs over them quickly.

A loop that Python runs itself is many times slower than one inside `math.sumprod` or `map`. The
formulas accept any kind of number. So they are handed these, and the loop over the rows moves into
the operators. See `algebra/gram.py` and `algebra/blocks.py`.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property, partial, reduce
from itertools import repeat
from operator import add, mul
from typing import Literal

sumprod: Callable[..., int] = getattr(math, "sumprod", lambda u, v: sum(map(mul, u, v)))
SHORT = 2**63
"""Below this, `math.sumprod` works in the machine's own integers, and makes no objects."""
BY_LENGTHS = not hasattr(math, "sumprod") and sys.implementation.name == "cpython"
FEWEST, LONGEST = 64, 2**24
"""The fewest rows at which the law of cosines saves time, and the length up to which it holds."""


class Stretch:
    """Some rows of a column, as one term of a dot product: x * z is already Σ xᵢ zᵢ."""

    def __init__(self, integers: Iterable[int]) -> None:
        self.integers = tuple(integers)

    def __mul__(self, other: Stretch) -> int:
        """Where there is no `math.sumprod`, the law of cosines is four times as quick as a sum.

            x · z = (‖x‖² + ‖z‖² − ‖x − z‖²) / 2

        Each of these lengths comes as a float within one unit of its last place. So its square is
        off by less than 2⁻⁵⁰ of itself, and if that is below 2⁴⁸, rounding gives the exact integer.
        """
        if BY_LENGTHS and (a := self.length) + (b := other.length) < LONGEST:
            c = math.dist(self.integers, other.integers)
            return (round(a * a) + round(b * b) - round(c * c)) // 2
        return sumprod(self.integers, other.integers)

    def __rmul__(self, weights: Sequence[int]) -> Stretch:
        return Stretch(map(mul, weights, self.integers))

    @cached_property
    def length(self) -> float:
        """‖x‖. It counts as infinite where it is of no use, as for the floats of a glm's steps."""
        with suppress(OverflowError):
            if len(self.integers) >= FEWEST and type(self.integers[0]) is int:
                return math.hypot(*self.integers)
        return math.inf


class EachRow:
    """A column, as one row's entry: a formula for that row then works out all the rows.

    It is a sum of whole multiples of columns. Nothing is done until the result's integers are read,
    which can be done once.
    """

    def __init__(self, *columns: Iterable[int], multiples: Sequence[int] = (1,)) -> None:
        self.columns, self.multiples = columns, multiples

    @property
    def integers(self) -> Iterable[int]:
        """Its value in each row."""
        columns, multiples = self.columns, self.multiples
        if hasattr(math, "sumprod") and len(columns) > 2 and 1 < max(map(abs, multiples)) < SHORT:
            return map(sumprod, zip(*columns), repeat(multiples))
        terms = (x if k == 1 else map(mul, x, repeat(k)) for x, k in zip(columns, multiples))
        return reduce(partial(map, add), terms)

    def __mul__(self, other: EachRow | int) -> EachRow:
        if isinstance(other, EachRow):
            return EachRow(map(mul, self.integers, other.integers))
        return EachRow(*self.columns, multiples=[k * other for k in self.multiples])

    def __add__(self, other: EachRow | Literal[0]) -> EachRow:
        if not other:
            return self
        return EachRow(*self.columns, *other.columns, multiples=[*self.multiples, *other.multiples])

    __rmul__, __radd__ = __mul__, __add__
