"""Models on R's own data sets agree with R in names, order, numbers and printed text."""

import pytest

from reference import compare
from reference.record import recorded

R = recorded("models")
MODELS = [key for key in R if ": " in key]

# These come out as exact ties at the last printed digit, such as 12.455. R's rounding errors decide
# which way it prints them. Each text must still agree with R's but for one unit of that digit.
TIES = {
    "mtcars: I(am == 1) ~ wt + hp": {"both"},
    "ToothGrowth: len ~ supp * dose": {"update"},
    "ToothGrowth: len ~ supp + factor(dose)": {"lm", "anova", "backward", "both"},
    "npk: yield ~ block + N * P * K": {"anova", "backward", "both"},
}
R_IS_WRONG = {
    # A cell of one car leaves the intercept a robust variance of exactly 0. R's is just below: NaN.
    "mtcars: mpg ~ factor(cyl) * factor(gear)": {"HC0 numbers", "HC1 numbers"},
    # Without tension, wool gets both its levels. R's step scores a model with only one.
    "warpbreaks: log(breaks) ~ 0 + tension + wool": {"backward texts"},
}


def test_the_recording_is_wide():
    assert len(MODELS) >= 150
    assert len({R[key]["case"]["data"] for key in MODELS}) >= 20


@pytest.mark.parametrize("key", MODELS)
def test_model(key):
    case, ties = R[key]["case"], TIES.get(key, set())
    m = compare.fit(case, compare.table_of(case["data"], R[f"data {case['data']}"]))
    found = compare.differences(m, R[key])
    assert set(found) == {f"{name} texts" for name in ties} | R_IS_WRONG.get(key, set()), found
    for name in ties:
        assert compare.alike(str(compare.our_texts(m)[name]()), R[key]["texts"][name])
