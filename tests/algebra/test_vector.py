"""Vectors: exact arithmetic behind floats, R's rules for gaps, and choosing elements."""

import math
import operator
import pickle
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, strategies as st

from reference.record import floats, recorded
from regress import RegressError, Vector

OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "&": operator.and_,
    "|": operator.or_,
}
NUMBERS = st.floats(-1e90, 1e90) | st.integers(-(10**20), 10**20) | st.fractions(-9, 9)
V = Vector({"a": 1.5, "b": None, "c": -2})


def exact(x):
    return Fraction(repr(x)) if isinstance(x, float) else Fraction(x)


def test_a_float_means_the_number_it_prints_as():
    assert (Vector([0.1]) + 0.2).to_list() == [0.3]
    assert (Vector([1e20]) + 1 - 1e20).to_list() == [1]
    assert (3 * Vector([Fraction(1, 3), Decimal("0.1"), True])).to_list() == [1, 0.3, 3]


@given(st.lists(st.tuples(NUMBERS, NUMBERS), max_size=5), NUMBERS)
def test_a_chain_of_sums_and_products_is_rounded_once(pairs, c):
    u, v = Vector(x for x, _ in pairs), Vector(y for _, y in pairs)
    pairs = [(exact(x), exact(y)) for x, y in pairs]
    expected = [float(exact(c) - abs(x) * y + -(x**3) * 2) for x, y in pairs]
    assert (c - abs(u) * v + -(u**3) * 2).to_list() == expected
    assert u @ v == float(sum(x * y for x, y in pairs))


@given(NUMBERS, NUMBERS.filter(lambda y: abs(y) > 1e-200))
def test_a_quotient_is_the_nearest_float(x, y):
    assert (Vector([x]) / y)[0] == (x / Vector([y]))[0] == float(exact(x) / exact(y))


@pytest.mark.parametrize("symbol", OPERATORS)
def test_the_edges_are_as_in_r(symbol):
    r, rule = recorded("algebra"), OPERATORS[symbol]
    edges, table = floats(r["edges"]), floats(r["operators"][symbol])
    for k, x in enumerate(edges):
        row, column = table[k], [line[k] for line in table]
        for ours, theirs in [
            (rule(x, Vector(edges)), row),
            (rule(Vector(edges), x), column),
            (rule(Vector([x] * len(edges)), edges), row),
        ]:
            assert list(ours.floats) == pytest.approx(theirs, rel=1e-15, abs=0, nan_ok=True)


def test_a_gap_reaches_the_dot_product():
    assert math.isnan(V @ V)
    assert Vector([math.inf, 1]) @ [-2, 5] == [-2, 5] @ Vector([math.inf, 1]) == -math.inf


def test_an_element_equals_the_float_that_is_read_from_it():
    v = Vector([Fraction(1, 3), Fraction(2, 3)])
    assert (v == max(v)).to_list() == [False, True]


def test_long_integers_are_compared_exactly():
    assert (Vector([2**60, 2**60 + 1]) > 2**60).to_list() == [False, True]


def test_rounding_sends_an_exact_half_to_the_even_digit():
    assert round(Vector([0.15, 0.25, -0.35, 0.251]), 1).to_list() == [0.2, 0.2, -0.4, 0.3]
    assert round(Vector({"a": 1250, "b": math.inf}), -2).to_dict() == {"a": 1200, "b": math.inf}


def test_logical_vectors():
    assert repr(V > 0) == "    a     b     c \n TRUE    NA FALSE "
    assert (~Vector([True, False])).to_list() == [False, True]
    assert (Vector([True, False]) + True).to_list() == [2, 1]
    assert (V > 0)[[0]][0] is True


def test_names_come_from_the_first_side_that_has_them():
    other = Vector([1, 2, 3], "xyz")
    assert (V + other).names == ([1, 2, 3] - V).names == (-V).names == ("a", "b", "c")
    assert (other**V).names == (Vector([1, 2, 3]) * other).names == ("x", "y", "z")


@pytest.mark.parametrize("v", [V, V + 0], ids=["floats", "exact"])
def test_choosing_elements(v):
    assert v["c"] == v[2] == v[-1] == v[2.0] == -2
    for key in (["a", "c"], [0, 2], Vector([0, 2]), slice(None, None, 2), v < 9, ["a", -1]):
        assert v[key].to_dict() == {"a": 1.5, "c": -2}
    assert math.isnan(v[[2, 1]][1])
    assert len(v[[]]) == len(v[v > 9]) == 0


def test_repeated_squaring_stays_bounded_and_accurate():
    v = Vector([1.000001])
    for _ in range(20):
        v = v * v
    assert v.column.bits() < 25_000
    assert v[0] == pytest.approx(math.exp(2**20 * math.log1p(1e-6)), rel=1e-12)


def test_a_vector_is_immutable_and_can_be_pickled():
    source = [1, 2]
    v = Vector(source)
    source[0] = 9
    assert pickle.loads(pickle.dumps(v + 0.5)).to_list() == [1.5, 2.5]
    with pytest.raises(AttributeError):
        v.labels = None


def test_an_object_that_is_not_data_may_compare_itself():
    class Anything:
        def __eq__(self, other):
            return "asked"

    assert (Anything() == V) == operator.eq(V, Anything()) == "asked"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Vector(3), "sequence of numbers"),
        (lambda: Vector({1, 2}), "sequence of numbers"),
        (lambda: Vector([1, "2"]), "row 2 must be a number, not '2'"),
        (lambda: Vector([1j]), "row 1 must be a number"),
        (lambda: Vector([10**7000]), "limit of 6,000 digits"),
        (lambda: Vector([1, 2], ["a"]), "1 names for 2 values"),
        (lambda: Vector([1], 5), "must be a sequence"),
        (lambda: V + Vector([1]), "unequal lengths: 3 and 1"),
        (lambda: V @ [1, 2], "unequal lengths: 3 and 2"),
        (lambda: V @ 2, "sequence of numbers"),
        (lambda: V + "a", "must be a number, not 'a'"),
        (lambda: V == "a", "must be a number, not 'a'"),
        (lambda: round(V, 0.5), "digits must be an integer"),
        (lambda: bool(V), "neither true nor false"),
        (lambda: V["d"], "no element 'd'"),
        (lambda: V[3], "position 3 is outside the 3 elements"),
        (lambda: V[0.5], "neither a name nor a position"),
        (lambda: V[None], "neither a name nor a position"),
        (lambda: V[[True, 1]], "neither a name nor a position"),
        (lambda: V[[[0]]], "neither a name nor a position"),
        (lambda: V["a":"b"], "a slice needs positions"),
        (lambda: V[[True]], "1 booleans to choose among 3"),
    ],
)
def test_misuse_is_explained(call, message):
    with pytest.raises(RegressError, match=message):
        call()


def test_a_dict_loses_no_element_to_a_repeated_name():
    v = Vector([1, 2, 3, 4], ["a", "a", "a.1", "a"])
    assert v.to_dict() == {"a": 1, "a.2": 2, "a.1": 3, "a.3": 4}  # as R's make.unique names them
