"""Lowess: a smooth curve through a scatter, made of many small regressions.

To find the curve at one x, fit a straight line to the nearest two thirds of the points, with more
weight on the nearer. Then do it all again, three times, with less weight on the points that lay
far from the last curve, so that outliers cannot bend it.

W. S. Cleveland (1979), Robust locally weighted regression and smoothing scatterplots, JASA 74.
The curve is only drawn, never reported, so this works in floats.
"""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from operator import mul

Floats = Sequence[float]

SPAN = 2 / 3
ROBUST_ROUNDS = 3
STRIDE = 0.01
"""Lines are fitted about this share of the range apart, and the curve runs straight between."""
NEGLIGIBLE = 0.001
"""A distance this small, as a share, counts as none."""
NO_SPREAD = 1e-7
"""When the median residual is this small beside the mean one, reweighting would amplify noise."""
BUNCHES = 250
"""In large data, neighbours act together, in bunches of at most 1/250 of the rows and the range."""
MOST_SINGLY = 1000
"""Up to this many points, each acts alone."""


def tricube(u: float) -> float:
    """The weight of a neighbour at the share u of the way to the edge: (1 − u³)³.

    >>> tricube(0), tricube(0.5), tricube(1)
    (1.0, 0.669921875, 0.0)
    """
    v = 1 - u * u * u
    return 1.0 if u <= NEGLIGIBLE else v * v * v if u <= 1 - NEGLIGIBLE else 0.0


def bisquare(u: float) -> float:
    """The weight of a point whose residual is u times six median residuals: (1 − u²)².

    >>> bisquare(0), bisquare(0.5), bisquare(2)
    (1.0, 0.5625, 0.0)
    """
    v = 1 - u * u
    return 1.0 if u <= NEGLIGIBLE else v * v if u <= 1 - NEGLIGIBLE else 0.0


def local_line(at: float, x: Floats, y: Floats, w: Floats, least_sd: float) -> float:
    """The height at `at` of the weighted least squares line. It is flat if x hardly varies.

    >>> local_line(3, x=[0, 1, 2], y=[1, 3, 99], w=[1, 1, 0], least_sd=0)
    7.0
    """
    total = math.fsum(w)
    x_bar, y_bar = _dot(w, x) / total, _dot(w, y) / total
    dx = [x_i - x_bar for x_i in x]
    w_dx = list(map(mul, w, dx))
    sxx = _dot(w_dx, dx)
    slope = _dot(w_dx, y) / sxx if math.sqrt(sxx / total) > least_sd else 0
    return y_bar + slope * (at - x_bar)


def lowess(x: Floats, y: Floats) -> tuple[list[float], list[float]]:
    """The corners of the curve that R's lowess(x, y) draws, for one or more finite points."""
    order = sorted(range(len(x)), key=x.__getitem__)
    (u, _), (v, exponent) = _reduced([x[i] for i in order]), _reduced([y[i] for i in order])
    u = [u_i - u[0] for u_i in u]
    corners, bunches = _corners(u), _bunches(u)
    radii = [_radius(u, u[i]) for i in corners]
    heights = _heights(u, v, [1.0] * len(u), corners, radii, bunches)
    for _ in range(ROBUST_ROUNDS):
        smooth = interpolated(u, [u[i] for i in corners], heights)
        sizes = [abs(a - b) for a, b in zip(v, smooth)]
        ordered = sorted(sizes)
        cutoff = 3 * (ordered[len(u) // 2] + ordered[(len(u) - 1) // 2])
        if cutoff <= NO_SPREAD * math.fsum(sizes) / len(u):
            break
        heights = _heights(u, v, [bisquare(e / cutoff) for e in sizes], corners, radii, bunches)
    # In two steps, because a curve may overshoot the largest float, and ldexp would then raise.
    return [x[order[i]] for i in corners], [math.ldexp(h, exponent - 8) * 256 for h in heights]


def interpolated(x: Floats, knots: Floats, heights: Floats) -> list[float]:
    """The heights, at increasing x within the knots, of the straight lines that join them.

    >>> interpolated([0, 1, 4], knots=[0, 4], heights=[10, 30])
    [10, 15.0, 30.0]
    """
    result = [heights[0]] * bisect_right(x, knots[0])
    for (x0, y0), (x1, y1) in pairwise(zip(knots, heights)):
        between = x[len(result) : bisect_right(x, x1)]
        result += [y0 + (y1 - y0) * ((x_i - x0) / (x1 - x0)) for x_i in between]
    return result


def _heights(
    x: Floats, y: Floats, trust: Floats, corners: Sequence[int], radii: Floats, bunches: list[slice]
) -> list[float]:
    """One round: the local line at each corner, given how far each point is trusted."""
    centres = [_centre(x[b], y[b], trust[b]) for b in bunches]
    xs, ys, masses = zip(*centres)
    heights = []
    for i, radius in zip(corners, radii):
        near = slice(bisect_left(xs, x[i] - radius), bisect_right(xs, x[i] + radius))
        w = [m * tricube(abs(x_j - x[i]) / (radius or 1)) for x_j, m in zip(xs[near], masses[near])]
        heights.append(
            local_line(x[i], xs[near], ys[near], w, NEGLIGIBLE * x[-1]) if any(w) else y[i]
        )
    return heights


def _centre(x: Floats, y: Floats, w: Floats) -> tuple[float, float, float]:
    """A bunch as one point: its centre of gravity, and its weight."""
    if len(w) == 1 or not any(w):
        return x[0], y[0], w[0]
    total = math.fsum(w)
    return max(x[0], min(x[-1], _dot(w, x) / total)), _dot(w, y) / total, total


def _radius(x: Floats, at: float) -> float:
    """The distance from `at` to the furthest of its nearest neighbours."""
    k = min(len(x), max(2, int(SPAN * len(x) + 1e-7)))
    first = bisect_left(range(len(x) - k), True, key=lambda j: at - x[j] <= x[j + k] - at)
    return max(at - x[first], x[first + k - 1] - at)


def _corners(x: Floats) -> list[int]:
    """Where lines are fitted: each time at the furthest x within a stride, or else the next."""
    corners = [0]
    while (following := bisect_right(x, x[corners[-1]])) < len(x):
        corners.append(max(following, bisect_right(x, x[corners[-1]] + STRIDE * x[-1]) - 1))
    return corners


def _bunches(x: Floats) -> list[slice]:
    size, ends = 1 if len(x) <= MOST_SINGLY else len(x) // BUNCHES, [0]
    while (start := ends[-1]) < len(x):
        ends.append(min(start + size, bisect_right(x, x[start] + x[-1] / BUNCHES)))
    return [slice(start, end) for start, end in pairwise(ends)]


def _reduced(values: Floats) -> tuple[list[float], int]:
    """The values over a power of two that brings them within ±1, where squares are safe."""
    exponent = math.frexp(max(map(abs, values)))[1]
    return [math.ldexp(value, -exponent) for value in values], exponent


def _dot(u: Floats, v: Floats) -> float:
    """Unlike `sum`, `fsum` rounds alike in every version of Python."""
    return math.fsum(map(mul, u, v))
