"""Random numbers: after the same seed, the same draws as R's default generator gives.

A draw is a float by nature, so this is the one corner of the library that computes in floats.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any, overload

from regress.algebra.arrays import elements
from regress.algebra.pairing import check_paired
from regress.algebra.vector import Vector, as_vector, is_scalar
from regress.data.categorical import Factor
from regress.distributions.inversion import normal_deviates
from regress.distributions.sampling import even_positions, weighted_positions
from regress.distributions.twister import fine_uniforms, restart, uniforms
from regress.errors import RegressError, warn
from regress.numbers.exact import Number, to_float, to_number
from regress.printing.progress import working

Parameter = Number | Iterable[Number | None]
Weights = Iterable[Number] | None

MAX_SEED = 2**31 - 1
"""R's largest integer."""
AT_RANDOM = "drawing at random"
MAX_DRAWS = 20_000_000
"""The most draws in one call. That many normal ones take 3 GB while they are made."""
MAX_POPULATION = 4_500_000_000_000_000
"""The largest n for sample(n), as in R. Every whole number up to it is a float."""


def set_seed(seed: int | None) -> None:
    """Make the draws that follow repeatable, as R's `set.seed` does. None takes a fresh seed.

    >>> set_seed(1)
    >>> runif(2).to_list()
    [0.2655086631421, 0.37212389963679016]
    """
    restart(None if seed is None else whole(seed, "seed", -MAX_SEED, MAX_SEED))


def runif(n: int, min: Parameter = 0.0, max: Parameter = 1.0) -> Vector:
    """n draws from the uniform distribution. Each limit is one number, or one for each draw.

        x = min + (max − min) u,   u uniform between 0 and 1

    >>> set_seed(1)
    >>> round(runif(1, 5, 100)[0], 2)
    30.22
    """
    n = whole(n, "n", 0, MAX_DRAWS)
    check_paired({"min": min, "max": max})
    lows, highs = per_draw(min, n, "min"), per_draw(max, n, "max")
    widths = [high - low for low, high in zip(lows, highs)]
    with working(AT_RANDOM, n):
        return _stretched(uniforms, lows, widths, "max - min")


def rnorm(n: int, mean: Parameter = 0.0, sd: Parameter = 1.0) -> Vector:
    """n draws from the normal distribution. `mean` and `sd` are one number, or one for each draw.

        x = mean + sd Φ⁻¹(u),   u uniform between 0 and 1

    >>> set_seed(123)
    >>> [round(x, 4) for x in rnorm(3, mean=[1, 2, 3])]
    [0.4395, 1.7698, 4.5587]
    """
    n = whole(n, "n", 0, MAX_DRAWS)
    check_paired({"mean": mean, "sd": sd})
    with working(AT_RANDOM, n):
        return _stretched(_normals, per_draw(mean, n, "mean"), per_draw(sd, n, "sd"), "sd")


def _normals(n: int) -> list[float]:
    return normal_deviates(fine_uniforms(n))


def _stretched(
    draw: Callable[[int], list[float]], shifts: Sequence[float], scales: Sequence[float], what: str
) -> Vector:
    """shift + scale × draw. As in R, no draw is spent where the result does not depend on it."""
    if min(scales, default=1.0) > 0 and math.isfinite(sum(shifts) + sum(scales)):
        return Vector.of_floats([a + b * z for a, b, z in zip(shifts, scales, draw(len(scales)))])
    for i, b in enumerate(scales, start=1):
        if b < 0 or b == math.inf:
            raise RegressError(f"{what} must be finite and not negative, but is {b} for draw {i}")
    values = [a + b * draw(1)[0] if b > 0 and a == a else a + b for a, b in zip(shifts, scales)]
    if any(map(math.isnan, values)):
        warn("some draws are missing, because their parameters are")
    return Vector.of_floats(values)


@overload
def sample(
    x: Factor, size: int | None = None, replace: bool = False, prob: Weights = None
) -> Factor: ...
@overload
def sample(
    x: Parameter, size: int | None = None, replace: bool = False, prob: Weights = None
) -> Vector: ...
@overload
def sample(
    x: Iterable[Any], size: int | None = None, replace: bool = False, prob: Weights = None
) -> list[Any]: ...
def sample(
    x: Any, size: int | None = None, replace: bool = False, prob: Weights = None
) -> Vector | Factor | list[Any]:
    """`size` elements of x chosen at random: by default all of them, shuffled.

    A whole number x stands for 1, 2, …, x. A sequence always stands for its elements, even if it
    has only one. With `replace`, an element may be chosen again. `prob` gives each a weight.
    Numbers come back as a Vector, a factor as a Factor, and anything else as a list.

    Draws from 1, 2, …, x choose rows as in R: `d[train]` counts from 1, and `d[-train]` the rest.

    >>> set_seed(1)
    >>> sample(5).to_list()
    [1.0, 4.0, 3.0, 5.0, 2.0]
    >>> set_seed(4)
    >>> sample(["heads", "tails"], 3, replace=True)
    ['tails', 'heads', 'heads']
    """
    population = _population(x)
    n = len(population)
    size = whole(n if size is None else size, "size", 0, MAX_DRAWS)
    if replace not in (True, False):
        raise RegressError(f"replace must be True or False, not {replace!r:.80}")
    check_paired({"x": x, "prob": prob})
    chances = None if prob is None else _chances(prob, n)
    available = n if chances is None else n - chances.count(0.0)
    if size > available and not (replace and available):
        raise RegressError(
            f"cannot choose {size:,} of {available:,} elements"
            + ("" if chances is None else " with a positive prob")
            + (" without replace=True" if available else "")
        )
    with working(AT_RANDOM, size if chances is None else size * n):
        if chances is None:
            rows = even_positions(n, size, replace)
        else:
            rows = weighted_positions(chances, size, replace)
    if isinstance(population, range):
        return Vector([population[i] for i in rows])._but(ordinal=is_scalar(x))
    return [population[i] for i in rows] if isinstance(population, list) else population.take(rows)


def _population(x: Any) -> range | Vector | Factor | list[Any]:
    """What `sample` chooses from: a range, a Vector, a Factor, or a list of other things."""
    if isinstance(x, str | bytes | Set | Mapping) or hasattr(x, "columns") or hasattr(x, "find"):
        raise RegressError(f"x must be a whole number or a sequence, not a {type(x).__name__}")
    if is_scalar(x):
        return range(1, whole(x, "x", 1, MAX_POPULATION) + 1)
    if isinstance(x, range) and x[MAX_POPULATION:]:
        raise RegressError(f"x has more than the limit of {MAX_POPULATION:,} elements")
    if isinstance(x, range | Vector | Factor):
        return x
    given = elements(x)
    try:
        return Vector(given)
    except RegressError:
        return given


def _chances(prob: Iterable[Number], n: int) -> list[float]:
    """Weights, scaled to add up to 1."""
    weights = _floats(prob, "prob")
    if len(weights) != n:
        raise RegressError(f"prob has {len(weights):,} weights for {n:,} elements")
    total = 0.0
    for i, weight in enumerate(weights, start=1):
        if not weight >= 0:
            raise RegressError(f"prob must not be negative or missing, but row {i} is {weight}")
        total += weight  # one at a time, as `sum` rounds differently from Python 3.12 on
    if not 0 < total < math.inf:
        raise RegressError(f"prob must have a positive, finite sum, not {total}")
    return [weight / total for weight in weights]


def whole(value: object, what: str, low: int, high: int) -> int:
    number = value if type(value) is int else to_number(value, what)
    if (isinstance(number, float) and not math.isfinite(number)) or number != int(number):
        raise RegressError(f"{what} must be a whole number, not {value!r:.80}")
    if not low <= int(number) <= high:
        raise RegressError(f"{what} must be from {low:,} to {high:,}, not {to_float(number):.16g}")
    return int(number)


def per_draw(value: Parameter, n: int, what: str) -> Sequence[float]:
    """A parameter's value for each of n draws."""
    if type(value) in (int, float) and -1e308 < value < 1e308:  # type: ignore[operator]
        return [float(value)] * n  # type: ignore[arg-type]
    values = _floats(value, what)
    if len(values) not in (1, n):
        raise RegressError(f"{what} has {len(values):,} values for {n:,} draws")
    return values if len(values) == n else list(values) * n


def _floats(value: Any, what: str) -> Sequence[float]:
    """A number or a sequence as floats, none of them infinite."""
    vector = as_vector([to_number(value, what)] if is_scalar(value) else value, what)
    for row, gap in vector.gaps.items():
        if math.isinf(gap):
            raise RegressError(f"{what} must be finite, but row {row + 1} is {gap}")
    return vector.floats
