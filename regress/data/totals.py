"""A spreadsheet's last rows of totals, means and the like, which are no observations."""

import math
import re
from collections.abc import Sequence

from regress.algebra.vector import Vector
from regress.data.cells import Cells
from regress.data.decimal_mark import JOINER
from regress.data.spelling import is_number, tidy
from regress.errors import warn

DOUBTFUL = {"", "all"}
"""Labels that may well be a real row's, so that every number must bear them out."""
SUMS = DOUBTFUL | {"total", "totals", "grand total", "total result", "sum", "summe", "gesamt"}
SUMS |= {"gesamtergebnis", "somme", "total général", "suma", "total general", "totale", "totaal"}
MEANS = {"mean", "average", "avg", "mittelwert", "moyenne", "media", "média", "promedio"}
LABELS = SUMS | MEANS | {"n", "count", "min", "max", "minimum", "maximum", "range", "median"}
LABELS |= {"sd", "se", "sem", "std", "stdev", "std dev", "standard deviation", "standard error"}
LABELS |= {"var", "variance", "cv"}
MOST_ROWS = 12
"""How many rows of summaries and footnotes are looked for."""
ROUNDING = 0.005
"""How far a summary of numbers rounded for display may be from theirs, relative to its size."""


def without_totals(columns: list[Cells]) -> list[Cells]:
    """The columns without the rows that are labelled as summaries, if one of them adds up."""
    if not columns or len(columns[0]) < 3:
        return columns
    if LABELS.isdisjoint(_word(x.chunks[-1].rpartition(JOINER)[2]) for x in columns):
        return columns
    ends = [JOINER.join(x.chunks[-2:]).split(JOINER)[-MOST_ROWS:] for x in columns]
    numeric = [any(map(is_number, map(tidy, row))) for row in zip(*ends)]
    for column, end in zip(columns, ends):
        words = list(map(_word, end))
        footer = len(words)
        while footer and (words[footer - 1] in LABELS or not numeric[footer - 1]):
            footer -= 1
        start = len(column) - len(words) + footer
        labelled = any(x in SUMS | MEANS and words.count(x) == 1 for x in words[footer:])
        if labelled and (rows := _observations(columns, column, start)):
            line = column.lines[min(set(range(len(column))).difference(rows))]
            more = f", with {n} more" if (n := len(column) - len(rows) - 1) else ""
            warn(f"line {line} is left out{more}: it summarises the rows above")
            return [x.take(rows) for x in columns]
    return columns


def _word(cell: str) -> str:
    return tidy(cell).rstrip(":").replace(".", "").lower()


def _observations(columns: Sequence[Cells], labels: Cells, start: int) -> list[int] | None:
    """The rows that a sum or mean at `start` or below summarises. Subtotals are none of them."""
    words = list(map(_word, labels.texts()))
    totals = [i for i in range(start, len(words)) if words[i] in SUMS or words[i] in MEANS]
    if not (totals := [i for i in totals if words.count(words[i]) == 1]):
        return None
    start = max([start, *(i + 1 for i in range(start, totals[0]) if words.count(words[i]) > 1)])
    numbers = [(x, cells) for cells in columns if isinstance(x := cells.column(), Vector)]
    for end in range(max(start, 2), totals[-1] + 1):  # a group N may come before the summaries
        plain = [i for i in range(end) if not words[i].endswith((" total", "subtotal"))]
        for rows in (list(range(end)), plain)[: 1 + (len(plain) < end)]:
            if any(i >= end and _adds_up(numbers, rows, i, words[i]) for i in totals):
                return rows
    return None


def _adds_up(numbers: Sequence[tuple[Vector, Cells]], rows: list[int], at: int, word: str) -> bool:
    """Whether the numbers in row `at` are the sums, or means, of these rows, and not by chance."""
    agree = []
    for x, cells in numbers:
        values = list(filter(math.isfinite, map(x.floats.__getitem__, rows)))
        if math.isfinite(x[at]) and set(values) - {x[at], 0}:  # a constant column shows nothing
            expected = sum(values) / (len(values) if word in MEANS else 1)
            decimals = re.search(r"[.,](\d+)$", tidy(cells.texts()[at]))
            rounding = float(f"0.51e-{len(decimals[1])}") if decimals else 0
            agree.append(math.isclose(expected, x[at], rel_tol=ROUNDING, abs_tol=rounding))
    if word in DOUBTFUL:
        return all(agree) and len(agree) * len(rows) > 4
    if word in MEANS:  # a real group called Average does lie between Poor and Good
        return 2 * sum(agree) > len(agree) and sum(agree) * len(rows) > 2
    return 2 * sum(agree) >= len(agree) > 0
