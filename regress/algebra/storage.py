"""What is behind a vector's floats.

It is made from floats, from an exact column, or from a calculation whose result cannot be exact, as
a root cannot. The rest follows on demand. Missing and infinite elements, the gaps, are kept apart.
"""

import math
from array import array
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import compress, count, filterfalse
from operator import not_
from typing import Any, TypeVar

from regress.algebra.labels import take_labels
from regress.frozen import Frozen
from regress.mathematics.matrices import transpose
from regress.numbers.calculation import Calculation
from regress.numbers.column import Column, in_one_unit
from regress.numbers.exact import MAX_BITS, Number, packed, too_long
from regress.printing.progress import working

V = TypeVar("V", bound="Stored")
Labels = Sequence[str] | None
Gaps = Mapping[int, float]

MOST_DEPTH, LONG_LENGTH, LONG_DEPTH = 100, 2000, 20
"""The most steps that a vector remembers, or a long one. An iteration would fill the memory."""
CHAIN_DIGITS = 171
"""What the result of a longer chain keeps, which then counts as data: ten times a float's."""
DATA_DIGITS = 50
"""What a number that is not exact keeps where data are wanted, as in a fit."""


class Stored(Frozen):
    """Numbers in order, with their labels."""

    labels: Labels
    logical = False
    """Whether the elements are True and False, which count as 1 and 0."""
    from_floats = False
    """Whether there are no further digits behind the floats."""
    decimals: int | None = None
    """The most digits after the point in the text that the floats were read from, if known."""
    calculation: Calculation | None = None
    """The way to work the elements out, if they are not exact."""
    length: int

    @classmethod
    def _of(cls: type[V], **fields: Any) -> V:
        vector = cls.__new__(cls)
        vars(vector).update(fields)
        return vector

    @classmethod
    def of_floats(
        cls: type[V], floats: Sequence[float], labels: Labels = None, logical: bool = False
    ) -> V:
        """The vector of these floats, neither checked nor copied."""
        return cls._of(floats=floats, labels=labels, logical=logical, from_floats=True)

    @classmethod
    def of_column(cls: type[V], column: Column, gaps: Gaps, labels: Labels = None) -> V:
        """The vector of these exact numbers. Past the limit on digits, it keeps their floats."""
        vector = cls._of(column=column, gaps=gaps, labels=labels)
        return vector if column.bits() <= MAX_BITS else cls.of_floats(vector.floats, labels)

    @classmethod
    def of_calculation(
        cls: type[V], calculation: Calculation, length: int, gaps: Gaps, labels: Labels = None
    ) -> V:
        """The vector of the numbers that a calculation gives."""
        if calculation.depth <= (MOST_DEPTH if length <= LONG_LENGTH else LONG_DEPTH):
            return cls._of(calculation=calculation, length=length, gaps=gaps, labels=labels)
        column, overflows = calculation.shortened(CHAIN_DIGITS)
        return cls.of_column(column, dict(sorted({**overflows, **gaps}.items())), labels)

    @classmethod
    def of_parts(cls: type[V], calculation: Calculation, count: int, length: int) -> list[V]:
        """The vectors of a calculation that gives several, with no gaps."""
        return [cls.of_calculation(calculation.part(j), length, {}) for j in range(count)]

    @classmethod
    def transposed(cls: type[V], vectors: Sequence[V], size: int) -> list[V]:
        """The rows of the matrix that has these columns, each `size` long."""
        if not vectors:
            return [cls.of_floats(())] * size
        if all(v.from_floats for v in vectors):
            logical = all(v.logical for v in vectors)
            return [cls.of_floats(x, None, logical) for x in zip(*(v.floats for v in vectors))]
        gaps: list[dict[int, float]] = [{} for _ in range(size)]
        for j, vector in enumerate(vectors):
            for i, gap in vector.gaps.items():
                gaps[i][j] = gap
        if any(v.calculation for v in vectors):
            rows = Calculation(lambda *x: transpose(list(x)), *(v.source for v in vectors))
            return [cls.of_calculation(rows.part(i), len(vectors), gaps[i]) for i in range(size)]
        integers, unit = in_one_unit([v.column for v in vectors])
        return [cls.of_column(Column(row, unit), holes) for row, holes in zip(zip(*integers), gaps)]

    @cached_property
    def floats(self) -> Sequence[float]:
        """The elements, each rounded to the nearest float."""
        with working("calculating", len(self) ** 3 if self.calculation else 0):
            floats = patched(self.source.floats(), self.gaps)
        return packed("d", floats) if self.from_floats else tuple(floats)

    @cached_property
    def gaps(self) -> Gaps:
        """The missing and infinite elements, by position."""
        if math.isfinite(sum(floats := self.floats)):
            return {}
        return {i: floats[i] for i in compress(count(), map(not_, map(math.isfinite, floats)))}

    @cached_property
    def column(self) -> Column:
        """The elements as exact data. What it holds at the gaps has no meaning."""
        if self.calculation:
            column, overflows = self.calculation.shortened(DATA_DIGITS)
            if overflows.keys() - self.gaps.keys():
                raise too_long("an element of the vector")
            return column
        floats = self.floats
        if self.gaps:
            floats = patched(list(floats), dict.fromkeys(self.gaps, 0.0))
        with working("making the numbers exact", len(floats)):
            return Column.of_floats(floats, self.decimals)

    @property
    def finite(self) -> Column:
        """The elements that are no gaps."""
        gaps, column = self.gaps, self.column
        return column.take(filterfalse(gaps.__contains__, range(len(self)))) if gaps else column

    @property
    def source(self) -> Calculation | Column:
        """The elements in full, as the input of a calculation."""
        return self.calculation or self.column

    def number(self, i: int) -> Number:
        """The exact element at a position, or a float if that is a gap."""
        return self.gaps[i] if i in self.gaps else self.column[i]

    def numbers(self) -> list[Number]:
        """The exact elements, and floats at the gaps."""
        return list(map(self.number, range(len(self))))

    def take(self: V, rows: Sequence[int]) -> V:
        """The elements at these positions, which are not checked."""
        fields = {**vars(self), "labels": take_labels(self.labels, rows), "origin": ()}
        if self.from_floats and fields.get("gaps"):
            del fields["gaps"]  # the floats show them
        if old := fields.get("gaps"):
            fields["gaps"] = {i: old[row] for i, row in enumerate(rows) if row in old}
        if self.calculation:
            part = Calculation(lambda x: [x[i] for i in rows], self.calculation)
            chosen = self.of_calculation(part, len(rows), fields["gaps"], fields["labels"])
            return chosen._but(origin=())
        if "floats" in fields:
            floats = self.floats
            taken = [floats[row] for row in rows]
            fields["floats"] = packed("d", taken) if isinstance(floats, array) else taken
        if "column" in fields:
            fields["column"] = self.column.take(rows)
        return self._of(**fields)

    def labelled(self: V, labels: Labels) -> V:
        """The same elements under other labels, which are not checked."""
        return self._but(labels=labels)

    def __len__(self) -> int:
        if self.calculation:
            return self.length
        return len(self.floats if "floats" in vars(self) else self.column)


def patched(floats: list[float], patches: Gaps) -> list[float]:
    """The list, with the patches written into their positions."""
    for i, x in patches.items():
        floats[i] = x
    return floats
