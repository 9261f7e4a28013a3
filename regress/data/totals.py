"""A spreadsheet's last row of totals or means, which is no observation."""

import math
from collections.abc import Sequence

from regress.algebra.vector import Vector
from regress.data.cells import Cells
from regress.data.decimal_mark import JOINER
from regress.data.spelling import tidy
from regress.errors import warn

SUMS = ("total", "totals", "grand total", "sum")
MEANS = ("mean", "average", "avg")
ROUNDING = 0.005
"""How far a summary, rounded for display, may be from the true one, relative to its size."""


def without_totals(columns: list[Cells]) -> list[Cells]:
    """The columns without their last row, if that is labelled as a summary and adds up as one."""
    last = len(columns[0]) - 1 if columns else 0
    for column in columns if last > 1 else ():
        word = _word(column.chunks[-1].rpartition(JOINER)[2])
        if word in SUMS + MEANS and word not in map(_word, column.texts()[:last]):
            above = [x.take(range(last)) for x in columns]
            if _adds_up(above, [x.take([last]) for x in columns], word in MEANS):
                warn(f"line {column.lines[last]} is left out: it is the {word} of the rows above")
                return above
    return columns


def _word(cell: str) -> str:
    return tidy(cell).rstrip(":").lower()


def _adds_up(above: Sequence[Cells], below: Sequence[Cells], mean: bool) -> bool:
    """Whether at least half of the numbers below are the sums, or means, of those above."""
    agree = []
    for x, summary in zip(map(Cells.column, above), map(Cells.column, below)):
        if isinstance(x, Vector) and isinstance(summary, Vector) and not summary.gaps:
            values = list(filter(math.isfinite, x.floats))
            expected = sum(values) / (max(1, len(values)) if mean else 1)
            agree.append(math.isclose(expected, summary[0], rel_tol=ROUNDING))
    return 2 * sum(agree) >= len(agree) > 0
