"""Tails and quantiles of the studentised range from mpmath, for `recorded/tukey.csv`.

    python -m reference.tukey_points          # compare the library with them all, in 5 s
    python -m reference.tukey_points record   # find them again, in some minutes

The library averages a tail of the range over S, by the trapezoid rule. This oracle takes the other
order, and Gauss–Legendre rules. It averages a tail of χ² over the density of the range:

    P(Q > q) = ∫ f(w) P(χ² < νw²/q²) dw
    f(w) = k (k − 1) / π · e^(−w²/4) ∫₀^∞ e^(−x²) (Φ(x + w/2) − Φ(x − w/2))ᵏ⁻² dx

The outer integral is over u = ln w, on panels that are halved until halving changes nothing. The
inner one is interpolated in w, and checked by the total area of f.
"""

import csv
import random
import sys
from functools import cache
from itertools import pairwise
from pathlib import Path

from mpmath import mp, mpf

import regress as rg
from reference.quadrature import rule

PATH = Path(__file__).parent / "recorded" / "tukey.csv"
DIGITS, NODES, RIGHT = 40, 20, 25
"""The digits of the arithmetic, the nodes on a panel, and the digits of the results."""
INNER = [0, 0.125, 0.25, 0.5, 0.875, 1.25, 1.75, 2.5, 3.5, 5.5, 8.5]
PIECES, FITTED = [0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 32], 36
OUTER = [-128, -64, -32, -16, -8, -4, -2, -1, 0, 1, 2, 3, 4, 5]
MEANS = {2: 25, 3: 50, 6: 95, 20: 55, 100: 25}
"""How many values of q each k gets. Each gives two tails."""
DEGREES = ["1", "2", "3.5", "8", "12.5", "30", "57", "100", "400", "inf"]
EXTRA = [("14", 2, "100"), ("8.5", 1000, "60"), ("5", 1000, "inf"), ("4", 4, "100000")]


def nodes(a, b):
    return [(a + (b - a) * s, (b - a) * weight) for s, weight in rule(NODES)]


@cache
def inner_nodes():
    panels = pairwise(map(mpf, INNER))
    return [(x, weight * mp.exp(-x * x)) for a, b in panels for x, weight in nodes(a, b)]


@cache
def chances_within(w):
    """Φ(x + w/2) − Φ(x − w/2) at the inner nodes. Every k shares them."""
    with mp.extraprec(max(0, -mp.mag(w))):
        root = mp.sqrt(2)
        return [
            (mp.erf((x + w / 2) / root) - mp.erf((x - w / 2) / root)) / 2 for x, _ in inner_nodes()
        ]


@cache
def fitted(a, b, k):
    """ln(inner integral / wᵏ⁻²) at the Chebyshev points of a ≤ w ≤ b, with their weights."""
    points = []
    for j in range(FITTED):
        angle = mp.pi * (2 * j + 1) / (2 * FITTED)
        w = a + (b - a) * (1 + mp.cos(angle)) / 2
        powers = ((d / w) ** (k - 2) for d in chances_within(w))
        value = mp.log(mp.fdot(zip((c for _, c in inner_nodes()), powers)))
        points.append((w, (-1) ** j * mp.sin(angle), value))
    return points


def inner(w, k):
    """The inner integral, which is smooth enough to interpolate. In the end it is that of e^−x²."""
    if w >= PIECES[-1]:
        return mp.sqrt(mp.pi) / 2
    points = fitted(*next(piece for piece in pairwise(PIECES) if w < piece[1]), k)
    pairs = [(weight / (w - x), value) for x, weight, value in points]
    return w ** (k - 2) * mp.exp(mp.fdot(pairs) / mp.fsum(weight for weight, _ in pairs))


@cache
def weighted_density(a, b, k):
    """Each w of a panel of u, and its share of the probability."""
    points = [(mp.exp(u), weight * k * (k - 1) / mp.pi) for u, weight in nodes(a, b)]
    return [(w, weight * w * mp.exp(-w * w / 4) * inner(w, k)) for w, weight in points]


def integral(g, k, edges):
    """∫ f(w) g(w) dw, for g between 0 and 1. Halve the panel most in doubt until none matters."""

    def unsplit(a, b):
        shares = weighted_density(a, b, k)
        mass = mp.fsum(share for _, share in shares)
        return 2 * mass * max(g(mp.exp(a)), g(mp.exp(b))), a, b, None

    @cache
    def value(a, b):
        return mp.fsum(share * g(w) for w, share in weighted_density(a, b, k))

    def split(a, b):
        middle = (a + b) / 2
        both = value(a, middle) + value(middle, b)
        return abs(both - value(a, b)), a, b, both

    panels = [unsplit(a, b) for a, b in pairwise(map(mpf, edges))]
    while True:
        total = mp.fsum(panel[3] or 0 for panel in panels)
        doubt, a, b, known = worst = max(panels)
        if doubt < total / 10**RIGHT:
            return total
        panels.remove(worst)
        middle = (a + b) / 2
        panels += [split(a, b)] if known is None else [unsplit(a, middle), unsplit(middle, b)]


def tail(q, k, df, upper):
    if df == mp.inf:
        edges = sorted([mp.log(q), *(u for u in OUTER if (u > mp.log(q)) == upper)])
        return integral(lambda _: 1, k, edges)

    def chi_squared(w):
        a, x = df / 2, df / 2 * (w / q) ** 2
        if x < a + 3 * mp.sqrt(a):
            left = mp.exp(a * mp.log(x) - x - mp.loggamma(a + 1))
            left *= mp.hyp1f1(1, a + 1, x, maxterms=10**6)
            return left if upper else 1 - left
        right = mp.gammainc(a, x, regularized=True)
        return 1 - right if upper else right

    return integral(chi_squared, k, OUTER)


def tails(q, k, df):
    """P(Q ≤ q) and P(Q > q). One that is not small gives the other."""
    upper = tail(q, k, df, upper=True)
    return (1 - upper if upper < 0.9 else tail(q, k, df, upper=False)), upper


def quantile(p, k, df, upper, start):
    def gap(u):
        return mp.log(tail(mp.exp(u), k, df, upper) / p)

    u = mp.log(start)
    return mp.exp(mp.findroot(gap, (u, u + mpf("1e-4")), tol=1e-22, verify=False))


def points():
    """Mostly everyday values of q, and the rest far out on either side."""
    chance = random.Random(1)
    for k, count in MEANS.items():
        for i in range(count):
            df = DEGREES[i % len(DEGREES)]
            farthest = 1.7 if df == "inf" else min(12, 1.5 + 200 / float(df))
            low, high = chance.choice([(0.1, 0.9)] * 3 + [(-6, 0), (0.9, farthest), (0.9, 1.5)])
            yield f"{10 ** chance.uniform(low, high):.4g}", k, df
    yield from EXTRA


def rows():
    for k in sorted({k for _, k, _ in points()}):
        assert abs(integral(lambda _: 1, k, OUTER) - 1) < mpf(10) ** (2 - RIGHT), k
    for i, (q, k, df) in enumerate(points()):
        both = tails(mpf(q), k, mpf(df))
        for upper in (False, True):
            yield "p", q, k, df, int(upper), mp.nstr(both[upper], RIGHT)
        if i % 7 == 0:
            log_p, upper = mp.nstr(mp.log(min(both)), 6), both[1] < both[0]
            found = quantile(mp.exp(mpf(log_p)), k, mpf(df), upper, start=mpf(q))
            yield "q", log_p, k, df, int(upper), mp.nstr(found, RIGHT)


@mp.workdps(DIGITS)
def record():
    with PATH.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["function", "x", "nmeans", "df", "upper", "value"])
        writer.writerows(rows())


def recorded_points():
    return list(csv.DictReader(PATH.read_text(encoding="utf-8").splitlines()))


def ours(point):
    """The library's answer. A quantile is recorded for the logarithm of its tail."""
    given = float(point["x"]), int(point["nmeans"]), float(point["df"])
    if point["function"] == "p":
        return rg.ptukey(*given, lower_tail=point["upper"] == "0")
    return rg.qtukey(*given, lower_tail=point["upper"] == "0", log_p=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["record"]:
        record()
    wrong = [point for point in recorded_points() if ours(point) != float(point["value"])]
    print(*wrong, f"{len(wrong)} of {len(recorded_points())} points differ", sep="\n")
    sys.exit(bool(wrong))
