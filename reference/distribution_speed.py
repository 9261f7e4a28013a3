"""The speed of the distributions at everyday arguments, beside mpmath at its default precision.

    python -m reference.distribution_speed

The calls repeat, as in a simulation, so the library has the tails near them as polynomials. The
rows for a new df have nothing to reuse. `measure()` returns the figures, for other reports to use.
"""

import platform
import time
from functools import partial, wraps
from itertools import count, product
from typing import NamedTuple

import mpmath

import regress as rg
from regress.distributions.tails import t_test_p
from regress.numbers.elementwise import nearest

ROUNDS = 15
DEGREES = (3, 5, 10, 17, 30, 48, 97, 146, 500)
PAIRS = tuple(product((1, 2, 3, 6), (10, 27, 48, 146)))
T_VALUES = (0.31, 0.87, 1.42, 2.05, 2.76, 3.9, 6.3, 12.4)
F_VALUES = (0.31, 0.87, 1.42, 2.6, 4.1, 9.3, 38.5)
PROBABILITIES = (0.005, 0.025, 0.1, 0.3, 0.8, 0.9, 0.95, 0.975, 0.99)


class Timing(NamedTuple):
    """Mean microseconds for a call of `name`, and for a call of what it is compared with."""

    name: str
    time: float
    other: str
    other_time: float


def mpmath_p_value(t, df):
    return mpmath.betainc(df / 2, 0.5, 0, df / (df + mpmath.mpf(t) ** 2), regularized=True)


def mpmath_pt(t, df):
    return 1 - mpmath_p_value(t, df) / 2


def mpmath_pf(f, df1, df2, lower_tail):
    u, v = df1 * mpmath.mpf(f), df2
    a, b, part = (df1 / 2, df2 / 2, u) if lower_tail else (df2 / 2, df1 / 2, v)
    return mpmath.betainc(a, b, 0, part / (u + v), regularized=True)


def p_value(t, df):
    """As a summary computes it."""
    return nearest(lambda t: t_test_p(t, df), t)


def with_new_df(function, start=5):
    """The same function of t or p, at a df that it has not met."""
    degrees = count(start)
    return wraps(function)(lambda x: function(x, next(degrees)))


def microseconds(function, calls):
    start = time.process_time()
    for arguments in calls:
        function(*arguments)
    return (time.process_time() - start) / len(calls) * 1e6


def compare(name, first, first_calls, second, second_calls):
    """The best of several rounds of each, taken in turn."""
    rounds = [
        (microseconds(first, first_calls), microseconds(second, second_calls))
        for _ in range(ROUNDS)
    ]
    times = [min(column) for column in zip(*rounds)]
    return Timing(name, times[0], second.__name__.partition("_")[0], times[1])


def measure():
    """The tails beside mpmath, then each quantile beside its p function at the same places."""
    t_calls = list(product(T_VALUES, DEGREES))
    f_calls = [(f, *pair) for f, pair in product(F_VALUES, PAIRS)]
    lower, upper = ([(*call, tail) for call in f_calls] for tail in (True, False))
    timings = [
        compare("pt", rg.pt, t_calls, mpmath_pt, t_calls),
        compare("pf, lower tail", rg.pf, f_calls, mpmath_pf, lower),
        compare("pf, upper tail", partial(rg.pf, lower_tail=False), f_calls, mpmath_pf, upper),
        compare("p value of t", p_value, t_calls, mpmath_p_value, t_calls),
    ]
    ts, levels = [(t,) for t in T_VALUES], [(p,) for p in PROBABILITIES]
    new_pt = with_new_df(rg.pt)
    timings.append(compare("pt, a new df", new_pt, ts, with_new_df(mpmath_pt), ts))
    timings.append(compare("qt, a new df", with_new_df(rg.qt, start=600), levels, new_pt, ts))
    singles = [(df,) for df in DEGREES]
    laws = [(rg.qt, rg.pt, singles), (rg.qf, rg.pf, PAIRS), (rg.qchisq, rg.pchisq, singles)]
    for q, p, parameters in [*laws, (rg.qnorm, rg.pnorm, [()] * 8)]:
        calls = [(level, *rest) for level, rest in product(PROBABILITIES, parameters)]
        places = [(q(*call), *call[1:]) for call in calls]
        timings.append(compare(q.__name__, q, calls, p, places))
    return timings


def main():
    print(f"Python {platform.python_version()}, mpmath {mpmath.__version__}; µs of CPU per call")
    for name, ours, other, theirs in measure():
        ratio = f"{theirs / ours:.1f}× as fast" if ours < theirs else f"{ours / theirs:.1f} calls"
        print(f"{name:15}{ours:7.1f}   {other:7}{theirs:7.1f}   {ratio}")


if __name__ == "__main__":
    main()
