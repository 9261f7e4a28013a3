"""Where R's rounding for display turns on a tie. Each expected text is what R 4.5 prints."""

import pytest

from regress.printing.numbers import as_character, format_number, format_numbers
from regress.printing.rounding import rounded, significant


def test_rounding_picks_the_nearer_neighbour_as_measured_in_floats():
    ties = [0.15, 0.25, 0.35, 0.45, 0.55, 0.65]
    assert [rounded(x, 1) for x in ties] == [0.1, 0.2, 0.3, 0.4, 0.6, 0.7]


def test_ties_far_from_one_follow_r():
    assert format_number(significant(1.5735e296, 4)) == "1.573e+296"
    assert format_number(rounded(1.2955411297341697e-60, 64), 4) == "1.295e-60"
    assert format_number(5.6406495e29) == "5.64065e+29"
    assert format_number(6.4904395e-17) == "6.490440e-17"
    assert as_character(6.061267296550795e-11) == "6.0612672965508e-11"
    assert as_character(7.894038123544305e-11) == "7.8940381235443e-11"


@pytest.mark.parametrize(
    ("x", "text"),
    [(9999.4, "9999"), (99996, "99996"), (99999.4, "99999"), (99999.6, "1e+05"), (-0.0, "0")],
)
def test_fixed_notation_is_kept_while_it_is_no_wider(x, text):
    assert format_number(x, 3) == text


def test_the_ends_of_the_floats():
    assert as_character(5e-324) == "4.94065645841247e-324"
    assert as_character(1.7976931348623157e308) == "1.79769313486232e+308"
    assert format_numbers([1e308, 1e308]) == ["1e+308", "1e+308"]
