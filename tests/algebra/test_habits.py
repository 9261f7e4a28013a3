"""What a Python programmer does with a vector or a matrix without looking it up."""

import json
import math

import pytest

import regress as rg


def test_a_comparison_with_a_missing_value_is_not_true():
    positive = rg.Vector([None, -1]) > 0
    for question in (any, all, lambda v: bool(v[0])):
        with pytest.raises(rg.RegressError, match="missing value is neither true nor false"):
            question(positive)
    assert math.isnan(sum(positive))
    assert json.dumps(positive.to_list()) == "[NaN, false]"
    assert repr(rg.Vector(list(positive))) == "[1]    NA FALSE"


def test_a_vector_of_one_is_a_float():
    assert float(rg.quantile([10, 20, 40, 80], 0.9)) == 68
    with pytest.raises(rg.RegressError, match="2 elements is not one number"):
        float(rg.Vector([1, 2]))


def test_in_looks_at_the_elements_of_a_matrix():
    A = rg.Matrix([[0.1, 2], [3, 4]])
    assert (0.1 in A, 3 in A.T, 5 in A) == (True, True, False)


def test_a_row_number_is_found_only_as_it_is_written():
    residuals = rg.resid(rg.lm("y ~ 1", {"y": [1, None, 2, 6]}))
    assert residuals["4"] == 3
    for label in ("2", "04", " 4", "0", "x"):
        with pytest.raises(rg.RegressError, match="there is no element"):
            residuals[label]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda A: A[A > 1], "give rows and columns"),
        (lambda A: rg.solve(rg.qr(A), [1, 2]), r"\.coef\(y\)"),
        (lambda A: rg.pt(A, 3), "one column, not a whole Matrix"),
        (lambda A: rg.Vector(A[0], names={"a", "b"}), "must be a sequence"),
    ],
)
def test_a_refusal_names_the_cause(call, message):
    with pytest.raises(rg.RegressError, match=message):
        call(rg.Matrix([[2, 1], [1, 3]]))
