"""`median` and `quantile`. Their formula is in `mathematics/quantiles.py`."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from regress.algebra.vector import Vector, is_scalar
from regress.data.in_order import in_order
from regress.descriptive.inputs import flag, measurements, usable
from regress.errors import RegressError
from regress.mathematics.quantiles import sorted_quantile
from regress.numbers.exact import Number, to_float
from regress.printing.htest import percentages

QUARTILES = (0, 0.25, 0.5, 0.75, 1)


def median(x: Iterable[Any], *, na_rm: bool = False) -> float:
    """The middle value of x, or the mean of the middle two. It is nan if a value is missing.

    >>> median([0.4, 0.1, 0.2, 9])
    0.3
    """
    return _nearest_quantiles(usable(x, na_rm), [Fraction(1, 2)])[0]


def quantile(
    x: Iterable[Any], probs: Number | Iterable[Number] = QUARTILES, *, na_rm: bool = False
) -> Vector:
    """The quantiles of x, named as percentages. As in R, missing values need `na_rm`.

    >>> quantile([10, 20, 40, 80], [0.25, 0.9]).to_dict()
    {'25%': 17.5, '90%': 68.0}
    """
    values = measurements(x, "x")
    if not flag(na_rm, "na_rm") and values.gaps:
        row = min(values.gaps) + 1
        raise RegressError(f"x is missing in row {row}: pass na_rm=True to leave such rows out")
    shares = measurements([probs] if is_scalar(probs) else probs, "probs")
    exact = [Fraction(0) if i in shares.gaps else shares.column[i] for i in range(len(shares))]
    for p in exact:
        if not 0 <= p <= 1:
            raise RegressError(f"probs must be between 0 and 1, not {to_float(p)}")
    found = _nearest_quantiles(usable(values, na_rm), exact)
    floats = [shares.gaps.get(i, q) for i, q in enumerate(found)]
    return Vector.of_floats(floats, percentages(shares.floats))


def _nearest_quantiles(x: Vector | None, probs: Sequence[Fraction]) -> list[float]:
    if x is None:
        return [math.nan] * len(probs)
    ordered = in_order(x)
    return [to_float(sorted_quantile(ordered, p)) for p in probs]
