"""Tukey's studentised range: how far apart the largest and smallest of k means fall by chance.

    Q = R / S

R is the range of k standard normals: the largest less the smallest. S is an independent estimate of
their standard deviation, on ν degrees of freedom, so that S² is χ²/ν. You will find a tail of Q in
two steps. Each supposes that some random number is known, and then averages over that number:

1. Given the smallest normal, the chance that the rest lie near it is easy. That gives a tail of R.
2. Given S, Q > q is the same as R > qS. That gives a tail of Q.

An average over a density is an integral, which `area` works out. φ is the normal density, and Φ the
area to its left. The examples have k = 2, where R is √2 times the size of one normal.
"""

from math import ceil

from regress.mathematics.design import polynomial
from regress.mathematics.incomplete_gamma import log_gamma_factor, log_incomplete_gamma
from regress.mathematics.normal_table import normal_table
from regress.mathematics.quadrature import area, longest_step
from regress.numbers.elementary import Real, exp, ln, log1p, pi_like, remembered, sqrt, tolerance

_log_gamma_factor = remembered(log_gamma_factor)


def range_below(w: Real, k: Real) -> Real:
    """P(R ≤ w). Any of the k may be the smallest, at z. The other k − 1 must lie from z to z + w.

        P(R ≤ w) = k ∫ φ(z) (Φ(z + w) − Φ(z))ᵏ⁻¹ dz

    Each z is a mark of the table. Then z + w is a whole number of marks on, and s half steps more.

    >>> round(range_below(w=1.96 * sqrt(2), k=2), 4)  # a normal is within ±1.96
    0.95
    """
    h, others = step_in_z(k), int(k) - 1
    table, marks = normal_table(h), round(w / h)
    s = 2 * (w / h - marks)

    def height(j: int) -> Real:
        here, there = table[j], table[j + marks]
        between = here.tail - there.tail + s * polynomial(there.series, s)
        return here.density * between**others

    return k * area(height, -w / 2, h)


def range_above(w: Real, k: Real) -> Real:
    """P(R > w). Taking P(R ≤ w) from 1 would lose the digits of a small p value.

    Each of the others is above z with the chance A, and then above z + w too with the chance B / A.
    All must pass the first, and at least one the second:

        P(R > w) = k ∫ φ(z) Aᵏ⁻¹ (1 − (1 − B/A)ᵏ⁻¹) dz,     A = 1 − Φ(z),     B = 1 − Φ(z + w)

    >>> round(range_above(w=1.96 * sqrt(2), k=2), 4)
    0.05
    """
    h, others = step_in_z(k), int(k) - 1
    table, marks = normal_table(h), round(w / h)
    s = 2 * (w / h - marks)

    def height(j: int) -> Real:
        here, there = table[j], table[j + marks]
        A, B = here.tail, there.tail - s * polynomial(there.series, s)
        return here.density * A**others * at_least_one(B / A, others)

    return k * area(height, -w / 2, h)


def at_least_one(p: Real, n: int) -> Real:
    """1 − (1 − p)ⁿ, the chance of a success in n trials, with all its digits even for a tiny p.

    It comes in the first half of the trials, or else in the second, or else in the odd one out.

    >>> at_least_one(0.5, 3), at_least_one(1e-30, 2)
    (0.875, 2e-30)
    """
    if n == 1:
        return p
    half = at_least_one(p, n // 2)
    both = half + (1 - half) * half
    return both + (1 - both) * p if n % 2 else both


@remembered
def typical_range(k: Real) -> Real:
    """A range near the middle of R's distribution. The 6 makes it the median for k = 1000.

    >>> round(typical_range(2), 1)  # exceeded one time in seven
    2.0
    """
    return sqrt(6 * ln(k))


def log_range_tail(w: Real, k: Real, upper: bool) -> Real:
    """ln P(R > w) if `upper`, or else ln P(R ≤ w). Find the outer tail, and the other as the rest.

    The two ends need no integral. In a tiny range, all the normals have nearly the same density. In
    a huge one, just one pair is so far apart, and half the square of its gap is χ² on 1 df:

        P(R ≤ w) ≈ √k (w φ(0))ᵏ⁻¹               with a relative error below k w²
        P(R > w) ≈ ½ k (k − 1) P(χ² > w²/2)     with a relative error below k exp(−w²/12)

    >>> round(exp(log_range_tail(w=1.96 * sqrt(2), k=2, upper=False)), 4)
    0.95
    """
    tiny, huge = ends_of_range(k, upper)
    is_wide = w > typical_range(k)
    if w < tiny:
        log_p = ln(k) / 2 + (k - 1) * ln(w / sqrt(2 * pi_like(w)))
    elif w > huge:
        log_p = ln(k * (k - 1) / 2) + log_incomplete_gamma(k / k / 2, w * w / 4, upper=True)
    else:
        p = range_above(w, k) if is_wide else range_below(w, k)
        return ln(p if is_wide == upper else 1 - p)
    return log_p if is_wide == upper else log1p(-exp(log_p))


@remembered
def ends_of_range(k: Real, upper: bool) -> tuple[Real, Real]:
    """The w below which and above which those two errors are within the tolerance.

    Beside an upper tail, which is then nearly 1, the first is only k w² times √k (w φ(0))ᵏ⁻¹.

    >>> [round(w, 3) for w in ends_of_range(k=6, upper=True)]
    [0.008, 21.308]
    """
    log_room = ln(tolerance(k) / k)
    if upper:
        log_tiny = (log_room - ln(k) / 2 + (k - 1) * ln(2 * pi_like(k)) / 2) / (k + 1)
    else:
        log_tiny = log_room / 2
    return exp(log_tiny), sqrt(-12 * log_room)


def log_tukey_tail(q: Real, k: Real, df: Real, upper: bool) -> Real:
    """ln P(Q > q) if `upper`, or else ln P(Q ≤ q), for q > 0 and a finite ν = df.

    Average P(R > qs) over the values s of S, in steps of u = ln(qs). Then the curve is one smooth
    hump, and every q asks about R at the same points. From the density of χ², that of u is

        c exp(ν (ln s² − s² + 1) / 2),     c = 2 aᵃ e⁻ᵃ / Γ(a),     a = ν/2

    >>> round(exp(log_tukey_tail(1.5, k=2, df=2, upper=False)), 9)  # here it is q / √(q² + 4)
    0.6
    """
    h, a, log_q = step_in_u(k, df), df / 2, ln(q)

    def log_height(j: int) -> Real:
        u, w, log_tail = range_at_step(j, h, k, upper)
        s = w / q
        return log_tail + df * (u - log_q) + a * (1 - s * s)

    # The density peaks at s = 1. An upper tail, like exp(−w²/4), moves that to 1 / √(1 + q²/2ν).
    centre = log_q - log1p(q * q / (2 * df)) / 2 if upper else log_q
    peak = log_height(round(centre / h))  # dividing by this height keeps a far tail from vanishing
    hump = area(lambda j: exp(log_height(j) - peak), centre, h)
    return peak + ln(2 * hump) + _log_gamma_factor(a, a)


@remembered
def range_at_step(j: int, h: Real, k: Real, upper: bool) -> tuple[Real, Real, Real]:
    """u = jh, w = eᵘ, and the logarithm of R's tail there.

    >>> [round(x, 4) for x in range_at_step(0, h=0.1, k=2, upper=True)]  # ln 0.4795
    [0.0, 1.0, -0.735]
    """
    w = exp(j * h)
    return j * h, w, log_range_tail(w, k, upper)


# The rest shows that the steps are short enough. It takes complex numbers, so you may stop here.


@remembered
def step_in_z(k: Real) -> Real:
    """The step for a tail of R.

    Moving z by iθ moves all k normals, and multiplies the size of each density by exp(θ²/2). So
    ln G = kθ²/2. The step is longest when that is about L = −ln(tolerance).

    >>> round(step_in_z(6), 2)
    0.3
    """
    k += -int(k) % 2 ** max(0, int(k).bit_length() - 3)  # round up, so that near k share a table
    L = -ln(tolerance(k))
    return longest_step(sqrt(2 * L / k), log_growth=L)


@remembered
def step_in_u(k: Real, df: Real) -> Real:
    """The step for a tail of Q. It divides 1, so that near df share their points.

    Q depends only on the direction of n = ν + k − 1 normals. Moving u by iθ multiplies them all by
    exp(iθ), and the real part of their squares by cos 2θ. So

        G = (cos 2θ)^(−n/2) ≤ (1 − 2θ²)^(−n/2),     which is (1 + 2L/n)^(n/2) if θ² = L / (n + 2L)

    >>> 1 / step_in_u(6, df=54)
    19.0
    """
    n, L = df + k - 1, -ln(tolerance(k))
    h = longest_step(sqrt(L / (n + 2 * L)), log_growth=n / 2 * log1p(2 * L / n))
    return k / k / ceil(1 / h)
