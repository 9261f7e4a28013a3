"""Dot products of integers are exact, by whichever way this Python finds them."""

import random

import pytest

from regress.numbers import products
from regress.numbers.products import Stretch


@pytest.mark.parametrize("n", [1, 63, 64, 2048])
@pytest.mark.parametrize("bits", [1, 10, 17, 18, 19, 20, 21, 22, 24, 30, 64, 2000])
@pytest.mark.parametrize("by_lengths", [False, True])
def test_on_both_sides_of_the_limit_of_floats(monkeypatch, by_lengths, bits, n):
    monkeypatch.setattr(products, "BY_LENGTHS", by_lengths)
    draw = random.Random(bits)
    for _ in range(10):
        x = [draw.randint(-(2**bits), 2**bits) for _ in range(n)]
        for z in (x, [-a for a in x], [draw.randint(0, 2**bits) for _ in x], [1] * n):
            assert Stretch(x) * Stretch(z) == sum(a * b for a, b in zip(x, z))


def test_floats_are_not_rounded_to_integers(monkeypatch):
    monkeypatch.setattr(products, "BY_LENGTHS", True)
    assert ([2**-10] * 100) * Stretch([1] * 100) * Stretch([3] * 100) == 300 / 1024
