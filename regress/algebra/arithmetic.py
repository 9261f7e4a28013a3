"""Arithmetic and comparisons, element by element.

Sums, products and whole powers are exact. Quotients and other powers are rounded to floats, which
then count as data. Missing and infinite elements, the gaps, follow R's rules.
"""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from numbers import Integral
from typing import Any, Protocol, TypeVar, cast, overload

from regress.algebra.storage import Stored, V, patched
from regress.errors import RegressError
from regress.frozen import BRACKETS, Frozen
from regress.numbers.calculation import each
from regress.numbers.column import Column
from regress.numbers.exact import MAX_BITS, MAX_DIGITS, Number, quotient

E = TypeVar("E")
Rule = Callable[[Any, Any], Any]
"""What makes a vector of two."""
Values = Iterable[Number | None]


def combined(rule: Rule, u: V, v: V) -> V:
    """u + v, u − v or u × v."""
    gaps = at_gaps(rule, u, v) if u.gaps or v.gaps else {}
    if u.calculation or v.calculation:
        return u.of_calculation(each(rule, u.source, v.source), len(u), gaps)
    return u.of_column(rule(u.column, v.column), gaps)


def changed(rule: Callable[[Any], Any], u: V, gaps: dict[int, float] | None = None) -> V:
    """−u, |u| or a whole power of u."""
    gaps = gaps or {i: rule(x) for i, x in u.gaps.items()}
    if u.calculation:
        return u.of_calculation(each(rule, u.calculation), len(u), gaps, u.labels)
    return u.of_column(rule(u.column), gaps, u.labels)


def divided(u: V, v: V) -> V:
    """u / v. As in R, 1/0 is infinite and 0/0 is nan."""
    if u.calculation or v.calculation:
        floats = each(operator.truediv, u.source, v.source).floats()
    else:
        top, bottom = (u.column.unit / v.column.unit).as_integer_ratio()
        pairs = zip(u.column.integers, v.column.integers)
        floats = [quotient(a * top, b * bottom) for a, b in pairs]
    return u.of_floats(patched(floats, at_gaps(lambda a, b: a / b + 0.0 if b else a, u, v)))


def raised(u: V, v: V) -> V:
    """u to the power v."""
    from regress.numbers.elementwise import nearest_power, nearest_powers

    exponents = v.column.integers
    gaps = {i: nearest_power(u.number(i), v.number(i)) for i in sorted({*u.gaps, *v.gaps})}
    if len(set(exponents)) == 1 and not v.gaps:
        a = v.column[0]
        if a.denominator == 1 and 0 < a * (1 if u.calculation else u.column.bits()) <= MAX_BITS:
            return changed(partial(pow, exp=int(a)), u, gaps)
    bases, bases_of = u.column.integers, defaultdict(list)
    for k, n in zip(exponents, bases):
        bases_of[k].append(n)
    powers = {k: nearest_powers(ns, u.column.unit, k * v.column.unit) for k, ns in bases_of.items()}
    return u.of_floats(patched([powers[k][n] for k, n in zip(exponents, bases)], gaps))


def rounded(u: V, digits: Any) -> V:
    """u to a number of decimal places. What is exactly halfway goes to the even digit."""
    if not isinstance(digits, Integral) or abs(int(digits)) > MAX_DIGITS:
        raise RegressError(f"digits must be an integer up to {MAX_DIGITS:,}, not {digits!r:.80}")
    unit = Fraction(10) ** -int(digits)
    top, bottom = (u.column.unit / unit).as_integer_ratio()
    half_up = (divmod(2 * n * top + bottom, 2 * bottom) for n in u.column.integers)
    integers = [k if rest else k - k % 2 for k, rest in half_up]
    return u.of_column(Column(integers, unit), u.gaps, u.labels)


def compared(rule: Callable[[Any, Any], bool], u: V, v: V) -> V:
    """A comparison of the floats that a reader sees, so that `v == max(v)` finds its element.

    Only whole numbers that were never floats are compared beyond the 17th digit.
    """
    x: Any = u.floats
    y: Any = v.floats
    missing = {i: a for w in (u, v) for i, a in w.gaps.items() if a != a}
    if not any(w.from_floats or w.calculation or w.gaps or w.column.unit != 1 for w in (u, v)):
        x, y = u.column.integers, v.column.integers
    return u.of_floats(patched(list(map(float, map(rule, x, y))), missing), logical=True)


def both(u: V, v: V) -> V:
    """R's `&`: false if either is false, even when the other is missing."""
    return u.of_floats([a and b and a * b for a, b in _truths(u, v)], logical=True)


def either(u: V, v: V) -> V:
    """R's `|`: true if either is true, even when the other is missing."""
    return u.of_floats([1.0 if a == 1 or b == 1 else a + b for a, b in _truths(u, v)], logical=True)


def _truths(u: Any, v: Any) -> Iterable[tuple[float, float]]:
    """Python reads (a == 1) & b == 2 as ((a == 1) & b) == 2. So such a mixture is a slip."""
    numbers = v if u.logical else u
    if u.logical != v.logical and any(x == x for x in numbers.floats):
        raise RegressError(f"a condition meets numbers: {BRACKETS}. For numbers, write (x != 0)")
    a, b = (w if w.logical else w != 0 for w in (u, v))
    return zip(a.floats, b.floats)


def at_gaps(rule: Rule, u: Stored, v: Stored) -> dict[int, float]:
    """Float arithmetic, where either side is missing or infinite. Of the other, the sign counts."""

    def side(w: Stored, i: int) -> float:
        return w.gaps[i] if i in w.gaps else float(max(-1, min(1, w.column.integers[i])))

    return {i: rule(side(u, i), side(v, i)) for i in sorted({*u.gaps, *v.gaps})}


class Operator(Protocol):
    """What a type checker should know: a vector meets numbers, and a matrix meets rows as well."""

    @overload
    def __get__(self, left: V, kind: Any, /) -> Callable[[Number | Values | None], V]: ...
    @overload
    def __get__(self, left: E, kind: Any, /) -> Callable[[Number | Iterable[Any] | None], E]: ...


def _unary(rule: Callable[[Any], Any]) -> Callable[[E], E]:
    def method(self: Any) -> Any:
        return self._each(partial(changed, rule))

    return method


def _binary(rule: Rule, reflected: bool = False) -> Operator:
    def method(self: Any, other: Any) -> Any:
        return self._paired(rule, other, reflected)

    return cast(Operator, method)


def _equality(rule: Callable[[Any, Any], bool]) -> Callable[[E, Any], E]:
    def method(self: Any, other: Any) -> Any:
        if not (other is None or hasattr(other, "__len__") or hasattr(other, "__float__")):
            return NotImplemented  # not data, but perhaps an object that knows how to compare
        return self._paired(partial(compared, rule), other, False)

    return method


_plus, _minus, _times = (partial(combined, r) for r in (operator.add, operator.sub, operator.mul))


class Elementwise(Frozen):
    """Python's operators, for a class that can apply a rule to its vectors: `_each`, `_paired`."""

    __array_priority__ = 100  # so that a numpy number on the left leaves the work to us

    __neg__, __abs__, __pos__ = _unary(operator.neg), _unary(abs), _unary(lambda x: x)
    __add__, __radd__ = _binary(_plus), _binary(_plus, reflected=True)
    __sub__, __rsub__ = _binary(_minus), _binary(_minus, reflected=True)
    __mul__, __rmul__ = _binary(_times), _binary(_times, reflected=True)
    __truediv__, __rtruediv__ = _binary(divided), _binary(divided, reflected=True)
    __pow__, __rpow__ = _binary(raised), _binary(raised, reflected=True)
    __and__, __rand__ = _binary(both), _binary(both, reflected=True)
    __or__, __ror__ = _binary(either), _binary(either, reflected=True)
    __lt__ = _binary(partial(compared, operator.lt))
    __le__ = _binary(partial(compared, operator.le))
    __gt__ = _binary(partial(compared, operator.gt))
    __ge__ = _binary(partial(compared, operator.ge))
    __eq__ = _equality(operator.eq)  # type: ignore[assignment]
    __ne__ = _equality(operator.ne)  # type: ignore[assignment]
    __hash__ = None  # type: ignore[assignment]

    def __round__(self: E, digits: int = 0) -> E:
        return cast(E, cast(Any, self)._each(partial(rounded, digits=digits)))

    def __invert__(self: E) -> E:
        return self == 0  # type: ignore[return-value]
