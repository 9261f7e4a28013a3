"""Reading a formula: its grammar, its terms, its errors and its limits."""

import string
import warnings

import pytest
from hypothesis import given, settings, strategies as st

import regress as rg
from reference.record import recorded
from regress.formula.deparse import deparse
from regress.formula.syntax import parse_expression, parse_formula
from regress.formula.terms import expand

R = recorded("formulas")["terms"]
DATA = {
    "y": [2, 3, 7, 6, 11],
    "x": [0.3, -2, 3, 4, 5],
    "g": ["a", "b", None, "a", "b"],
    "a b": [1, 0, 2, 5, 3],
}


@pytest.mark.parametrize("right", R)
def test_terms_and_their_names_are_rs(right):
    model = expand(parse_formula(f"y ~ {right}"))
    assert [model.label(term) for term in model.terms] == R[right]["labels"]
    assert model.intercept == R[right]["intercept"]


@pytest.mark.parametrize(
    ("expression", "first"),
    [
        ("-x^2", -0.09),
        ("2^3^2 * x", 153.6),
        ("1 - x - 1", -0.3),
        ("6/x/2", 10),
        ("x^-1 * 3", 10.0000000000000005),  # 1/0.3 is rounded before it is tripled
        ("x %/% 0.1", 3),
        ("-x %% 0.25", 0.2),
        ("(0.1 + 0.2 == x) + 0", 1),
        ("(!x > 0 | g == 'a') * 2", 2),
        ("(`a b` %in% 1:2) * 2", 2),
        ("log(abs(x) * 10, 9)", 0.5),
        ("(abs(x) * 90)^(1/3)", 3),
    ],
)
def test_arithmetic_binds_as_in_r_and_is_exact(expression, first):
    assert rg.model_matrix(rg.lm(f"y ~ I({expression})", DATA))[0, 1] == first


@pytest.mark.parametrize(
    ("formula", "place", "cause"),
    [
        ("y ~ x +", 8, "a name or a number"),
        ("y ~ (x + z", 11, r'"\)" is missing'),
        ("y ~ x + * z", 9, "a name or a number"),
        ("y ~ dose mg", 10, "backticks"),
        ("y ~ `dose", 5, "never closed"),
        ("y x", 3, "operator is missing"),
        ("y", 2, 'has a "~"'),
        ("y = x", 3, 'R writes "~"'),
        ("y ~ d$x", 6, r"'\$' has no meaning"),
        ("y ~ x ~ z", 7, "should end"),
        ("y ~ I(1 < x < 3)", 13, "cannot be chained"),
        ("", 1, "a name or a number"),
    ],
)
def test_a_malformed_formula_is_pointed_at(formula, place, cause):
    with pytest.raises(rg.RegressError, match=f"character {place}: .*{cause}") as error:
        parse_formula(formula)
    *_, shown, pointer = str(error.value).split("\n")
    assert (shown, pointer) == (f"    {formula}", " " * (3 + place) + "^")


@pytest.mark.parametrize(
    ("right", "cause"),
    [
        ("2 * x", r"inside I\(\)"),
        ("x / 2", r"inside I\(\)"),
        ("x^0.5", r"inside I\(\)"),
        ("1/x", "one side of the / has no terms"),
        ("'x'", "backticks"),
        ("x + (1 | g)", "no random effects"),
        ("g:offset(x)", "interaction"),
    ],
)
def test_what_is_not_a_term(right, cause):
    with pytest.raises(rg.RegressError, match=cause):
        rg.lm(f"y ~ {right}", DATA)


@pytest.mark.parametrize(
    ("right", "limit"),
    [
        ("(" * 5000 + "x" + ")" * 5000, "limit of 100 levels"),
        ("I(" + "-" * 5000 + "x)", "limit of 100 levels"),
        ("I(" + "x^" * 5000 + "x)", "limit of 100 levels"),
        ("log(" * 5000 + "x" + ")" * 5000, "limit of 100 levels"),
        ("I(" + "(" * 40 + "x" + "^2*2+1)" * 40 + ")", "limit of 100 levels"),
        ("x + " * 30_000 + "x", "limit of 100,000 characters"),
        (
            f"({' + '.join(string.ascii_lowercase)})^26",
            r"\)\^26 has more terms than the limit of 1,024",
        ),
        (" * ".join(string.ascii_lowercase), "limit of 1,024"),
        ("poly(x, 1e9, raw = TRUE)", "limit of 25"),
        ("I(x %in% 1:1e12)", "limit of 100,000"),
    ],
    ids=range(10),
)
def test_limits_are_stated(right, limit):
    with pytest.raises(rg.RegressError, match=limit):
        rg.lm(f"y ~ {right}", DATA)


def test_the_deepest_formula_allowed_can_be_fitted_and_printed():
    m = rg.lm("y ~ " + "abs(" * 98 + "x" + ")" * 98, DATA)
    assert "abs(abs(" in str(rg.summary(m))


PIECES = [
    *[
        "x",
        "y",
        "g",
        ".",
        "0",
        "1",
        "2",
        "0.5",
        "1e999",
        "T",
        "'a'",
        "`a`",
        "+",
        "-",
        "*",
        "/",
        ":",
        "^",
        "(",
        ")",
        ",",
        "=",
        "==",
        "<",
        "!",
        "&",
        "|",
        "%in%",
        "%%",
        "%/%",
        "~",
        "`",
        "\n",
        "é",
    ],
    *(
        f"{name}("
        for name in [
            "I",
            "log",
            "poly",
            "factor",
            "relevel",
            "scale",
            "offset",
            "mean",
            "sd",
            "c",
            "sqrt",
            "abs",
            "exp",
        ]
    ),
]
LEAVES = st.sampled_from(["x", "y", "g", "`a b`", "0", "2", "0.5", "1e300", "'a'", "TRUE", "."])
OPERATORS = st.sampled_from(["+", "-", "*", "/", ":", "^", "==", "<", "&", "%in%", "%%", "%/%"])
CALLS = st.sampled_from([piece for piece in PIECES if piece.endswith("(")] + ["-(", "!("])
TREES = st.recursive(
    LEAVES,
    lambda inner: (
        st.builds("({} {} {})".format, inner, OPERATORS, inner)
        | st.builds("{}{})".format, CALLS, inner)
        | st.builds("{}{}, {})".format, CALLS, inner, inner)
    ),
    max_leaves=5,
)


@settings(max_examples=600)
@given(
    st.lists(st.sampled_from(PIECES), max_size=8).map(" ".join)
    | st.text(max_size=12)
    | TREES
    | TREES.map("I({})".format)
)
def test_any_text_gives_a_model_or_a_regress_error(right):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", rg.RegressWarning)
        try:
            m = rg.lm(f"y ~ {right}", DATA)
        except rg.RegressError as error:
            assert str(error)
        else:
            assert "Residual standard error" in str(rg.summary(m))
            again = rg.predict(m, DATA)
            assert [again[name] for name in rg.fitted(m).names] == list(rg.fitted(m))


@given(st.text(min_size=1, max_size=8))
def test_any_name_survives_being_written_and_read(name):
    node = parse_expression("x")._replace(value=name)
    assert parse_expression(deparse(node)) == node


def test_infinity_is_written_as_r_writes_it():
    assert deparse(parse_expression("I(x<Inf)")) == "I(x < Inf)"
