"""A curve gives just what its written-out integers give, and a fit does without writing them."""

import random
from operator import mul

import pytest

import regress as rg
from regress.algebra.blocks import BlockMatrix, Masked
from regress.algebra.curves import STRETCH, Curve, CurveColumn
from regress.numbers.column import Column


def matrices(n, levels):
    """Curves in two x, alone and in interactions, among plain columns; and the same, all plain."""
    draw = random.Random(n)
    x, t, z = ([draw.randint(-99, 99) for _ in range(n)] for _ in range(3))
    cells = [draw.randrange(levels) for _ in range(n)]
    pairs = [(Column(z), z)]
    for source, degree in [(x, 1), (t, 2), (x, 4), (list(x), 2), (t, 1)]:
        c = [draw.randint(-(10**30), 10**30) for _ in range(degree + 1)]
        plain = [sum(c_j * v**j for j, c_j in enumerate(c)) for v in source]
        pairs.append((CurveColumn(Curve(c, source, [1] * n)), plain))
    pairs += [(pairs[j][0] * pairs[k][0], list(map(mul, pairs[j][1], pairs[k][1])))
              for j, k in [(0, 1), (3, 0), (2, 3)]]  # fmt: skip
    for columns in ([curve for curve, _ in pairs], [Column(plain) for _, plain in pairs]):
        masked = [Masked(columns[j], cells, cell) for j in (1, 3) for cell in range(levels)]
        yield BlockMatrix([*map(Masked, columns), *masked], n)


@pytest.mark.parametrize(("n", "levels"), [(5, 2), (STRETCH + 9, 2), (60, 10), (420, 10)])
def test_curves_have_the_sums_of_their_integers(n, levels):
    X, plain = matrices(n, levels)
    w = Column([i % 4 for i in range(n)])
    assert X.cross_products().sums == plain.cross_products().sums
    assert X.cross_products(w).sums == plain.cross_products(w).sums
    b = {j: j % 3 - 1 for j in range(len(X.columns))}
    assert X.combination(b) == plain.combination(b)
    assert X.take([3, 0, 3]).combination(b) == plain.take([3, 0, 3]).combination(b)
    assert all(a.values.bits() >= b.values.bits() for a, b in zip(X.columns, plain.columns))


def test_floats_meet_the_written_integers_and_not_the_powers():
    x = [10**12, 10**12 + 1]
    X = BlockMatrix([Masked(CurveColumn(Curve([10**24, -2 * 10**12, 1], x, [1, 1])))], 2)
    assert X.cross_products(Column([0.1, 0.3])).sums == [[0.3]]
    assert X.combination({0: 0.1}) == [0.0, 0.1]


def test_a_fit_writes_out_no_column_of_poly():
    draw = random.Random(1)
    data = {name: [None, *(draw.gauss(0, 1) for _ in range(99))] for name in "xyz"}
    model = rg.lm("y ~ poly(x, 6) * z", data)
    str(rg.summary(model))
    curves = [c.values.integers for c in model.matrix.columns if type(c.values) is CurveColumn]
    assert len(curves) == 12 and not any("written" in vars(curve) for curve in curves)


def test_short_columns_of_poly_are_no_curves():
    """Among several, each would be written out and then multiplied by the others' powers too."""
    model = rg.lm("mpg ~ poly(hp, 2) * poly(wt, 2)", rg.dataset("mtcars"))
    assert not any(type(c.values) is CurveColumn for c in model.matrix.columns)
