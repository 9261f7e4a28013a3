"""A vector: a row of numbers, with names if you like, and arithmetic element by element.

What you read from a vector are floats. Behind them it keeps the exact numbers, so a chain of
sums, products and whole powers is rounded once, at the end.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, SupportsIndex, overload

from regress.algebra.column import Column, sum_of_products
from regress.algebra.labels import checked_labels, position, positions, take_labels
from regress.elementary import nearest_power
from regress.errors import RegressError
from regress.exact import MAX_BITS, Number, quotient, to_float, to_number
from regress.frozen import Frozen

Labels = Sequence[str] | None


class Vector(Frozen):
    """Numbers in order. `nan` stands for a missing one, and on input so does None.

    >>> v = Vector({"a": 0.1, "b": 0.2})
    >>> (3 * v).to_dict(), v["b"], v @ v
    ({'a': 0.3, 'b': 0.6}, 0.2, 0.05)
    """

    labels: Labels
    logical: bool
    """Whether the elements are True and False, which count as 1 and 0."""

    def __init__(self, values: Iterable[Any] = (), names: Iterable[object] | None = None) -> None:
        if isinstance(values, Vector):
            labels = values.labels if names is None else checked_labels(names, len(values))
            super().__init__(**{**vars(values), "labels": labels})
            return
        if isinstance(values, Mapping):
            values, names = values.values(), values if names is None else names
        if isinstance(values, str | bytes) or not isinstance(values, Iterable):
            raise RegressError(f"a vector needs a sequence of numbers, not {values!r:.80}")
        given = list(values)
        super().__init__(labels=checked_labels(names, len(given)), **_fields(given))

    @staticmethod
    def of_floats(floats: Sequence[float], labels: Labels = None, logical: bool = False) -> Vector:
        """The vector of these floats, neither checked nor copied."""
        return _vector(floats=floats, labels=labels, logical=logical)

    @staticmethod
    def of_column(column: Column, gaps: Mapping[int, float], labels: Labels = None) -> Vector:
        """The vector of these exact numbers. Past the limit on digits, it keeps their floats."""
        vector = _vector(column=column, gaps=gaps, labels=labels, logical=False)
        return vector if column.bits() <= MAX_BITS else Vector.of_floats(vector.floats, labels)

    # A vector is made from either its floats or its column and gaps. The rest follows on demand.

    @cached_property
    def floats(self) -> Sequence[float]:
        """The elements, each rounded to the nearest float."""
        floats = self.column.floats()
        for i, gap in self.gaps.items():
            floats[i] = gap
        return tuple(floats)

    @cached_property
    def gaps(self) -> Mapping[int, float]:
        """The missing and infinite elements, by position."""
        if math.isfinite(sum(self.floats)):
            return {}
        return {i: x for i, x in enumerate(self.floats) if not math.isfinite(x)}

    @cached_property
    def column(self) -> Column:
        """The exact elements. What it holds at the gaps has no meaning."""
        floats = self.floats
        if self.gaps:
            floats = [x if math.isfinite(x) else 0.0 for x in floats]
        return Column.of_floats(floats)

    @property
    def names(self) -> tuple[str, ...] | None:
        """The names of the elements, if they have any."""
        return None if self.labels is None else tuple(self.labels)

    def numbers(self) -> list[Number]:
        """The exact elements, and floats at the gaps."""
        return [self.gaps[i] if i in self.gaps else self.column[i] for i in range(len(self))]

    def take(self, rows: Sequence[int]) -> Vector:
        """The elements at these positions, which are not checked."""
        labels = take_labels(self.labels, rows)
        if "column" not in vars(self):
            return Vector.of_floats(list(map(self.floats.__getitem__, rows)), labels, self.logical)
        old = self.gaps
        gaps = {i: old[row] for i, row in enumerate(rows) if row in old} if old else {}
        return _vector(
            column=self.column.take(rows), gaps=gaps, labels=labels, logical=self.logical
        )

    def to_list(self) -> list[float]:
        """The elements as a plain list."""
        return list(self)

    def to_dict(self) -> dict[str, float]:
        """The elements by name, or by R's positions ("1", "2", …) if they have no names."""
        return dict(zip(self.labels or map(str, range(1, len(self) + 1)), self))

    def __len__(self) -> int:
        return len(self.floats if "floats" in vars(self) else self.column)

    def __iter__(self) -> Iterator[float]:
        return map(_truth, self.floats) if self.logical else iter(self.floats)

    @overload
    def __getitem__(self, key: str | SupportsIndex) -> float: ...
    @overload
    def __getitem__(self, key: slice | Iterable[Any]) -> Vector: ...
    def __getitem__(self, key: Any) -> float | Vector:
        if isinstance(key, str) or not isinstance(key, slice | Iterable):
            x = self.floats[position(key, self.labels, len(self), "element")]
            return _truth(x) if self.logical else x
        return self.take(positions(key, self.labels, len(self), "element"))

    def __bool__(self) -> bool:
        if len(self) != 1 or math.isnan(self.floats[0]):
            raise RegressError("a vector is neither true nor false: use all(), any(), & or |")
        return bool(self.floats[0])

    def __repr__(self) -> str:
        from regress.printing.arrays import vector_text

        return vector_text(list(self), self.labels)

    def _repr_html_(self) -> str:
        from regress.printing.html import vector_html

        return vector_html(list(self), self.labels)

    def __matmul__(self, other: Any) -> float:
        if not isinstance(other, Vector | list | tuple):
            return NotImplemented
        other = _partner(self, other)
        if self.gaps or other.gaps:
            return sum((self * other).gaps.values())
        return to_float(sum_of_products(self.column, other.column))

    __rmatmul__ = __matmul__

    def __neg__(self) -> Vector:
        return Vector.of_column(-self.column, {i: -x for i, x in self.gaps.items()}, self.labels)

    def __pos__(self) -> Vector:
        return Vector.of_column(self.column, self.gaps, self.labels)

    def __abs__(self) -> Vector:
        gaps = {i: abs(x) for i, x in self.gaps.items()}
        return Vector.of_column(abs(self.column), gaps, self.labels)

    def __invert__(self) -> Vector:
        return self == 0

    @staticmethod
    def _operator(
        rule: Callable[[Vector, Vector], Vector], reflected: bool = False
    ) -> Callable[[Vector, Any], Vector]:
        def method(self: Vector, other: Any) -> Vector:
            if (other := _partner(self, other)) is NotImplemented:
                return NotImplemented  # type: ignore[no-any-return]
            u, v = (other, self) if reflected else (self, other)
            return _vector(**{**vars(rule(u, v)), "labels": u.labels or v.labels})

        return method

    __add__ = _operator(lambda u, v: _exactly(operator.add, u, v))
    __radd__ = _operator(lambda u, v: u + v, reflected=True)
    __sub__ = _operator(lambda u, v: _exactly(operator.sub, u, v))
    __rsub__ = _operator(lambda u, v: u - v, reflected=True)
    __mul__ = _operator(lambda u, v: _exactly(operator.mul, u, v))
    __rmul__ = _operator(lambda u, v: u * v, reflected=True)
    __truediv__ = _operator(lambda u, v: _divide(u, v))
    __rtruediv__ = _operator(lambda u, v: u / v, reflected=True)
    __pow__ = _operator(lambda u, v: _power(u, v))
    __rpow__ = _operator(lambda u, v: u**v, reflected=True)
    __lt__ = _operator(lambda u, v: _compare(operator.lt, u, v))
    __le__ = _operator(lambda u, v: _compare(operator.le, u, v))
    __gt__ = _operator(lambda u, v: _compare(operator.gt, u, v))
    __ge__ = _operator(lambda u, v: _compare(operator.ge, u, v))
    __eq__ = _operator(lambda u, v: _compare(operator.eq, u, v))  # type: ignore[assignment]
    __ne__ = _operator(lambda u, v: _compare(operator.ne, u, v))  # type: ignore[assignment]
    __and__ = __rand__ = _operator(lambda u, v: _both(u, v))
    __or__ = __ror__ = _operator(lambda u, v: ~(~u & ~v))
    __hash__ = None  # type: ignore[assignment]


def _vector(**fields: object) -> Vector:
    vector = Vector.__new__(Vector)
    vars(vector).update(fields)
    return vector


def _truth(x: float) -> float:
    return x if math.isnan(x) else bool(x)


def _fields(values: list[Any]) -> dict[str, object]:
    """What a vector stores of a user's values."""
    kinds = set(map(type, values))
    if kinds <= {float}:
        return {"floats": tuple(values), "logical": False}
    if kinds == {int} and (column := Column(values)).bits() <= MAX_BITS:
        return {"column": column, "gaps": {}, "logical": False}
    numbers = [
        x if type(x) is float else to_number(x, f"row {i}") for i, x in enumerate(values, start=1)
    ]
    present = {type(x).__name__ for x, number in zip(values, numbers) if number == number}
    logical = bool(present) and present <= {"bool", "bool_"}
    if all(type(x) is float or (type(x) is int and abs(x) < 2**53) for x in numbers):
        return {"floats": tuple(map(float, numbers)), "logical": logical}
    gaps = {i: x for i, x in enumerate(numbers) if isinstance(x, float) and not math.isfinite(x)}
    column = Column.of([0 if i in gaps else x for i, x in enumerate(numbers)])
    return {"column": column, "gaps": gaps, "logical": logical}


def _partner(vector: Vector, other: Any) -> Vector:
    """The other side of an operator, as a vector of the same length. Nothing is recycled."""
    if isinstance(other, Vector | list | tuple | range):
        if len(other) != len(vector):
            raise RegressError(f"the vectors have unequal lengths: {len(vector)} and {len(other)}")
        return Vector(other)
    try:
        one = Vector([other])
    except RegressError:
        return NotImplemented  # type: ignore[no-any-return]
    gaps = dict.fromkeys(range(len(vector)), one.gaps[0]) if one.gaps else {}
    column = Column(list(one.column.integers) * len(vector), one.column.unit)
    return _vector(column=column, gaps=gaps, labels=None, logical=False)


def _at_gaps(rule: Callable[[float, float], float], u: Vector, v: Vector) -> dict[int, float]:
    """Float arithmetic, where either side is missing or infinite. Of the other, the sign counts."""

    def side(w: Vector, i: int) -> float:
        return w.gaps[i] if i in w.gaps else float(max(-1, min(1, w.column.integers[i])))

    return {i: rule(side(u, i), side(v, i)) for i in sorted({*u.gaps, *v.gaps})}


def _patched(floats: list[float], patches: Mapping[int, float], logical: bool = False) -> Vector:
    for i, x in patches.items():
        floats[i] = x
    return Vector.of_floats(floats, logical=logical)


def _exactly(rule: Callable[[Any, Any], Any], u: Vector, v: Vector) -> Vector:
    return Vector.of_column(rule(u.column, v.column), _at_gaps(rule, u, v))


def _divide(u: Vector, v: Vector) -> Vector:
    top, bottom = (u.column.unit / v.column.unit).as_integer_ratio()
    floats = [quotient(a * top, b * bottom) for a, b in zip(u.column.integers, v.column.integers)]
    return _patched(floats, _at_gaps(lambda a, b: a / b if b else a, u, v))


def _power(u: Vector, v: Vector) -> Vector:
    if len(set(v.column.integers)) == 1 and not v.gaps:
        k = v.column[0]
        if k.denominator == 1 and 0 < k * u.column.bits() <= MAX_BITS:
            return Vector.of_column(u.column ** int(k), {i: x ** int(k) for i, x in u.gaps.items()})
    return Vector.of_floats(list(map(nearest_power, u.numbers(), v.numbers())))


def _compare(rule: Callable[[float, float], bool], u: Vector, v: Vector) -> Vector:
    floats = [float(rule(d, 0)) for d in (u.column - v.column).integers]
    unknown = _at_gaps(lambda a, b: float(rule(a, b)) if a == a and b == b else math.nan, u, v)
    return _patched(floats, unknown, logical=True)


def _both(u: Vector, v: Vector) -> Vector:
    """R's `&`: false if either is false, even when the other is missing."""
    pairs = zip((u != 0).floats, (v != 0).floats)
    return Vector.of_floats([0.0 if 0 in (a, b) else a * b for a, b in pairs], logical=True)
