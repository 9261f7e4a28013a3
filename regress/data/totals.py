"""A spreadsheet's last row of totals or means, which is no observation."""

import math
from collections.abc import Mapping

from regress.algebra.vector import Vector
from regress.data.cells import Cells
from regress.data.decimal_mark import JOINER
from regress.data.spelling import tidy
from regress.data.table import Table
from regress.errors import warn

SUMS = ("total", "totals", "grand total", "sum")
MEANS = ("mean", "average", "avg")
ROUNDING = 0.005
"""How far a summary, rounded for display, may be from the true one, relative to its size."""


def without_totals(table: Table, columns: Mapping[str, Cells]) -> Table:
    """The table without its last row, if that is labelled as a summary and adds up as one."""
    if len(table) < 3:
        return table
    last = [table.labels[-1], *(x.chunks[-1].rpartition(JOINER)[2] for x in columns.values())]
    words = [tidy(cell).rstrip(":").lower() for cell in last]
    word = next((word for word in words if word in SUMS + MEANS), None)
    if word is None:
        return table
    rest = table.take(range(len(table) - 1))
    checks = []
    for name, cell in zip(table.names, last[1:]):
        above, below = rest[name], columns[name].reread([len(rest)])
        if isinstance(above, Vector) and isinstance(below, Vector) and not below.gaps:
            values = list(filter(math.isfinite, above.floats))
            summary = sum(values) / (1 if word in SUMS else max(1, len(values)))
            checks.append(math.isclose(summary, below[0], rel_tol=ROUNDING))
        elif not isinstance(above, Vector) and tidy(cell) in above and tidy(cell).lower() == word:
            return table  # it is a level that other rows have too
    if not checks or 2 * sum(checks) < len(checks):
        return table
    line = next(iter(columns.values())).lines[-1]
    warn(f"line {line} is left out: it holds the {word} of the rows above it")
    return Table(rest, table.name)
