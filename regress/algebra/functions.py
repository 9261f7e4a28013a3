"""Square roots, logarithms and the like: of a number, or of each element of a vector or matrix.

Each result is the float nearest to the true one. Outside a function's domain it is nan, as in R.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from regress.algebra.arithmetic import patched
from regress.algebra.matrix import as_matrix
from regress.algebra.vector import Vector, is_matrix, is_scalar, spread
from regress.elementary import floats
from regress.errors import RegressError, warn
from regress.exact import to_fraction, to_number

NAN, INF = math.nan, math.inf

Function = Callable[[Vector], Vector]


def _function(
    method: floats.Method, at_infinity: float, start: float, at_start: float, root: int | None
) -> Function:
    """A function from its method of estimation, and its values where there is nothing to estimate.

    Its domain runs from `start` to infinity, and `root` is the whole number at which it is zero.
    """

    def function(x: Vector) -> Vector:
        integers, unit = x.column.integers, x.column.unit
        distinct = set(integers)
        known = {}
        if start > -INF:
            edge = int(start) / unit
            floor = math.floor(edge)
            known = {n: at_start if n == edge else NAN for n in distinct if n <= floor}
        if root is not None and (zero := root / unit).denominator == 1:
            known[zero.numerator] = 0.0
        known.update(floats.nearest_floats(method, distinct - known.keys(), unit))
        ends = {start: at_start, INF: at_infinity}
        at_gaps = {i: ends.get(gap, NAN) for i, gap in x.gaps.items()}
        return Vector.of_floats(patched([known[n] for n in integers], at_gaps), x.labels)

    return function


def _logarithm(base: Fraction) -> Function:
    end = INF if base > 1 else -INF
    return _function(floats.logarithm_to(base), end, start=0, at_start=-end, root=1)


ELEMENTWISE: dict[str, Function] = {
    "sqrt": _function(floats.square_root, INF, start=0, at_start=0.0, root=0),
    "exp": _function(floats.exponential, INF, start=-INF, at_start=0.0, root=None),
    "log": _function(floats.logarithm, INF, start=0, at_start=-INF, root=1),
    "log2": _logarithm(Fraction(2)),
    "log10": _logarithm(Fraction(10)),
    "log1p": _function(floats.logarithm_of_1_plus, INF, start=-1, at_start=-INF, root=0),
    "sin": _function(floats.sine, NAN, start=-INF, at_start=NAN, root=0),
    "cos": _function(floats.cosine, NAN, start=-INF, at_start=NAN, root=None),
}
"""The functions of a Vector, by R's names. They never warn."""


def sqrt(x: Any) -> Any:
    """The square root.

    >>> sqrt(0.01), sqrt([4, 9]).to_list()
    (0.1, [2.0, 3.0])
    """
    return _applied("sqrt", x)


def exp(x: Any) -> Any:
    """e to the power x."""
    return _applied("exp", x)


def log(x: Any, base: Any = None) -> Any:
    """The natural logarithm, or that to a base.

    >>> log(1), log(125, base=5)
    (0.0, 3.0)
    """
    return _applied("log", x, None if base is None else log_to(base))


def log_to(base: Any) -> Function:
    """The logarithm of a Vector to a base, which never warns."""
    b = to_number(base, "the base")
    if b != b or not 0 < (b if isinstance(b, float) else to_fraction(b)) < INF or b == 1:
        raise RegressError(f"the base must be a positive number other than 1, not {base}")
    return _logarithm(to_fraction(b))


def log2(x: Any) -> Any:
    """The logarithm to base 2."""
    return _applied("log2", x)


def log10(x: Any) -> Any:
    """The logarithm to base 10."""
    return _applied("log10", x)


def log1p(x: Any) -> Any:
    """log(1 + x)."""
    return _applied("log1p", x)


def sin(x: Any) -> Any:
    """The sine of an angle in radians."""
    return _applied("sin", x)


def cos(x: Any) -> Any:
    """The cosine of an angle in radians."""
    return _applied("cos", x)


def _applied(name: str, x: Any, function: Function | None = None) -> Any:
    """The function of a number, a vector or a matrix. As in R, a new nan brings one warning."""
    outside: list[float] = []

    def rule(vector: Vector) -> Vector:
        result = (function or ELEMENTWISE[name])(vector)
        for i, y in result.gaps.items():
            if math.isnan(y) and not math.isnan(vector.floats[i]):
                outside.append(vector.floats[i])
        return result

    if is_scalar(x):
        result: Any = rule(spread(x, 1))[0]
    else:
        result = as_matrix(x)._each(rule) if is_matrix(x) else rule(Vector(x))
    if outside:
        warn(f"NaNs produced: {name}({outside[0]}) is undefined")
    return result
