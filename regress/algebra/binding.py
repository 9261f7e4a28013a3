"""`cbind`, `rbind` and `diag`: matrices put together from numbers, vectors and other matrices."""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import Any, overload

from regress.algebra.arithmetic import Values
from regress.algebra.labels import take_labels
from regress.algebra.matrix import Matrix, Rows, as_matrix
from regress.algebra.pairing import check_paired
from regress.algebra.products import MAX_ELEMENTS, check_size
from regress.algebra.rows import one_kind
from regress.algebra.vector import Vector, as_vector, is_matrix, is_scalar, spread
from regress.errors import RegressError
from regress.mathematics.matrices import identity
from regress.numbers.column import Column, in_one_unit
from regress.numbers.exact import Number, to_number


def cbind(*parts: Any, **named: Any) -> Matrix:
    """Vectors, matrices and tables side by side. A number fills its column; a keyword names it.

    >>> cbind(one=1, x=[0.5, 2])
         one   x
    [1,]   1 0.5
    [2,]   1 2.0
    """
    return _side_by_side(parts, named, "row")


def rbind(*parts: Any, **named: Any) -> Matrix:
    """Vectors, matrices and tables one above the other. Otherwise as `cbind`.

    >>> rbind([1, 2], 0).to_list()
    [[1.0, 2.0], [0.0, 0.0]]
    """
    return _side_by_side(parts, named, "column").T


def _side_by_side(parts: tuple[Any, ...], named: dict[str, Any], kind: str) -> Matrix:
    """The arguments as columns. The first with names for its rows lends them."""
    given = dict(enumerate([*(("", part) for part in parts), *named.items()], start=1))
    blocks = {i: _block(i, name, x, kind) for i, (name, x) in given.items() if not is_scalar(x)}
    origin = check_paired({f"argument {i}": block for i, block in blocks.items()})
    first = min(blocks, default=0)
    height = len(blocks[first]) if blocks else min(1, len(given))
    names: list[str] = []
    for i, (name, x) in given.items():
        if i not in blocks:
            blocks[i] = _block(i, name, spread(x, height, f"argument {i}"), kind)
        if len(blocks[i]) != height:
            raise RegressError(
                f"argument {i} has {len(blocks[i])} {kind}s, but argument {first} has {height}"
            )
        names += blocks[i].col_labels or [""] * blocks[i].shape[1]
    row_labels = next((block.row_labels for block in blocks.values() if block.row_labels), None)
    col_labels, shape = tuple(names) if any(names) else None, (height, len(names))
    ordered = [blocks[i] for i in given if blocks[i].shape[1]]
    if _is_quicker_by_rows(ordered):
        rows = one_kind([_joined(parts) for parts in zip(*(block.rows for block in ordered))])
        return Matrix.of_columns(rows, col_labels, row_labels, origin_of_columns=origin).T
    columns = one_kind([column for block in ordered for column in block.columns])
    return Matrix.of_columns(columns, row_labels, col_labels, shape=shape, origin=origin)


def _is_quicker_by_rows(blocks: list[Matrix]) -> bool:
    """Whether a few long rows can be joined, in place of making many short columns."""
    is_exact = not any(v.calculation for block in blocks for v in block.stored)
    wide = sum(block.shape[1] for block in blocks if block.by_rows)
    return is_exact and 0 < sum(map(len, blocks)) < wide


def _joined(parts: Sequence[Vector]) -> Vector:
    """Exact vectors, end to end."""
    if all(v.from_floats for v in parts):
        floats = tuple(chain.from_iterable(v.floats for v in parts))
        return Vector.of_floats(floats, logical=all(v.logical for v in parts))
    starts = accumulate(map(len, parts), initial=0)
    gaps = {start + i: gap for start, v in zip(starts, parts) for i, gap in v.gaps.items()}
    integers, unit = in_one_unit([v.column for v in parts])
    return Vector.of_column(Column(list(chain(*integers)), unit), gaps)


def _block(number: int, name: str, x: Any, kind: str) -> Matrix:
    if is_matrix(x):
        return as_matrix(x) if kind == "row" else as_matrix(x).T
    v = as_vector(x, f"argument {repr(name) if name else number}")
    return Matrix.of_columns([v], v.labels, [name], origin=v.origin)


@overload
def diag(x: Number | Values) -> Matrix: ...
@overload
def diag(x: Rows) -> Vector: ...
def diag(x: Any) -> Matrix | Vector:
    """The diagonal of a matrix; the matrix with a vector on its diagonal; the identity of a size.

    >>> diag(2).to_list(), diag([3, 4]).to_list(), diag([[1, 2], [3, 4]]).to_list()
    ([[1.0, 0.0], [0.0, 1.0]], [[3.0, 0.0], [0.0, 4.0]], [1.0, 4.0])
    """
    if not is_matrix(x):
        origin = check_paired({"the diagonal": x})
        return Matrix.of_columns(_diagonal(x), None, None, origin=origin, origin_of_columns=origin)
    a = as_matrix(x)
    k = range(min(a.shape))
    rows, columns = (list(take_labels(labels, k) or ()) for labels in (a.row_labels, a.col_labels))
    elements = Vector.transposed([a.stored[i].take([i]) for i in k], 1)[0]
    return elements.labelled(tuple(rows) if rows and rows == columns else None)


def _diagonal(x: Any) -> list[Vector]:
    """The columns with a vector on their diagonal, or those of the identity of a size."""
    vector = None if is_scalar(x) else Vector(x)
    size = to_number(x, "the size") if vector is None else len(vector)
    if size != size or not 0 <= size <= MAX_ELEMENTS or size != int(size):
        raise RegressError(f"diag needs a matrix, a vector, or a whole number as a size, not {x!r}")
    n = int(size)
    check_size(n, n)
    if vector is None:
        return [Vector.of_column(Column(e), {}) for e in identity(n)]
    pairs = Vector.transposed([spread(0, n), vector], n)
    return [pair.take(e) for pair, e in zip(pairs, identity(n))]  # which chooses 0 or the element
