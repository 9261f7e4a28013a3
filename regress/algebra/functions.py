"""Square roots, logarithms and the like, of a number or of every element."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from regress.algebra.matrix import Matrix
from regress.algebra.vector import Vector


def _elementwise(function: Callable[[float], float]) -> Callable[[Any], Any]:
    def one(x: float) -> float:
        try:
            return function(x)
        except OverflowError:
            return math.inf
        except ValueError:
            return -math.inf if x == -(function is math.log1p) else math.nan

    def apply(x: Any) -> Any:
        if isinstance(x, Matrix):
            return Matrix.of_columns(list(map(apply, x.columns)), x.row_labels, x.col_labels)
        if not isinstance(x, Iterable):
            return apply([x])[0]
        x = Vector(x)
        return Vector.of_floats(list(map(one, x.floats)), x.labels)

    return apply


_NAMES = ["sqrt", "log", "exp", "log2", "log10", "log1p", "sin", "cos"]
ELEMENTWISE: dict[str, Callable[[Any], Any]] = {n: _elementwise(getattr(math, n)) for n in _NAMES}
sqrt, log, exp, log2, log10, log1p, sin, cos = ELEMENTWISE.values()
