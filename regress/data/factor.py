"""A factor: a column that puts each row in one of a few groups, called its levels."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, SupportsIndex, overload
from unicodedata import normalize

from regress.algebra.labels import position, positions
from regress.algebra.vector import Vector
from regress.data.collation import dictionary_order
from regress.errors import RegressError, listed, unknown
from regress.exact import Number, to_float
from regress.frozen import Frozen

MISSING = -1
"""The code of a missing value. As a position, it finds whatever is put after the last level."""


class Factor(Frozen):
    """Rows in groups. The first level is the one that a model compares the others with.

    >>> g = factor(["b", "a", None, "b"])
    >>> g.levels, g.codes, list(g == "b")
    (('a', 'b'), (1, 0, -1, 1), [True, False, nan, True])
    """

    levels: tuple[str, ...]
    codes: Sequence[int]
    """For each row, the position of its level."""

    def __init__(self, codes: Iterable[int], levels: Iterable[str]) -> None:
        super().__init__(codes=tuple(codes), levels=tuple(levels))

    @staticmethod
    def of_labels(values: Sequence[Any], labels: Mapping[Any, str]) -> Factor:
        """The factor with these labels as its levels, in order. Other values are missing."""
        levels = {label: code for code, label in enumerate(dict.fromkeys(labels.values()))}
        codes = dict.fromkeys(values, MISSING) | {x: levels[labels[x]] for x in labels}
        return Factor(map(codes.__getitem__, values), levels)

    @staticmethod
    def of_text(values: Sequence[Any], labels: Mapping[Any, str]) -> Factor:
        """`of_labels`, with the levels in dictionary order."""
        pairs = sorted(labels.items(), key=lambda pair: dictionary_order(pair[1]))
        return Factor.of_labels(values, dict(pairs))

    def take(self, rows: Iterable[int]) -> Factor:
        """The rows at these positions, which are not checked. Every level is kept."""
        return Factor(map(self.codes.__getitem__, rows), self.levels)

    def with_levels(self, levels: Sequence[str]) -> Factor:
        """The same rows under other levels. A row whose level is left out becomes missing."""
        where = {level: code for code, level in enumerate(levels)}
        codes = [*(where.get(level, MISSING) for level in self.levels), MISSING]
        return Factor(map(codes.__getitem__, self.codes), levels)

    def without_unused(self) -> Factor:
        """The factor without the levels that no row has."""
        used = sorted(set(self.codes) - {MISSING})
        if len(used) == len(self.levels):
            return self
        return self.with_levels([self.levels[code] for code in used])

    def relevel(self, ref: object) -> Factor:
        """The factor with the level `ref` moved to the front.

        >>> factor(["a", "b", "c"]).relevel("c").levels
        ('c', 'a', 'b')
        """
        first = label(ref)
        if first not in self.levels:
            raise unknown("level", first, self.levels)
        return self.with_levels([first, *(level for level in self.levels if level != first)])

    def to_list(self) -> list[str | None]:
        """Each row's level, or None where it is missing."""
        return list(self)

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[str | None]:
        return map((*self.levels, None).__getitem__, self.codes)

    @overload
    def __getitem__(self, key: SupportsIndex) -> str | None: ...
    @overload
    def __getitem__(self, key: slice | Iterable[Any]) -> Factor: ...
    def __getitem__(self, key: Any) -> str | Factor | None:
        if isinstance(key, SupportsIndex | str) and not hasattr(key, "ndim"):
            code = self.codes[position(key, None, len(self), "row")]
            return None if code == MISSING else self.levels[code]
        return self.take(positions(key, None, len(self), "row"))

    def __eq__(self, other: object) -> Vector:  # type: ignore[override]
        if isinstance(other, str) or not isinstance(other, Iterable):
            wanted = label(other)
            answers = [*(float(level == wanted) for level in self.levels), math.nan]
            return Vector.of_floats(tuple(map(answers.__getitem__, self.codes)), logical=True)
        theirs = factor(other)
        if len(theirs) != len(self):
            raise RegressError(f"the factors have unequal lengths: {len(self)} and {len(theirs)}")
        same = [
            math.nan if None in pair else float(len(set(pair)) == 1) for pair in zip(self, theirs)
        ]
        return Vector.of_floats(same, logical=True)

    def __ne__(self, other: object) -> Vector:  # type: ignore[override]
        return ~(self == other)

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        from regress.printing.arrays import factor_text

        return factor_text(list(self), self.levels)


def factor(x: Iterable[Any], levels: Iterable[Any] | None = None) -> Factor:
    """The values of x as groups: text in dictionary order, numbers in numeric order.

    `levels` chooses another order. It must include every value that occurs.

    >>> factor([8, 4, 0.5, 100000]).levels
    ('0.5', '4', '8', '1e+05')
    >>> factor(["low", "high"], levels=["low", "high"]).codes
    (0, 1)
    """
    from regress.data.columns import converted, snapshot  # which itself makes factors

    column = converted(snapshot(x, "a factor"))
    groups = (
        _of_numbers(column) if isinstance(column, Vector) else Factor(column.codes, column.levels)
    )
    if levels is None:
        return groups
    chosen = list(map(label, snapshot(levels, "`levels`")))
    if len(known := set(chosen)) < len(chosen):
        raise RegressError(f"the levels must all differ, but they are {listed(chosen)}")
    if left_out := set(groups.without_unused().levels) - known:
        row, value = next((i, x) for i, x in enumerate(groups, start=1) if x in left_out)
        raise RegressError(
            f"row {row} is {value!r}, which is not among the levels {listed(chosen)}"
        )
    return groups.with_levels(chosen)


def _of_numbers(x: Vector) -> Factor:
    values: Sequence[Any] = list(x)
    if max(map(abs, filter(math.isfinite, values)), default=0) >= 2**53:
        values = x.numbers()  # long identifiers that no float tells apart
    distinct: list[Number] = sorted(value for value in set(values) if value == value)
    return Factor.of_labels(values, {value: label(value) for value in distinct})


def label(value: Hashable) -> str:
    """The name of a value as a level.

    >>> label(4.0), label(True), label("a")
    ('4', 'TRUE', 'a')
    """
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if not isinstance(value, Number):
        return normalize("NFC", str(value))
    from regress.printing.numbers import as_character

    x = to_float(value)
    if isinstance(value, float) and not x.is_integer():
        return as_character(x)
    whole = int(value) if math.isfinite(x) and not isinstance(value, float) else x
    text = as_character(x)
    return text if whole != value or float(text) == whole else str(int(whole))


def as_column(values: Any, what: str) -> Vector | Factor:
    """Any sequence, array or series as a column fit for calculation. `what` names it in errors."""
    from regress.data.columns import as_column

    return as_column(values, what)


def as_numbers(values: Any, what: str) -> Vector:
    """`as_column`, where only numbers will do."""
    from regress.data.columns import as_numbers

    return as_numbers(values, what)
