"""The names of rows, columns and elements, and finding a position by one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import compress
from operator import index
from typing import Any, overload

from regress.algebra.arrays import elements, is_gap
from regress.errors import RegressError, unknown
from regress.frozen import Storable

BOOLEANS = ("bool", "bool_")
"""The names of Python's type and of numpy's."""


class OutOfRange(RegressError, IndexError):
    """A position past the end."""


class RowNumbers(Storable, Sequence[str]):
    """Positions as R labels them, counting from 1. A label is made only when it is read.

    >>> list(RowNumbers([0, 4]))
    ['1', '5']
    """

    def __init__(self, positions: Sequence[int]) -> None:
        self.positions = positions

    def __len__(self) -> int:
        return len(self.positions)

    @overload
    def __getitem__(self, i: int) -> str: ...
    @overload
    def __getitem__(self, i: slice) -> RowNumbers: ...
    def __getitem__(self, i: int | slice) -> str | RowNumbers:
        return type(self)(self.positions[i]) if isinstance(i, slice) else str(self.positions[i] + 1)

    def index(self, label: Any, *_: int) -> int:
        """Where a label is, found without making the others."""
        if str(number := int(label)) != label:
            raise ValueError(label)
        return self.positions.index(number - 1)


class FrameNumbers(RowNumbers):
    """The index 0, 1, 2, … of a pandas frame, or part of it. It is shown counting from 1."""


class FrameLabels(Storable, tuple[str, ...]):
    """Any other index of a pandas frame."""


class Ordinal(Storable, float):
    """A number from `sample(n)`, `order` or `rank`. Where it chooses rows, it is R's: the first
    row is 1, and its negative leaves that row out. Any other arithmetic makes it a plain number."""

    def __neg__(self) -> Ordinal:
        return Ordinal(-float(self))


def checked_labels(
    names: Iterable[object] | None, size: int, kind: str = "value"
) -> Sequence[str] | None:
    """A user's names for `size` things."""
    if names is None:
        return None
    if not isinstance(names, Iterable) or isinstance(names, set | frozenset):
        raise RegressError(f"the names of the {kind}s must be a sequence, not {names!r:.80}")
    if isinstance(names, str) and size == 1:
        names = [names]
    labels = names if isinstance(names, RowNumbers | FrameLabels) else tuple(map(str, names))
    if len(labels) != size:
        raise RegressError(f"there are {len(labels)} names for {size} {kind}s")
    return labels


def take_labels(labels: Sequence[str] | None, rows: Sequence[int]) -> Sequence[str] | None:
    """The labels at these positions."""
    if isinstance(labels, RowNumbers):
        return type(labels)(list(map(labels.positions.__getitem__, rows)))
    kind = FrameLabels if isinstance(labels, FrameLabels) else tuple
    return None if labels is None else kind(map(labels.__getitem__, rows))


def dict_keys(labels: Sequence[str] | None, size: int) -> list[str]:
    """The labels as the keys of a dict. A position stands in for a missing one, and a repeated one
    is numbered, as by R's make.unique.

    >>> dict_keys(["", "x", "x"], 3)
    ['1', 'x', 'x.1']
    """
    keys = [label or str(i) for i, label in enumerate(labels or [""] * size, start=1)]
    taken, repeats = set(keys), dict[str, int]()
    for i, key in enumerate(keys):
        while key in repeats and keys[i] in taken:
            repeats[key] += 1
            keys[i] = f"{key}.{repeats[key]}"
        repeats.setdefault(key, 0)
        taken.add(keys[i])
    return keys


def is_single(key: object) -> bool:
    """Whether a key points to one thing, not to a selection."""
    if isinstance(key, Ordinal):
        return key > 0
    if isinstance(key, str | int) or getattr(key, "shape", None) == ():
        return True
    return not isinstance(key, slice | Iterable)


def position(key: Any, labels: Sequence[str] | None, size: int, kind: str) -> int:
    """Where a name or a position points. A negative position counts from the end."""
    if isinstance(key, str):
        try:
            return (labels or ()).index(key)
        except ValueError:
            raise unknown(kind, key, labels or ()) from None
    if isinstance(key, Ordinal):
        if not 1 <= key <= size:
            raise OutOfRange(f"there is no {kind} {key:.0f}: the {kind}s are 1 to {size}")
        return int(key) - 1
    if isinstance(key, float) and key.is_integer():  # positions read from a Vector are floats
        key = int(key)
    if isinstance(key, bool) or not hasattr(key, "__index__"):
        raise RegressError(f"{key!r:.80} is neither a name nor a position")
    if not -size <= index(key) < size:
        raise OutOfRange(f"position {key} is outside the {size} {kind}s, which count from 0")
    return index(key) % size


def positions(key: object, labels: Sequence[str] | None, size: int, kind: str) -> Sequence[int]:
    """The positions chosen by a slice, a list of names or positions, or a mask of booleans.

    In a mask, a missing value chooses nothing.

    >>> positions([True, None, True], None, 3, "row"), positions(["b"], ["a", "b"], 2, "row")
    ([0, 2], [1])
    """
    if isinstance(key, slice):
        try:
            return range(size)[key]
        except (TypeError, ValueError):
            raise RegressError(f"a slice needs positions and a step other than 0: {key}") from None
    if isinstance(key, Ordinal):
        key = [key]
    if isinstance(key, str) or not isinstance(key, Iterable):
        raise RegressError(f"cannot choose {kind}s by {key!r:.80}")
    given: Any = key
    if hasattr(type(key), "logical") and given.logical:  # a Vector of 1, 0 and nan
        keys: list[Any] = [truth == 1 for truth in given.floats]
    else:
        keys = given.tolist() if hasattr(key, "tolist") else elements(key)
    if set(map(type, keys)) != {bool} and all(map(is_truth, keys)):
        keys = [type(k).__name__ in BOOLEANS and bool(k) for k in keys]
    if set(map(type, keys)) == {bool}:
        if len(keys) != size:
            raise RegressError(f"there are {len(keys)} booleans to choose among {size} {kind}s")
        return list(compress(range(size), keys))
    if is_index(key) and not labels:
        raise RegressError(
            f"a pandas Index holds labels, but these {kind}s have none. For positions, use list()"
        )
    keys = list(map(str, keys)) if is_index(key) else keys
    if Ordinal in map(type, keys):
        return _by_ordinals(keys, size, kind)
    where: dict[str, int] = {}
    if labels and isinstance(keys[0] if keys else None, str):
        where = dict(zip(reversed(labels), reversed(range(size))))
    return [
        where[k] if type(k) is str and k in where else position(k, labels, size, kind) for k in keys
    ]


def _by_ordinals(keys: list[Any], size: int, kind: str) -> list[int]:
    if set(map(type, keys)) != {Ordinal}:
        raise RegressError("sample and order count from 1 and positions from 0, so they cannot mix")
    if max(keys) > 0:
        return [position(k, None, size, kind) for k in keys]
    return sorted(set(range(size)).difference(position(-k, None, size, kind) for k in keys))


def is_index(key: object) -> bool:
    """Whether this is a pandas Index."""
    return hasattr(type(key), "get_indexer")


def is_truth(key: object) -> bool:
    """Whether this can be an element of a mask."""
    return is_gap(key) or type(key).__name__ in BOOLEANS
