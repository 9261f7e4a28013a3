"""Our text equals R's, character for character, on the objects of reference/r/printing.R."""

import pytest

from reference.record import floats, recorded
from regress.printing.arrays import factor_text, frame_text, matrix_text, vector_text
from regress.printing.models import SummaryValues, anova_text, lm_text, summary_text
from regress.printing.numbers import as_character, format_numbers, format_p_values


def numbers_or_flags(values):
    return [x if isinstance(x, bool) else floats(x) for x in values]


def factor(case):
    levels = case["levels"]
    return factor_text([None if i == "NA" else levels[i - 1] for i in case["codes"]], levels)


def frame(case):
    columns = [
        [None if x == "NA" else x for x in column] if is_text else numbers_or_flags(column)
        for column, is_text in zip(case["columns"], case["is_text"])
    ]
    return frame_text(dict(zip(case["names"], columns)), case["row_names"])


def summary(case):
    numeric = "residuals columns sigma r_squared adj_r_squared f_statistic p_value"
    fields = {k: floats(v) if k in numeric.split() else v for k, v in case.items() if k != "text"}
    return summary_text(SummaryValues(**fields))


def anova(case):
    columns = dict(zip(case["names"], floats(case["columns"])))
    return anova_text(case["heading"], case["row_names"], columns)


OURS = {
    "format": lambda c: format_numbers(floats(c["x"]), c["digits"]),
    "character": lambda c: as_character(floats(c["x"])),
    "p_value": lambda c: format_p_values(floats(c["x"]), c["digits"]),
    "vector": lambda c: vector_text(numbers_or_flags(c["x"]), c["names"]),
    "factor": factor,
    "matrix": lambda c: matrix_text(floats(c["columns"]), c["row_names"], c["names"]),
    "frame": frame,
    "lm": lambda c: lm_text(c["call"], c["names"], floats(c["x"])),
    "summary": summary,
    "anova": anova,
}


@pytest.mark.parametrize("kind", OURS)
def test_text_is_what_r_prints(kind):
    cases = recorded("printing")[kind]
    assert cases
    for case in cases:
        assert OURS[kind](case) == case["text"]


def counting(n):
    return [i + 1.5 for i in range(n)]


def labels(n):
    return [str(i + 1) for i in range(n)]


EXTREMES = {
    "empty_vector": lambda: vector_text([], None),
    "empty_named_vector": lambda: vector_text([], []),
    "empty_factor": lambda: factor_text([], ["a"]),
    "factor_without_levels": lambda: factor_text([None], []),
    "empty_matrix": lambda: matrix_text([], None, None),
    "matrix_without_rows": lambda: matrix_text([[], [], []], None, None),
    "matrix_without_columns": lambda: matrix_text([], ["[1,]", "[2,]"], None),
    "empty_frame": lambda: frame_text({}, []),
    "frame_without_columns": lambda: frame_text({}, ["1"]),
    "longest_whole_vector": lambda: vector_text(counting(100_000), None),
    "long_vector": lambda: vector_text(counting(1_000_000), None),
    "long_named_vector": lambda: vector_text(counting(100_001), labels(100_001)),
    "long_factor": lambda: factor_text(["a"] * 100_001, ["a"]),
    "long_matrix": lambda: matrix_text([counting(50_001)] * 2, None, None),
    "long_frame": lambda: frame_text({"a": counting(50_001), "b": ["x"] * 50_001}, labels(50_001)),
}


@pytest.mark.parametrize("name", EXTREMES)
def test_empty_and_overlong_objects_print_as_in_r(name):
    lines = EXTREMES[name]().split("\n")
    ends = {"count": len(lines), "head": lines[:2], "tail": lines[-3:]}
    assert ends == recorded("printing")["extremes"][name]
