"""Densities, tails and quantiles as bounded numbers, with R's values at the edges.

Each function takes exact numbers, none of them missing, and runs in the `SeriesPrecision` of its
degrees of freedom. Every tail is found as one of F: see `mathematics/log_tails.py`.
"""

# The elementary functions take any number, so mypy cannot see that they give bounded ones here.
# mypy: disable-error-code="no-any-return"
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from math import inf
from typing import cast

from regress.distributions.pieces import MOST_CELLS, Law, Piece, from_piece, steepness
from regress.mathematics.densities import log_chi_squared_density, log_f_density, log_t_density
from regress.mathematics.log_tails import f_upper_quantile, log_f_upper_tail
from regress.mathematics.strips import NARROW, f_strip_series
from regress.mathematics.t_and_f import f_upper_tail
from regress.numbers.bounded import NAN, Bounded, bounded
from regress.numbers.elementary import exp, expm1, ln, log1p, remembered, sqrt
from regress.numbers.exact import Number, to_decimal, to_fraction
from regress.numbers.precision import current
from regress.numbers.series import SeriesPrecision

FARTHEST = Decimal("1e2000")
"""A quantile of F beyond this, or below its reciprocal, gives one that no float can hold."""
LOG_HALF = Decimal("-0.7")
"""About ln ½, where the smaller tail changes sides."""
LEVELS = 32
"""Quantiles share a piece if their ln p round to the same 32nd. The flattest piece covers that."""
LEAST_GUESSED, LONGEST_GUESSED, GUESSED_WITHIN = -60, 10**6, 1e-5
"""Down to this ln p and up to these df, floats can place a quantile so closely, in ln f."""

_ln2 = remembered(lambda: ln(bounded(2)))


def t_density(t: Number, df: Number) -> Bounded:
    """The logarithm of the density of t."""
    return logarithm(log_t_density, t, df)


def t_probability(t: Number, df: Number, upper: bool, log: bool) -> Bounded:
    """The tail beyond t is half the tail of F beyond t². That on the other side is the rest."""
    f = raw(t) ** 2
    if log and (t > 0) == upper:
        return _log_f_tail(f, 1, df, upper=True) - _ln2()
    beyond = _f_tail(f, 1, df, upper=True) / 2
    return beyond if (t > 0) == upper else log1p(-beyond) if log else 1 - beyond


def t_quantile(p: Number, df: Number, upper: bool, log: bool) -> Bounded:
    """Find |t| from the area between ±t, or from the two tails: whichever is the smaller."""
    middle = expm1(p + _ln2()) if log else bounded(2 * to_fraction(p) - 1)
    if 2 * abs(middle.value) < 1:
        size = sqrt(_f_quantile(ln(abs(middle)), 1, df, upper=False))
    else:
        size = sqrt(_f_quantile(smaller_tail(p, upper, log)[0] + _ln2(), 1, df, upper=True))
    return size if (middle.value < 0) == upper else -size


def f_density(f: Number, df1: Number, df2: Number) -> Bounded:
    """The logarithm of the density of F. Near 0, the density is like f^(df1/2 − 1)."""
    if df1 == df2 == inf:
        return bounded(inf if f == 1 else -inf)
    if 0 < f < inf:
        return logarithm(log_f_density, f, df1, df2)
    return bounded(-inf if f or df1 > 2 else inf if df1 < 2 else 0)


def f_probability(f: Number, df1: Number, df2: Number, upper: bool, log: bool) -> Bounded:
    """A logarithm near 0 comes from the other tail, which holds the digits that matter."""
    if not log:
        return _f_tail(f, df1, df2, upper)
    log_p = _log_f_tail(f, df1, df2, upper)
    return log1p(-_f_tail(f, df1, df2, not upper)) if log_p.value > LOG_HALF else log_p


def f_quantile(p: Number, df1: Number, df2: Number, upper: bool, log: bool) -> Bounded:
    """The f with the tail p."""
    log_p, upper = smaller_tail(p, upper, log)
    return _f_quantile(log_p, df1, df2, upper)


def chi_squared_density(x: Number, df: Number) -> Bounded:
    """The logarithm of the density of χ². At the edges, it is half that of F."""
    if 0 < x < inf and df < inf:
        return logarithm(log_chi_squared_density, x, df)
    return bounded(-inf) if df == inf else f_density(x, df, inf) - _ln2()


def chi_squared_probability(x: Number, df: Number, upper: bool, log: bool) -> Bounded:
    """χ²/ν is F(ν, ∞)."""
    return f_probability(x if x in (-inf, inf) else raw(x) / raw(df), df, inf, upper, log)


def chi_squared_quantile(p: Number, df: Number, upper: bool, log: bool) -> Bounded:
    """The χ² with the tail p."""
    f = f_quantile(p, df, inf, upper, log)
    return f * df if f.value else f


def normal_density(x: Number, mean: Number, sd: Number) -> Bounded:
    """The logarithm of the normal density."""
    z = standardised(x, mean, sd)
    if sd == inf or z in (-inf, inf):
        return bounded(inf if not sd and bounded(x) == mean else -inf)
    return t_density(z, inf) - ln(bounded(sd))


def normal_probability(x: Number, mean: Number, sd: Number, upper: bool, log: bool) -> Bounded:
    """The normal is t with infinite degrees of freedom."""
    z = standardised(x, mean, sd)
    return NAN if z != z else t_probability(z, inf, upper, log)


def normal_quantile(p: Number, mean: Number, sd: Number, upper: bool, log: bool) -> Bounded:
    """mean + sd z. The ends stay where they are, whatever the mean and the sd."""
    z = t_quantile(p, inf, upper, log)
    return z if z.value.is_infinite() else z * sd + mean if sd else bounded(mean)


def standardised(x: Number, mean: Number, sd: Number) -> Fraction | float:
    """z = (x − mean) / sd, exactly. With an sd of 0, the mean itself counts as below x."""
    if x in (-inf, inf) or mean in (-inf, inf):
        return float(raw(x) - raw(mean))
    deviation = to_fraction(x) - to_fraction(mean)
    if not sd:
        return -inf if deviation < 0 else inf
    return 0.0 if sd == inf else deviation / to_fraction(sd)


def smaller_tail(p: Number, upper: bool, log: bool) -> tuple[Bounded, bool]:
    """The same question, asked of the smaller tail: its logarithm, and whether it is the upper."""
    if log:
        log_p = bounded(p)
        return (log_p, upper) if log_p.value < LOG_HALF else (ln(-expm1(log_p)), not upper)
    p = to_fraction(p)
    return (ln(bounded(p)), upper) if 2 * p <= 1 else (ln(bounded(1 - p)), not upper)


def f_piece(f: float, reach: float, law: Law) -> Piece:
    """A tail near f: its value there, and the area under the density from there on."""
    centre, r, df1, df2 = map(raw, (f, reach, *law[:2]))
    height = exp(f_density(centre, df1, df2)) * (centre * r)
    tail, series = _fresh_tail(centre, *law), f_strip_series(centre, r, df1, df2)
    return Piece(centre, centre * r, tail, -height if law[2] else height, series)


def _f_tail(f: Number, df1: Number, df2: Number, upper: bool) -> Bounded:
    """P(F > f), or P(F ≤ f)."""
    known = from_piece(raw(f), (raw(df1), raw(df2), upper), _precision(), f_piece)
    return _fresh_tail(f, df1, df2, upper) if known is None else known


def _fresh_tail(f: Number, df1: Number, df2: Number, upper: bool) -> Bounded:
    """The same, from its formula. An everyday one is quicker without its logarithm."""
    if not (0 < f < inf and max(df1, df2) < NARROW) or (f == 1 and df1 == df2):
        return exp(_log_f_tail(f, df1, df2, upper))
    x, a, b = map(raw, (f, df1, df2))
    p = f_upper_tail(x, a, b) if upper else f_upper_tail(1 / x, b, a)
    return Bounded(p, p * _precision().error)


def _log_f_tail(f: Number, df1: Number, df2: Number, upper: bool) -> Bounded:
    """ln P(F > f), or ln P(F ≤ f). With equal df, even infinite ones, half is on each side of 1."""
    if df1 == df2 and f == 1:
        return -_ln2()
    if df1 == df2 == inf or not 0 < f < inf:
        return bounded(0 if (f < 1) == upper else -inf)
    if upper:
        return logarithm(log_f_upper_tail, f, df1, df2)
    return logarithm(log_f_upper_tail, 1 / raw(f), df2, df1)


def _f_quantile(log_p: Bounded, df1: Number, df2: Number, upper: bool) -> Bounded:
    """The f whose tail, of at most about ½, has this logarithm."""
    if not upper:
        return 1 / _f_quantile(log_p, df2, df1, upper=True)
    if log_p.value.is_infinite() or df1 == df2 == inf:
        return bounded(inf if log_p.value.is_infinite() else 1)
    degrees, now = (raw(df1), raw(df2)), _precision()
    if not now.again and log_p.value > LEAST_GUESSED:
        piece = _piece_near(round(log_p.value * LEVELS), *degrees, now)
        if piece and (f := piece.solved(exp(log_p))) is not None:
            return f
    if log_f_upper_tail(FARTHEST, *degrees) > log_p.value:
        return bounded(inf)
    if log_f_upper_tail(1 / FARTHEST, *degrees) < log_p.value:
        return bounded(0)
    return found(partial(f_upper_quantile, log_p.value, *degrees), log_p)


@lru_cache(maxsize=MOST_CELLS)
def _piece_near(level: int, df1: Decimal, df2: Decimal, _: SeriesPrecision) -> Piece | None:
    """A piece of the upper tail where ln p is about level / LEVELS, by a search in floats."""
    if not all(1 <= df <= LONGEST_GUESSED or df == inf for df in (df1, df2)):
        return None
    f = f_upper_quantile(level / LEVELS, float(df1), float(df2), within=GUESSED_WITHIN)
    n = steepness(f, law := (df1, df2, True))
    return f_piece(f, 1 / n, law) if n else None


def found(search: Callable[..., Decimal], log_p: Bounded) -> Bounded:
    """The quantile f that a search finds, with its bound.

    The search is right to the precision's `error`. An error in the tail moves ln f by itself
    divided by the slope of ln p against ln f. The slope is small only with a tiny df, and then the
    `tolerance` is smaller by as much, so that this too stays within `error`. An error in log_p
    counts in the same way. Far out, where the slope is at least |ln p| / ln FARTHEST², it is the
    relative error that counts.
    """
    now = _precision()
    f = search(within=now.error)
    inherited = 1000 * log_p.error / -log_p.value / now.tolerance
    return Bounded(f, f * now.error * (2 + inherited))


def logarithm(formula: Callable[..., Decimal], *numbers: Number) -> Bounded:
    """The logarithm of a density or a tail. A huge one also has the roundings of its own size."""
    value, now = formula(*map(raw, numbers)), _precision()
    return Bounded(value, now.error + 100 * abs(value) * now.unit)


def raw(x: Number) -> Decimal:
    return bounded(x).value if isinstance(x, Fraction) else to_decimal(x)


def _precision() -> SeriesPrecision:
    return cast(SeriesPrecision, current())
