"""Reading a table from a CSV file."""

import csv
import io
import os
from typing import Any

from regress.data.table import Table


def read_csv(
    file: Any,
    sep: Any = None,
    decimal: Any = None,
    na: Any = None,
    skip: Any = None,
    encoding: Any = None,
) -> Table:
    def parse(cells: Any) -> Any:
        try:
            return [None if cell in ("", "NA") else float(cell) for cell in cells]
        except ValueError:
            return [None if cell in ("", "NA") else cell for cell in cells]

    opened = not hasattr(file, "read")
    if not opened and isinstance(file.read(0), bytes):
        file = io.TextIOWrapper(file)
    with open(file, newline="", encoding=encoding or "utf-8-sig") if opened else file as stream:
        columns = {name: cells for name, *cells in zip(*csv.reader(stream, delimiter=sep or ","))}
    row_names = columns.pop("", None)
    name = os.path.splitext(os.path.basename(file))[0] if opened else None
    return Table({key: parse(cells) for key, cells in columns.items()}, name, row_names)
