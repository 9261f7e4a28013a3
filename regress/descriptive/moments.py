"""`mean`, `var` and `sd`. Their formulas are in `mathematics/moments.py`."""

import math
from collections.abc import Iterable
from typing import Any, overload

from regress.algebra.matrix import Matrix
from regress.descriptive.correlation import cov
from regress.descriptive.inputs import Tabular, Use, flag, is_table, measurements, usable
from regress.mathematics import moments
from regress.numbers.bounded import bounded
from regress.numbers.deviations import exactly
from regress.numbers.exact import to_float
from regress.numbers.precision import precisely


def mean(x: Iterable[Any], *, na_rm: bool = False) -> float:
    """The mean of x. It is nan if a value is missing, unless `na_rm` leaves those out.

    >>> mean([0.1, 0.2, 0.3]), mean([1, None, 3]), mean([1, None, 3], na_rm=True)
    (0.2, nan, 2.0)
    """
    values = usable(x, na_rm)
    return math.nan if values is None else to_float(exactly(moments.mean, values.column))


@overload
def var(x: Tabular, y: object = None, *, na_rm: bool = ..., use: Use | None = ...) -> Matrix: ...
@overload
def var(x: Iterable[Any], y: Tabular, *, na_rm: bool = ..., use: Use | None = ...) -> Matrix: ...
@overload
def var(
    x: Iterable[Any], y: Iterable[Any] | None = None, *, na_rm: bool = ..., use: Use | None = ...
) -> float: ...
def var(x: Any, y: Any = None, *, na_rm: bool = False, use: Use | None = None) -> float | Matrix:
    """The sample variance of x, with n − 1 as the divisor. That of one value is nan.

    Given a table or a second column, it is `cov`.

    >>> var([1000000000.1, 1000000000.2, 1000000000.3])
    0.01
    """
    if y is None and use is None and not is_table(x):
        if (values := usable(x, na_rm, least=2)) is None:
            return math.nan
        return to_float(exactly(moments.variance, values.column, power=2))
    if use is None:
        use = "na.or.complete" if flag(na_rm, "na_rm") else "everything"
    if y is None and not is_table(x):
        x = y = measurements(x, "x")
    result: float | Matrix = cov(x, y, use=use)
    return result


def sd(x: Iterable[Any], *, na_rm: bool = False) -> float:
    """The sample standard deviation of x. That of one value is nan.

    >>> sd([0.1, 0.2, 0.3])
    0.1
    """
    if (values := usable(x, na_rm, least=2)) is None:
        return math.nan
    column = values.column
    return precisely(lambda: float(exactly(moments.standard_deviation, column, kind=bounded)))
