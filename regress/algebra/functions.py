"""Square roots, logarithms and the like: of a number, or of each element of a vector or matrix.

Each result is the float nearest to the true one. Outside a function's domain it is nan, as in R.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, overload

from regress.algebra.matrix import Matrix, as_matrix
from regress.algebra.storage import patched
from regress.algebra.vector import Vector, is_matrix, is_scalar, spread
from regress.errors import RegressError, warn
from regress.numbers import elementary
from regress.numbers.bounded import bounded
from regress.numbers.elementwise import (
    Elementary,
    Fixed,
    fixed_exp,
    fixed_log,
    fixed_log1p,
    fixed_root,
    nearest,
    nearest_each,
)
from regress.numbers.exact import Number, to_fraction, to_number
from regress.printing.progress import working

Function = Callable[[Vector], Vector]
Rows = Matrix | Sequence[Sequence[Number | None]]


def _of_each(function: Elementary, x: Vector, fixed: Fixed | None = None) -> Vector:
    integers = x.column.integers
    with working("calculating", len(x)):
        known = nearest_each(function, integers, x.column.unit, fixed)
    at_gaps = {i: gap if gap != gap else nearest(function, gap) for i, gap in x.gaps.items()}
    return Vector.of_floats(patched([known[n] for n in integers], at_gaps), x.labels)


def log_to(base: Any) -> Function:
    """The logarithm of a Vector to a base, which never warns: ln x / ln base."""
    b = to_number(base, "the base")
    if (isinstance(b, float) and not math.isfinite(b)) or to_fraction(b) <= 0 or b == 1:
        raise RegressError(f"the base must be a positive number other than 1, not {base}")
    excess: Fraction = to_fraction(b) - 1
    ln_base = elementary.remembered(lambda: elementary.log1p(bounded(excess)))
    fixed = partial(fixed_log, base=int(excess) + 1) if excess.denominator == 1 else None
    return partial(_of_each, lambda x: elementary.ln(x) / ln_base(), fixed=fixed)


ELEMENTWISE: dict[str, Function] = {
    "sqrt": partial(_of_each, elementary.sqrt, fixed=fixed_root),
    "exp": partial(_of_each, elementary.exp, fixed=fixed_exp),
    "log": partial(_of_each, elementary.ln, fixed=fixed_log),
    "log2": log_to(2),
    "log10": log_to(10),
    "log1p": partial(_of_each, elementary.log1p, fixed=fixed_log1p),
    "sin": partial(_of_each, elementary.sin),
    "cos": partial(_of_each, elementary.cos),
}
"""The functions of a Vector that a formula may call, by R's names. They never warn."""


@overload
def sqrt(x: Number | None) -> float: ...
@overload
def sqrt(x: Rows) -> Matrix: ...
@overload
def sqrt(x: Iterable[Any]) -> Vector: ...
def sqrt(x: Any) -> float | Vector | Matrix:
    """The square root.

    >>> sqrt(0.01), sqrt([4, 9]).to_list()
    (0.1, [2.0, 3.0])
    """
    return _applied("sqrt", ELEMENTWISE["sqrt"], x)


@overload
def exp(x: Number | None) -> float: ...
@overload
def exp(x: Rows) -> Matrix: ...
@overload
def exp(x: Iterable[Any]) -> Vector: ...
def exp(x: Any) -> float | Vector | Matrix:
    """e to the power x."""
    return _applied("exp", ELEMENTWISE["exp"], x)


@overload
def log(x: Number | None, base: Number | None = None) -> float: ...
@overload
def log(x: Rows, base: Number | None = None) -> Matrix: ...
@overload
def log(x: Iterable[Any], base: Number | None = None) -> Vector: ...
def log(x: Any, base: Number | None = None) -> float | Vector | Matrix:
    """The natural logarithm, or that to a base.

    >>> log(1), log(125, base=5)
    (0.0, 3.0)
    """
    return _applied("log", ELEMENTWISE["log"] if base is None else log_to(base), x)


def _applied(name: str, function: Function, x: Any) -> float | Vector | Matrix:
    """The function of a number, a vector or a matrix. As in R, a new nan brings one warning."""
    outside: list[float] = []

    def rule(vector: Vector) -> Vector:
        result = function(vector)
        for i, y in result.gaps.items():
            if math.isnan(y) and not math.isnan(vector.floats[i]):
                outside.append(vector.floats[i])
        return result

    if is_scalar(x):
        result: float | Vector | Matrix = rule(spread(x, 1))[0]
    else:
        result = (as_matrix(x) if is_matrix(x) else Vector(x))._each(rule)
    if outside:
        warn(f"NaNs produced: {name}({outside[0]}) is undefined")
    return result
