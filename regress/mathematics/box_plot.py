"""Tukey's box plot: a box over the middle half of the data, and whiskers over all but the far out.

You will learn how hinges differ from quartiles, and when a value is drawn on its own.
"""

from bisect import bisect_left, bisect_right

from regress.numbers.elementary import Real


def median(x: list[Real]) -> Real:
    """The median of sorted numbers: the middle one, or the mean of the middle two.

    >>> median([1, 2, 4, 8])
    3.0
    """
    n = len(x)
    return (x[(n - 1) // 2] + x[n // 2]) / 2


def hinges(x: list[Real]) -> tuple[Real, Real]:
    """The ends of the box: the medians of the lower and the upper half of the sorted x.

    If there is a middle value, it belongs to both halves, and the hinges are the quartiles.
    Otherwise they lie a little further out.

    >>> hinges([1, 2, 4, 8]), hinges([1, 2, 4, 8, 16])
    ((1.5, 6.0), (2.0, 8.0))
    """
    half = (len(x) + 1) // 2
    return median(x[:half]), median(x[-half:])


def whiskers(x: list[Real], lower: Real, upper: Real) -> tuple[Real, Real]:
    """The least and the greatest x that are within one and a half boxes of the hinges.

        lower − 1.5 (upper − lower)  ≤  x  ≤  upper + 1.5 (upper − lower)

    Of many values from a normal distribution, about 7 in 1,000 lie beyond these fences.

    >>> whiskers([1, 2, 4, 8, 18], lower=2, upper=8)  # the fences are at −7 and 17
    (1, 8)
    """
    margin = 3 * (upper - lower) / 2
    low_fence, high_fence = lower - margin, upper + margin
    first = bisect_left(x, low_fence)  # x is sorted, so halving finds where a fence would go
    last = bisect_right(x, high_fence) - 1
    return x[first], x[last]
