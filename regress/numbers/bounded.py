"""A number that knows how wrong it can be.

It is a decimal, and a bound on that decimal's distance from the true value. Each operator works out
both, so a formula needs to say nothing about errors. `float()` gives the float nearest to the true
value, and a comparison gives the true answer. When the bound is too wide for that, they ask
`precisely` for more digits.

No number of digits shows that a difference is exactly zero. So from the second try on, a number
that comes from + − × ÷ also carries its remainder (see `remainder.py`). One that comes from a root
or a logarithm has none, and is zero only when its bound is below the smallest float.

>>> from regress.numbers.precision import precisely
>>> precisely(lambda: float(bounded(1) / 3 * 3 - 1))
0.0
>>> precisely(lambda: float(bounded(1) / 3 * 3 - 1 + bounded(1e-200)))
1e-200
"""

from __future__ import annotations

import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from operator import eq, ge, gt, le, lt

from regress.numbers.exact import Number, to_decimal, to_float
from regress.numbers.precision import FIRST_DIGITS, TooFewDigits, current
from regress.numbers.remainder import PRIME, reciprocal, remainder_of

ZERO = Decimal(0)
BELOW_ALL_FLOATS = Decimal("1e-325")
VANISHING_DIGITS = 16 * FIRST_DIGITS
"""With so many digits, a bound is that small through cancellation, and not because the data are."""


class Bounded:
    """A true value that lies within `error` of `value`. Use it inside `precisely`."""

    __slots__ = ("error", "remainder", "value")

    def __init__(self, value: Decimal, error: Decimal = ZERO, remainder: int | None = None) -> None:
        if remainder == 0 and abs(value) <= error:
            value = error = ZERO
        self.value, self.error, self.remainder = value, error, remainder

    def __add__(self, other: Operand) -> Bounded:
        if not isinstance(other, Operand):
            return NotImplemented
        a, b = self, other if type(other) is Bounded else bounded(other)
        value = a.value + b.value
        return Bounded(
            value,
            a.error + b.error + abs(value) * current().unit,
            None if a.remainder is None or b.remainder is None
            else (a.remainder + b.remainder) % PRIME,
        )  # fmt: skip

    def __mul__(self, other: Operand) -> Bounded:
        """(a + α)(b + β) − ab = aβ + α(b + β)."""
        if not isinstance(other, Operand):
            return NotImplemented
        a, b = self, other if type(other) is Bounded else bounded(other)
        value = a.value * b.value
        if not value.is_finite():
            return Bounded(a.settled() * b.settled())
        inherited = abs(a.value) * b.error + a.error * (abs(b.value) + b.error)
        return Bounded(
            value,
            inherited + abs(value) * current().unit,
            None if a.remainder is None or b.remainder is None
            else a.remainder * b.remainder % PRIME,
        )  # fmt: skip

    def __truediv__(self, other: Operand) -> Bounded:
        """(a + α)/(b + β) − a/b = (α − β a/b) / (b + β). As in R, 1/0 is infinite, 0/0 is nan."""
        if not isinstance(other, Operand):
            return NotImplemented
        a, b = self, other if type(other) is Bounded else bounded(other)
        value = a.value / (divisor := b.settled())
        if not (value.is_finite() and divisor.is_finite()):
            return Bounded(a.settled() / divisor)
        size = abs(value)
        return Bounded(
            value,
            (a.error + b.error * size) / (abs(divisor) - b.error) + size * current().unit,
            None if a.remainder is None or not b.remainder
            else a.remainder * reciprocal(b.remainder) % PRIME,
        )  # fmt: skip

    def __neg__(self) -> Bounded:
        remainder = self.remainder and PRIME - self.remainder
        return Bounded(self.value.copy_negate(), self.error, remainder)

    def __sub__(self, other: Operand) -> Bounded:
        return self + -bounded(other) if isinstance(other, Operand) else NotImplemented

    def __rsub__(self, other: Operand) -> Bounded:
        return -self + other

    def __rtruediv__(self, other: Operand) -> Bounded:
        return bounded(other) / self

    __radd__, __rmul__ = __add__, __mul__

    def __pow__(self, k: int) -> Bounded:
        """A positive, whole power, by repeated squaring."""
        if k == 1:
            return self
        return (self * self) ** (k // 2) * self if k % 2 else (self * self) ** (k // 2)

    def __abs__(self) -> Bounded:
        return -self if self.settled() < 0 else self

    def settled(self) -> Decimal:
        """The value, once its sign is certain. It is 0 only if the true value is."""
        if not self.value.is_finite() or abs(self.value) > 2 * self.error:
            return self.value
        vanishes = self.error < BELOW_ALL_FLOATS and current().digits >= VANISHING_DIGITS
        if not self.error or (vanishes and not self.remainder):
            return ZERO
        raise TooFewDigits

    def __bool__(self) -> bool:
        return bool(self.settled())

    def __float__(self) -> float:
        """The float nearest to the true value: the one to which both ends of the bound round."""
        if not (self.value.is_finite() and self.error):
            return float(self.value) + 0.0
        margin = 2 * self.error  # the ends are themselves rounded
        low, high = float(self.value - margin), float(self.value + margin)
        if low == high:
            return high  # which is −0.0 only for a number that is certainly negative
        if math.nextafter(low, high) != high:
            raise TooFewDigits
        halfway = (_exactly(low) + _exactly(high)) / 2
        side = (self - halfway).settled()
        return low if side < 0 else high if side > 0 else to_float(halfway)

    def _compared(self, rule: Callable[[Decimal, Decimal], bool], other: Operand) -> bool:
        other = bounded(other)
        if self.value.is_finite() and other.value.is_finite() and self is not other:
            return rule((self - other).settled(), ZERO)
        return rule(self.value, other.value)

    def __lt__(self, other: Operand) -> bool:
        return self._compared(lt, other)

    def __le__(self, other: Operand) -> bool:
        return self._compared(le, other)

    def __gt__(self, other: Operand) -> bool:
        return self._compared(gt, other)

    def __ge__(self, other: Operand) -> bool:
        return self._compared(ge, other)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Operand) and self._compared(eq, other)

    def __repr__(self) -> str:
        return f"{self.value} ± {self.error:.1e}"


Operand = Bounded | Number

NAN = Bounded(Decimal("NaN"))


def bounded(x: Operand) -> Bounded:
    """An exact number as a bounded one. A float means the number that it prints as."""
    if isinstance(x, Bounded):
        return x
    now = current()
    if isinstance(x, int):
        return Bounded(Decimal(x), ZERO, x % PRIME if now.again else None)
    if isinstance(x, (float, Decimal)):
        value = to_decimal(x)
        known = now.again and value.is_finite()
        return Bounded(value, ZERO, remainder_of(Fraction(value)) if known else None)
    top, bottom = x.as_integer_ratio()
    value = Decimal(top) / bottom
    return Bounded(value, abs(value) * now.unit, remainder_of(x) if now.again else None)


def _exactly(x: float) -> Fraction:
    """A float's binary value. Infinity stands where the float after the largest would."""
    return Fraction(x) if math.isfinite(x) else Fraction(2**1024 if x > 0 else -(2**1024))
