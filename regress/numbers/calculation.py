"""A result that cannot be exact, kept as the way to work it out.

No fixed number of digits is enough for all that may be done with a result later: the next step may
cancel every one. So it remembers its formula and what went into that. Whoever reads it, or builds
on it, then runs the whole chain inside `precisely`, with as many digits as the last step needs.

>>> from operator import truediv
>>> thirds = each(truediv, Column([1, 2]), Column([3, 3]))
>>> each(lambda x: 3 * x - 1, thirds).floats()
[0.0, 1.0]
"""

from __future__ import annotations

import math
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from operator import itemgetter
from typing import Any

from regress.numbers.bounded import ZERO, Bounded
from regress.numbers.bounded_column import BoundedColumn
from regress.numbers.column import Column
from regress.numbers.exact import MAX_DIGITS
from regress.numbers.precision import TooFewDigits, current, precisely, precision


class Calculation:
    """formula(*inputs), where each input is handed over as a list of bounded numbers."""

    def __init__(self, formula: Callable[..., Any], *inputs: Calculation | Column) -> None:
        self.formula, self.inputs = formula, inputs
        self.depth: int = 1 + max((x.depth for x in inputs if type(x) is Calculation), default=0)
        self._best: tuple[int, Any] = 0, None

    def value(self) -> Any:
        """The result, with at least the digits in use."""
        digits, value = self._best
        if digits < current().digits:
            value = self.formula(*map(_numbers, self.inputs))
            self._best = current().digits, value
        return value

    def part(self, i: int) -> Calculation:
        """One of several results."""
        return Calculation(itemgetter(i), self)

    def floats(self) -> list[float]:
        """The float nearest to each number of the result."""
        return precisely(lambda: _floats(self.value()))

    def shortened(self, digits: int) -> tuple[Column, dict[int, float]]:
        """The numbers to so many digits, and by position, the infinities that stand for any too
        large to write down. Any too small are far below the smallest float, and become zero.
        """
        values = precisely(partial(self._rounded, digits))
        longest = MAX_DIGITS // 3
        huge = {i for i, x in enumerate(values) if not x.is_finite() or x.adjusted() > longest}
        kept = [0 if i in huge or x.adjusted() < -longest else x for i, x in enumerate(values)]
        return Column.of(kept), {i: float(values[i]) * math.inf for i in sorted(huge)}

    def _rounded(self, digits: int) -> list[Decimal]:
        if current().digits < digits:
            raise TooFewDigits
        numbers = self.value()
        values = [x.settled() for x in numbers]
        if any(v and x.error > abs(v).scaleb(-digits - 2) for x, v in zip(numbers, values)):
            raise TooFewDigits
        return list(map(precision(digits, False).context.normalize, values))


def each(rule: Callable[..., Bounded], *inputs: Calculation | Column) -> Calculation:
    """The rule, element by element."""
    return Calculation(lambda *lists: list(map(rule, *lists)), *inputs)


def _numbers(x: Calculation | Column) -> Any:
    value = BoundedColumn.exact(x) if isinstance(x, Column) else x.value()
    return list(value) if isinstance(value, BoundedColumn) else value


def _floats(numbers: BoundedColumn | list[Bounded]) -> list[float]:
    if isinstance(numbers, BoundedColumn):
        return numbers.floats()
    # The sum rounds a number that has more digits than are in use, and allows for that.
    nothing = Bounded(ZERO, ZERO, 0)
    return [float(x + nothing) for x in numbers]
