"""The names of rows, columns and elements, and finding a position by one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from operator import index
from typing import SupportsIndex, overload

from regress.errors import RegressError, unknown


class RowNumbers(Sequence[str]):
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
        return RowNumbers(self.positions[i]) if isinstance(i, slice) else str(self.positions[i] + 1)


def checked_labels(names: Iterable[object] | None, size: int) -> Sequence[str] | None:
    """A user's names for `size` things."""
    if names is None:
        return None
    labels = names if isinstance(names, RowNumbers) else tuple(map(str, names))
    if len(labels) != size:
        raise RegressError(f"there are {len(labels)} names for {size} values")
    return labels


def take_labels(labels: Sequence[str] | None, rows: Sequence[int]) -> Sequence[str] | None:
    """The labels at these positions."""
    if isinstance(labels, RowNumbers):
        return RowNumbers(list(map(labels.positions.__getitem__, rows)))
    return None if labels is None else tuple(map(labels.__getitem__, rows))


def position(key: str | SupportsIndex, labels: Sequence[str] | None, size: int, kind: str) -> int:
    """Where a name or a position points. A negative position counts from the end."""
    if not isinstance(key, str):
        if not -size <= index(key) < size:
            raise IndexError(f"position {key} is outside the {size} {kind}s")
        return index(key) % size
    if labels is None or key not in labels:
        raise unknown(kind, key, labels or ())
    return labels.index(key)


def positions(key: object, labels: Sequence[str] | None, size: int, kind: str) -> Sequence[int]:
    """The positions chosen by a slice, a list of names or positions, or a mask of booleans.

    In a mask, a missing value chooses nothing.

    >>> positions([True, None, True], None, 3, "row"), positions(["b"], ["a", "b"], 2, "row")
    ([0, 2], [1])
    """
    if isinstance(key, slice):
        return range(size)[key]
    if not isinstance(key, Iterable):
        raise RegressError(f"cannot choose {kind}s by {key!r}")
    keys = key.tolist() if hasattr(key, "tolist") else list(key)
    if keys and all(isinstance(k, bool) or k is None or k != k for k in keys):
        if len(keys) != size:
            raise RegressError(f"there are {len(keys)} booleans to choose among {size} {kind}s")
        return [i for i, k in enumerate(keys) if k is True]
    where = {label: i for i, label in reversed(list(enumerate(labels or ())))}
    return [where[k] if k in where else position(_whole(k), labels, size, kind) for k in keys]


def _whole(key: object) -> str | SupportsIndex:
    if isinstance(key, float) and key.is_integer():
        return int(key)
    if isinstance(key, str | SupportsIndex):
        return key
    raise RegressError(f"{key!r} is neither a name nor a position")
