"""A formula for one row, run on all the rows: in batches where it can be, and else one by one.

The formula is given `i`, which is one position or many, and reads its numbers with `exact_at` or
`BoundedColumn.at`. Where a batch parts, it starts again on each part. For many positions it may
give a single bounded number, which is then the result of each of them.

>>> from regress.numbers.precision import precisely
>>> x = Column.of([0.5, -2] * 100)
>>> precisely(lambda: by_row(lambda i: 1 / abs(exact_at(x, i)), range(200)))[:3]
[2.0, 0.5, 2.0]
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache, reduce
from itertools import compress, pairwise, repeat
from math import isnan
from operator import iadd, not_
from typing import Any, NamedTuple, TypeVar

from regress.numbers.batch import Batch, Parting
from regress.numbers.bounded import ZERO
from regress.numbers.column import Column
from regress.numbers.exact import packed
from regress.numbers.precision import current

T = TypeVar("T")
At = int | Sequence[int]
"""The position of one row, or those of a batch."""

FEWEST_ROWS = 8
"""Fewer are quicker one by one."""
MOST_ROWS = 5000
"""A longer batch would outgrow the processor's cache, and waste more when it parts."""
FAINT = 3
"""With d digits in use, a weight below 10^(−3d) of the largest counts as 0. A glm can give a row a
weight so small that no integer could hold its ratio to the others."""


def exact_at(x: Column, i: At) -> Any:
    """Some data at one row, as a fraction, or at many."""
    return x[i] if isinstance(i, int) else Batch(x.take(i))


def _listed(i: At) -> Sequence[int]:
    return [i] if isinstance(i, int) else i


def in_batches(rule: Callable[[At], T], rows: Sequence[int]) -> Iterator[tuple[At, T]]:
    """Pairs of i and rule(i), in no fixed order, where each row is in exactly one i."""
    waiting = [rows[start : start + MOST_ROWS] for start in range(0, len(rows), MOST_ROWS)][::-1]
    while waiting:
        if len(batch := waiting.pop()) >= FEWEST_ROWS:
            try:
                yield batch, rule(batch)
                continue
            except Parting as parting:
                marks = parting.marks
            if any(marks) and not all(marks):
                waiting += list(compress(batch, marks)), list(compress(batch, map(not_, marks)))
                continue
        yield from zip(batch, map(rule, batch))


def by_row(rule: Callable[[At], Any], rows: Sequence[int]) -> list[float]:
    """The float nearest to the rule's result, for each of some rows in increasing order."""
    return columns_by_row(lambda i: [rule(i)], rows, 1)[0].tolist()


def columns_by_row(
    rule: Callable[[At], Iterable[Any]], rows: Sequence[int], width: int
) -> list[array[float]]:
    """The same for a rule that has `width` results. Arrays take a quarter of the room of lists."""

    def floats(i: At) -> list[array[float]]:
        if isinstance(i, int):
            return [array("d", [float(x)]) for x in rule(i)]
        alone = cache(lambda k: list(rule(i[k])))  # which has a closer bound, and its remainder
        results = []
        for j, x in enumerate(rule(i)):
            column = x.floats() if isinstance(x, Batch) else [float(x)] * len(i)
            if isnan(sum(column)):
                column = [float(alone(k)[j]) if isnan(y) else y for k, y in enumerate(column)]
            results.append(packed("d", column))
        return results

    order: list[int] = []
    columns = [array("d") for _ in range(width)]
    for i, results in in_batches(floats, rows):
        order += _listed(i)
        for column, x in zip(columns, results):
            column += x
    if order == list(rows):
        return columns
    places = sorted(range(len(order)), key=order.__getitem__)
    starts = [a for a, place in enumerate(places) if not a or place != places[a - 1] + 1]
    runs = [slice(places[a], places[b - 1] + 1) for a, b in pairwise([*starts, len(places)])]
    return [reduce(iadd, map(column.__getitem__, runs)) for column in columns]


class Weights(NamedTuple):
    """Numbers ≥ 0 as an exact column. Each is within the relative `doubt`, or within `floor`."""

    column: Column
    doubt: Decimal
    floor: Decimal
    remainders: Column | None
    """Those of the true numbers, if every row has one."""


def as_weights(parts: Sequence[tuple[At, Any]], n: int) -> Weights:
    """What `in_batches` gave for n rows. Each keeps the digits in use, unless it is faint."""
    unit, integers, doubt = current().unit, [0] * n, ZERO
    ends = (x.ends() if isinstance(x, Batch) else [x.settled()] for _, x in parts)
    sizes = [size for each in ends for size in each if size] or [unit]
    floor = max(sizes) * unit**FAINT
    places = -(unit * max(min(sizes), floor)).adjusted()
    last_place = Fraction(10) ** -places
    known: dict[At, int] = {}
    for i, x in parts:
        wholes: Iterable[int] = ()
        if isinstance(x, Batch):
            doubt, wholes = max(doubt, x.doubt), x.in_units(last_place)
        elif x.settled() >= floor:
            doubt, wholes = max(doubt, x.error / x.value), repeat(int(x.value.scaleb(places)))
        for row, whole in zip(_listed(i), wholes):
            integers[row] = whole
        if isinstance(i, int) and x.remainder is not None:
            known[i] = x.remainder
    return Weights(
        Column(integers, last_place),
        2 * doubt + unit,
        2 * floor if min(sizes) < floor else ZERO,
        Column([known[i] for i in range(n)]) if len(known) == n else None,
    )
