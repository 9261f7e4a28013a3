"""Vectors, factors, matrices and data frames, as R prints them."""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import cast

from regress.printing.layout import WIDTH, Grid, counted, grid_lines, indexed_lines, named_lines
from regress.printing.numbers import format_numbers
from regress.printing.text import display_width, escaped, padded, widest

Cell = float | bool | str | None
Names = Sequence[str] | None

MAX_PRINT = 99999
"""R's max.print: no more values than this are shown."""


def cells(values: Sequence[Cell]) -> list[str]:
    """A column of numbers, booleans or text as R shows it. None and nan are missing.

    >>> cells([1.5, None]), cells([True, None]), cells(["a", None])
    (['1.5', ' NA'], ['TRUE', 'NA'], ['a', '<NA>'])
    """
    kinds = set(map(type, values))
    if kinds == {type(None)} or any(issubclass(kind, str) for kind in kinds):
        return escaped("<NA>" if x is None or x != x else str(x) for x in values)
    if bool in kinds:
        return ["NA" if x is None or x != x else "TRUE" if x else "FALSE" for x in values]
    if type(None) in kinds:
        values = [math.nan if x is None else x for x in values]
    return format_numbers(cast("Sequence[float]", values))


def _omitted(what: str) -> str:
    return f" [ reached 'max' / getOption(\"max.print\") -- omitted {what} ]"


def _shown(size: int) -> int:
    """How much of a vector is shown. Nothing is gained by leaving out a single value."""
    return size if size <= MAX_PRINT + 1 else MAX_PRINT


def _rest(size: int) -> list[str]:
    return [_omitted(f"{size - _shown(size)} entries")] if _shown(size) < size else []


def vector_text(values: Sequence[float], names: Names = None) -> str:
    """A vector of numbers or booleans.

    >>> print(vector_text([1.0, 2.5]))
    [1] 1.0 2.5
    """
    if not values:
        return "numeric(0)" if names is None else "named numeric(0)"
    shown = _shown(len(values))
    texts = cells(values[:shown])
    if names is None:
        lines = indexed_lines(padded(texts, widest(texts)))
    else:
        lines = named_lines(texts, names[:shown])
    return "\n".join(lines + _rest(len(values)))


def factor_text(values: Sequence[str | None], levels: Sequence[str]) -> str:
    """A factor: its values, then its levels.

    >>> print(factor_text(["b", "a", None], ["a", "b"]))
    [1] b    a    <NA>
    Levels: a b
    """
    texts = escaped("<NA>" if x is None else x for x in values[: _shown(len(values))])
    lines = indexed_lines(padded(texts, widest(texts), left=True)) or ["factor()"]
    return "\n".join([*lines, *_rest(len(values)), _levels_line(escaped(levels))])


def _levels_line(levels: Sequence[str]) -> str:
    """All the levels, or if they overflow the line their count, the first few and the last."""
    room = WIDTH - 15
    ends = list(accumulate(display_width(level) + 1 for level in levels))
    if len(levels) <= 1 or ends[-1] <= room:
        return "Levels: " + " ".join(levels)
    fitting = max(1, sum(end <= room for end in ends))
    last = levels[-1:] if fitting > 1 else []
    return f"{len(levels)} Levels: " + " ".join([*levels[: max(1, fitting - 1)], "...", *last])


def matrix_text(columns: Sequence[Sequence[float]], row_names: Names, col_names: Names) -> str:
    """A matrix, given by its columns. Each column's notation suits the rows that are shown.

    >>> print(matrix_text([[1, 2], [0.5, 10]], None, ["a", "b"]))
         a    b
    [1,] 1  0.5
    [2,] 2 10.0
    """
    height = len(columns[0]) if columns else len(row_names or ())
    if not columns and not height:
        return "<0 x 0 matrix>"
    width = min(len(columns), MAX_PRINT)
    rows = min(height, MAX_PRINT // max(1, width))
    margin = 0
    if row_names is None:
        margin = len(str(height + 1)) + 3
        row_names = [f"[{i + 1},]".rjust(margin) for i in range(rows)]
    if col_names is None:
        col_names = [f"[,{j + 1}]" for j in range(width)]
    texts = [cells(column[:rows]) for column in columns[:width]]
    lines = grid_lines(Grid(row_names[:rows], col_names[:width], texts), margin)
    lost = [(height - rows, "row"), (len(columns) - width, "column")]
    what = " and ".join(counted(count, noun) for count, noun in lost if count)
    return "\n".join([*lines, _omitted(what)] if what else lines)


def frame_text(columns: Mapping[str, Sequence[Cell]], row_names: Sequence[str]) -> str:
    """A data frame.

    >>> print(frame_text({"x": [1.5, 2], "g": ["a", None]}, ["1", "2"]))
        x    g
    1 1.5    a
    2 2.0 <NA>
    """
    height = len(row_names)
    if not columns:
        return f"data frame with 0 columns and {counted(height, 'row')}"
    if not height:
        names = escaped(columns)
        lines = indexed_lines(padded(names, widest(names), left=True))
        return "\n".join([*lines, "<0 rows> (or 0-length row.names)"])
    rows = min(height, MAX_PRINT // len(columns))
    texts = [cells(column[:rows]) for column in columns.values()]
    lines = grid_lines(Grid(row_names[:rows], list(columns), texts))
    return "\n".join([*lines, _omitted(f"{height - rows} rows")] if rows < height else lines)


def list_text(parts: Mapping[str, object]) -> str:
    """Several results under their names, as R prints a list."""
    return "\n".join(f"${name}\n{part}\n" for name, part in parts.items())
