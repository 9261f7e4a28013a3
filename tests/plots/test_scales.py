"""Ticks are round, and their labels tell the truth."""

from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, strategies as st

from regress.plots.scales import Axis, Scale, round_ticks

FLOATS = st.floats(allow_nan=False, allow_infinity=False)


def exact(text):
    return Fraction(text.replace("−", "-").replace(" ", ""))


@pytest.mark.parametrize(
    ("low", "high", "labels", "shift"),
    [
        (0, 10, "0 2 4 6 8 10", ""),
        (0.1, 0.3, "0.10 0.15 0.20 0.25 0.30", ""),
        (0, 0, "−1.0 −0.5 0.0 0.5 1.0", ""),
        (1e-150, 3e-150, "1e-150 2e-150 3e-150", ""),
        (-1e300, 1e300, "−1e+300 0 1e+300", ""),
        (1700000000, 1700000200, "1700000000 1700000100 1700000200", ""),
        (1700000000000, 1700000000004, "0 1 2 3 4", " − 1.7e+12"),
    ],
)
def test_ticks_by_hand(low, high, labels, shift):
    ticks = round_ticks(Axis("x", low, high), 320, across=True)
    assert (" ".join(ticks.labels.values()), ticks.shift) == (labels, shift)


@given(FLOATS, FLOATS | st.integers(0, 9), st.booleans())
def test_any_range_gets_even_round_ticks_with_true_labels(a, b, across):
    low, high = sorted([a, a * (1 - b * 2**-52) if isinstance(b, int) else b])
    axis = Axis("x", low, high)
    ticks = round_ticks(axis, 300, across)
    [step] = {right - left for left, right in pairwise(ticks.labels)}
    assert f"{step.numerator}{step.denominator}".replace("0", "") in ("11", "21", "51", "12", "15")
    for value, text in ticks.labels.items():
        assert exact(text) == value + exact(ticks.shift or "0")
    scale = Scale(axis, ticks, 0, 300)
    for value, pixel in zip([low, high], scale([low, high])):
        share = (Fraction(value) - ticks.low) / (ticks.high - ticks.low)
        assert 0 < pixel < 300 and pixel == pytest.approx(float(300 * share), rel=1e-9, abs=0)
