"""The floats nearest to an elementary function of each number in a column.

The numbers come as integers times a positive unit, as in a `Column`.
"""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import partial

from regress.numbers.bounded import Bounded, bounded
from regress.numbers.elementary import power
from regress.numbers.exact import UNROUNDED, Number, to_fraction
from regress.numbers.fixed_point import ERROR, SPARE, FixedPoint, fixed_point
from regress.numbers.precision import TooFewDigits, precisely

Elementary = Callable[[Bounded], Bounded]
Quick = Callable[[int], float]
"""The float nearest to a function of n × unit, from fixed point, or 0 if that cannot tell."""
Fixed = Callable[[Fraction], Quick]
"""Makes one for a unit, which the formulas below write as t/b."""

BITS = 90
DOUBT = ERROR * 2**16
"""The error of fixed point, with that of ln base times a logarithm, which is below 2¹⁶."""
MOST_POWER = 2**14
"""An exponent multiplies the error of a logarithm. Below this, twice that is within the doubt."""
MOST_DOUBLINGS = 1020
"""With fewer doublings or halvings, a float near 1 keeps all its digits."""


def nearest(function: Elementary, x: Number) -> float:
    """The float nearest to function(x).

    >>> nearest(lambda x: power(x, Fraction(1, 2)), 0.01)
    0.1
    """
    return precisely(lambda: float(function(bounded(x))))


def _settled(y: int, one: int) -> float:
    """The float nearest to y / one, or 0 if the doubt in y leaves that open."""
    low = (y - DOUBT) / one
    return low if low == (y + DOUBT) / one else 0.0


def fixed_root(unit: Fraction) -> Quick:
    """√(n t/b) = √(n t b) / b."""
    top, bottom = unit.as_integer_ratio()
    shift = max(0, BITS - (top * bottom).bit_length() // 2)
    factor, one = top * bottom << 2 * shift, bottom << shift
    return lambda n: n > 0 and _settled(math.isqrt(n * factor), one)


def fixed_log(unit: Fraction, base: int | None = None) -> Quick:
    """ln(n t/b). For another base, divide by ln base, which so takes the place of `one`."""
    fixed = fixed_point(BITS)
    ln, offset, one = fixed.ln, _ln(unit), fixed.ln(base) if base else fixed.one
    return lambda n: n > 0 and _settled(ln(n) + offset, one)


def fixed_log1p(unit: Fraction) -> Quick:
    """ln(1 + n t/b) = ln((b + n t) / b)."""
    top, bottom = unit.as_integer_ratio()
    log = fixed_log(Fraction(1, bottom))
    return lambda n: log(bottom + n * top)


def fixed_exp(unit: Fraction) -> Quick:
    """e to the power n t/b."""
    fixed, (top, bottom) = fixed_point(BITS), unit.as_integer_ratio()
    return lambda n: _exp(fixed, (n * top << fixed.bits) // bottom)


def fixed_power(unit: Fraction, a: Fraction) -> Quick:
    """xᵃ = exp(a ln x), for x > 0."""
    fixed, offset, (p, q) = fixed_point(BITS), _ln(unit), a.as_integer_ratio()
    return lambda n: abs(p) < MOST_POWER * q and _exp(fixed, (fixed.ln(n) + offset) * p // q)


def _ln(unit: Fraction) -> int:
    """ln(n t/b) = ln n + ln t − ln b. These are the last two terms."""
    return fixed_point(BITS).ln(unit.numerator) - fixed_point(BITS).ln(unit.denominator)


def _exp(fixed: FixedPoint, x: int) -> float:
    """eˣ = 2ᵏ eʳ, where x = k ln 2 + r. As eʳ is below 2, it at most doubles the error in x."""
    k, r = divmod(x << SPARE, fixed.ln2)
    return abs(k) < MOST_DOUBLINGS and math.ldexp(_settled(fixed.exp(r >> SPARE), fixed.one), k)


def nearest_each(
    function: Elementary, integers: Iterable[int], unit: Fraction, fixed: Fixed | None = None
) -> dict[int, float]:
    """For each distinct integer n, the float nearest to function(n × unit).

    The same function in `fixed` point settles nearly all, in a quarter of the time. A result that
    is still in doubt goes to the boundary alone, so that the others need not start again.
    """
    distinct, results = set(integers), dict[int, float]()
    if fixed:
        with suppress(OverflowError):
            results = {n: y for n, y in zip(distinct, map(fixed(unit), distinct)) if y}

    def compute() -> dict[int, float]:
        step = bounded(unit)
        exact = Fraction(step.value) == unit  # then log(1) is 0 at once, and sin(1e300) is quick
        for n in distinct - results.keys():
            x = Bounded(UNROUNDED.multiply(step.value, n)) if exact else step * n
            try:
                results[n] = float(function(x))
            except TooFewDigits:
                results[n] = nearest(function, x.value if exact else n * unit)
        return results

    return precisely(compute)


def nearest_powers(integers: Iterable[int], unit: Fraction, a: Fraction) -> dict[int, float]:
    """For each integer n of either sign, the float nearest to (n × unit)ᵃ."""
    distinct = set(integers)
    sizes = set(map(abs, distinct)) - {0}
    results = nearest_each(partial(power, a=a), sizes, unit, partial(fixed_power, a=a))
    sign = math.nan if a.denominator > 1 else -1.0 if a.numerator % 2 else 1.0
    results.update({n: sign * results[-n] + 0.0 for n in distinct if n < 0})
    results[0] = 0.0 if a > 0 else math.inf if a else 1.0
    return results


def nearest_power(x: Number, a: Number) -> float:
    """The float nearest to xᵃ, with R's values at the edges.

    >>> nearest_power(8, Fraction(1, 3)), nearest_power(-8, 0.5), nearest_power(0, -1)
    (2.0, nan, inf)
    """
    x, a = _exact(x), _exact(a)
    if isinstance(x, Fraction) and isinstance(a, Fraction):
        return nearest_powers([x.numerator], Fraction(1, x.denominator), a)[x.numerator]
    if x == 1 or a == 0:
        return 1.0
    if x != x or a != a or (x < 0 and not (isinstance(a, Fraction) and a.denominator == 1)):
        return math.nan
    if (x > 1 or x < -1) != (a > 0):
        return 0.0
    return -math.inf if x < 0 and a % 2 else math.inf


def _exact(x: Number) -> Fraction | float:
    return x if isinstance(x, float) and not math.isfinite(x) else to_fraction(x)
