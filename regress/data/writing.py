"""Writing a table as CSV, in the form of R's write.csv but with every digit."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from decimal import Context, Decimal
from typing import IO

from regress.algebra.vector import Vector
from regress.data.categorical import Factor
from regress.data.columns import plain_values
from regress.data.export import tabulated
from regress.data.saving import save
from regress.data.spelling import is_formula, tidy
from regress.errors import RegressError
from regress.printing.progress import working

MISSING = "NA"
WORDS = {"nan": MISSING, "inf": "Inf", "-inf": "-Inf", "True": "TRUE", "False": "FALSE"}
LONGEST_TYPED = 12
"""A number of up to so many characters is written as a person would have typed it."""
BELOW, ABOVE = Decimal("0.999999999999999999"), Decimal("1.000000000000000001")
"""R reads a number to about 18 digits before it rounds, so its error lies within these factors."""
EXACTLY = Context(prec=40)
"""It holds the product of one of them and a float's 17 digits."""

_is_blank = re.compile(r'"\s*"').fullmatch


def write_csv(
    table: object,
    file: str | os.PathLike[str] | IO[str],
    *,
    row_names: bool = True,
    escape: bool = True,
) -> None:
    """Write data or results to a path, in UTF-8, or to a file that is open for text.

    The rows' labels come first, unless they are just 1, 2, 3, … or `row_names` is False. With
    `escape`, text that a spreadsheet would take for a formula gets an apostrophe before it.

    >>> import sys
    >>> write_csv({"x": [-1 / 3, None], "g": ["a", "=1+1"]}, sys.stdout)
    "x","g"
    -0.3333333333333333,"a"
    NA,"'=1+1"
    """
    is_path = isinstance(file, str | os.PathLike)
    if not (is_path or hasattr(file, "write")):
        raise RegressError(
            f"write_csv takes the table and then a path or an open file, not {type(file).__name__}"
        )
    data = tabulated(table)
    if not data.names:
        raise RegressError("the table has no columns to write")
    is_named = any(map(tidy, data.names))  # or else the header would be a blank line
    header = _texts((x if is_named else f"V{j}" for j, x in enumerate(data.names, 1)), escape)
    with working("writing", len(data) * len(data.names)):
        columns = [[top, *_cells(data[name], escape)] for top, name in zip(header, data.names)]
        if row_names and any(label != str(i) for i, label in enumerate(data.labels, start=1)):
            columns.insert(0, _texts(["", *data.labels], escape))
        rows = zip(*columns)
        text = "\n".join([",".join(next(rows)), *map(_line, rows), ""])
    try:
        if isinstance(file, str | os.PathLike):
            save(file, text.encode())
        else:
            file.write(text)
    except RegressError:
        raise
    except (OSError, ValueError, TypeError) as error:  # full, closed, or open for bytes
        raise RegressError(f"cannot write the table: {error}") from None


def _texts(texts: Iterable[str], escape: bool) -> list[str]:
    """Text is always quoted, so that no reader takes a ; or a blank in it for the separator."""
    marked = ("'" + text if escape and is_formula(text) else text for text in texts)
    return ['"' + text.replace('"', '""') + '"' for text in marked]


def _line(cells: Sequence[str]) -> str:
    """If blank text would make a row look like a blank line or a comment, it is written as NA."""
    if _is_blank(cells[-1]) and all(map(_is_blank, cells[cells[0].startswith('"#') :])):
        cells = [MISSING if _is_blank(x) else x for x in cells]
    return ",".join(cells)


def _cells(column: Vector | Factor, escape: bool) -> list[str]:
    if isinstance(column, Factor):
        return list(map([*_texts(column.levels, escape), MISSING].__getitem__, column.codes))
    texts = list(map(_number, plain_values(column)))
    short = [text.removesuffix(".0") for text in texts]
    points = [text[-4:-3] for text in short if "." in text]
    if set(points) != {"."}:  # or else 1.234 beside 850 could be taken for thousands
        texts = short
    return list(map(WORDS.get, texts, texts))


def _number(x: float) -> str:
    """The shortest text for this float; or 17 digits, if that lies almost half way to the next."""
    if len(text := str(x)) <= LONGEST_TYPED or isinstance(x, int):
        return text
    meant = Decimal(text)
    is_safe = float(EXACTLY.multiply(meant, BELOW)) == float(EXACTLY.multiply(meant, ABOVE))
    return text if is_safe else f"{x:.16e}"
