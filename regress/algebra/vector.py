"""A vector: a row of numbers, with names if you like, and arithmetic element by element.

What you read from a vector are floats. Behind them it keeps the exact numbers, so a chain of
sums, products and whole powers is rounded once, at the end.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import suppress
from operator import mul
from typing import Any, ClassVar, SupportsIndex, overload

from regress.algebra.arithmetic import Elementwise, Rule, Values, at_gaps
from regress.algebra.arrays import elements
from regress.algebra.labels import Ordinal, checked_labels, dict_keys, is_single, position
from regress.algebra.pairing import check_paired, chosen, filtered, labels_of
from regress.algebra.storage import Labels as Labels, Stored
from regress.errors import RegressError
from regress.frozen import BRACKETS, Storable, Tabular
from regress.numbers.column import Column, sum_of_products
from regress.numbers.exact import MAX_BITS, to_float, to_number


class Vector(Stored, Elementwise, Tabular):
    """Numbers in order. `nan` stands for a missing one, and on input so does None.

    >>> v = Vector({"a": 0.1, "b": 0.2})
    >>> (3 * v).to_dict(), v["b"], v @ v
    ({'a': 0.3, 'b': 0.6}, 0.2, 0.05)
    """

    name: str | None = None
    """The column's name, if it was taken from a table. What is worked out from it has none."""
    origin: Labels = None
    """The labels to pair it by, if not its own: a frame's, or none after `v[positions]`."""
    ordinal = False
    """Whether the elements are `Ordinal` numbers."""
    _as_matrix: ClassVar[Callable[[Any], Any]]
    """What makes a matrix of rows that meet a vector. `matrix.py`, which builds on this, says."""

    def __init__(self, values: Iterable[Any] = (), names: Iterable[object] | None = None) -> None:
        if isinstance(values, Vector):
            super().__init__(**vars(values))
            if names is not None:
                super().__init__(labels=checked_labels(names, len(values)), origin=None)
            return
        if isinstance(values, Mapping):
            values, names = values.values(), values if names is None else names
        if is_scalar(values) or isinstance(values, Set):
            raise RegressError(f"a vector needs a sequence of numbers, not {values!r:.80}")
        if not isinstance(values, list | tuple) and is_matrix(values):
            raise RegressError(f"a vector needs one column, not a whole {type(values).__name__}")
        given = elements(values)
        super().__init__(labels=checked_labels(names, len(given)), **_fields(given))
        if names is None and (origin := labels_of(values)):
            super().__init__(origin=origin)

    @property
    def names(self) -> tuple[str, ...] | None:
        """The names of the elements, if they have any."""
        return None if self.labels is None else tuple(self.labels)

    def to_list(self) -> list[float]:
        """The elements as a plain list."""
        return list(self)

    def to_dict(self) -> dict[str, float]:
        """The elements by name, or by R's positions ("1", "2", …) if they have no names."""
        return dict(zip(dict_keys(self.labels, len(self)), self))

    def __iter__(self) -> Iterator[float]:
        if self.logical or self.ordinal:
            return map(_truth if self.logical else Ordinal, self.floats)
        return iter(self.floats)

    @overload
    def __getitem__(self, key: str | SupportsIndex) -> float: ...
    @overload
    def __getitem__(self, key: slice | Iterable[Any]) -> Vector: ...
    def __getitem__(self, key: Any) -> float | Vector:
        if is_single(key):
            x = self.floats[position(key, self.labels, len(self), "element")]
            return _truth(x) if self.logical else Ordinal(x) if self.ordinal else x
        rows = chosen(key, self, self.labels, "element")
        return self.take(rows)._but(origin=filtered(self, rows, key), name=self.name)

    def __neg__(self) -> Vector:
        return Vector([-k for k in self]) if self.ordinal else Elementwise.__neg__(self)

    def __bool__(self) -> bool:
        if len(self) != 1 or math.isnan(self.floats[0]):
            raise RegressError(
                f"a vector is neither true nor false: use all() or any(), or {BRACKETS}"
            )
        return bool(self.floats[0])

    def __float__(self) -> float:
        if len(self) != 1:
            raise RegressError(f"a vector of {len(self)} elements is not one number")
        return self.floats[0]

    def __repr__(self) -> str:
        from regress.printing.arrays import vector_text

        return vector_text(list(self), self.labels)

    def _repr_html_(self) -> str:
        from regress.printing.html import vector_html

        return vector_html(list(self), self.labels)

    @overload
    def __matmul__(self, other: Values) -> float: ...
    @overload
    def __matmul__(self, other: Iterable[Values]) -> Vector: ...
    def __matmul__(self, other: Any) -> Any:
        if is_matrix(other):
            return Vector._as_matrix(other).__rmatmul__(self)
        v = self._partner(Vector(other))
        if self.gaps or v.gaps:
            return sum(at_gaps(mul, self, v).values())
        if len(v) and (self.calculation or v.calculation):
            return (Vector._as_matrix([self.labelled(None)]) @ v)[0]
        return to_float(sum_of_products(self.column, v.column))

    @overload
    def __rmatmul__(self, other: Values) -> float: ...
    @overload
    def __rmatmul__(self, other: Iterable[Values]) -> Vector: ...
    def __rmatmul__(self, other: Any) -> Any:
        return Vector._as_matrix(other) @ self if is_matrix(other) else self @ other

    def _each(self, rule: Callable[[Vector], Vector]) -> Vector:
        return rule(self)._but(origin=self.origin, name=None)

    def _paired(self, rule: Rule, other: Any, reflected: bool) -> Any:
        if is_matrix(other):
            return Vector._as_matrix(other)._paired(rule, self, not reflected)
        if hasattr(other, "levels"):  # a factor may know how to compare itself with numbers
            return NotImplemented
        if reflected and isinstance(other, str):
            raise RegressError(f"{other!r:.80} is text, not a number. Did you mean to {BRACKETS}?")
        u, v = (self._partner(other), self) if reflected else (self, self._partner(other))
        origin = next((w.origin for w in (u, v) if w.origin or w.labels), None)
        result: Vector = rule(u, v)._but(labels=u.labels or v.labels, origin=origin, name=None)
        is_negation = self.ordinal and list(result.floats) == [-k for k in self.floats]
        return -self if is_negation else result  # -1 * train, or 0 - train

    def _partner(self, other: Any) -> Vector:
        """The other side of an operator, as a vector of the same length. Nothing is recycled."""
        if is_scalar(other):
            return spread(other, len(self))
        vector = other if isinstance(other, Vector) else Vector(other)
        if len(vector) != len(self):
            raise RegressError(f"the vectors have unequal lengths: {len(self)} and {len(vector)}")
        check_paired({"one vector": self, "the other": vector})
        return vector


SCALARS = (int, float, str, bytes)


def is_scalar(x: object) -> bool:
    """Whether this is a single value."""
    return isinstance(x, SCALARS) or not isinstance(x, Iterable) or getattr(x, "shape", 1) == ()


def is_matrix(x: Any) -> bool:
    """Whether this has rows and columns: a Matrix, a list of rows, an array or a table."""
    if isinstance(x, (*SCALARS, Vector)):
        return False
    if isinstance(x, list | tuple):
        return bool(x) and not is_scalar(x[0])
    return hasattr(x, "variable") or len(getattr(x, "shape", ())) == 2


def spread(value: object, size: int, what: str = "the value") -> Vector:
    """The vector that holds one number `size` times."""
    if type(value) is int and abs(value) < 2**53:
        return Vector._of(column=Column([value] * size), gaps={}, labels=None)
    to_number(value, what)
    one = Vector([value])  # which is made exact once, and not `size` times
    return one._but(column=one.column).take([0] * size)._but(origin=None)


def as_vector(values: Any, what: str) -> Vector:
    """A Vector as it is, or one made from a sequence. `what` names that in an error."""
    try:
        return values if isinstance(values, Vector) else Vector(values)
    except RegressError as error:
        raise RegressError(f"in {what}, {error}") from None


class Unknown(Storable, float):
    """The nan of a comparison with a missing value. Python would take a plain nan for true."""

    def __bool__(self) -> bool:
        raise RegressError("a comparison with a missing value is neither true nor false")


def _truth(x: float) -> float:
    return Unknown(x) if math.isnan(x) else bool(x)


def _fields(values: list[Any]) -> dict[str, object]:
    """What a vector stores of a user's values."""
    kinds = set(map(type, values))
    if kinds == {Ordinal}:
        return {**_fields(list(map(float, values))), "ordinal": True}
    if kinds <= {float}:
        return {"floats": tuple(values), "from_floats": True}
    if kinds == {int} and (column := Column(values)).bits() <= MAX_BITS:
        return {"column": column, "gaps": {}}
    if kinds <= {float, int, type(None)}:  # as most lists are, so spare them the general way
        with suppress(OverflowError):
            floats = tuple([math.nan if x is None else float(x) for x in values])
            if int not in kinds or not any(abs(x) >= 2**53 for x in floats):
                return {"floats": floats, "from_floats": True}
    numbers = [
        x if type(x) is float else to_number(x, f"row {i}") for i, x in enumerate(values, start=1)
    ]
    present = {type(x).__name__ for x, number in zip(values, numbers) if number == number}
    logical = bool(present) and present <= {"bool", "bool_"}
    if all(type(x) is float or (type(x) is int and abs(x) < 2**53) for x in numbers):
        return {"floats": tuple(map(float, numbers)), "logical": logical, "from_floats": True}
    gaps = {i: x for i, x in enumerate(numbers) if isinstance(x, float) and not math.isfinite(x)}
    column = Column.of([0 if i in gaps else x for i, x in enumerate(numbers)])
    return {"column": column, "gaps": gaps, "logical": logical}
