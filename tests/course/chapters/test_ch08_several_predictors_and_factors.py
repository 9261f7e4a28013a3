"""The columns of a factor, by hand, and the adjusted R², against R's for mtcars."""

from tests.course.expect import expect


def test_an_indicator_marks_the_rows_of_one_level(indicator):
    expect(indicator(["oak", "elm", "ash", "elm"], "elm"), [0, 1, 0, 1])
    expect(indicator(["oak", "elm", "ash", "elm"], "oak"), [1, 0, 0, 0])


def test_a_level_that_never_occurs_marks_nothing(indicator):
    expect(indicator(["red oak", "elm"], "oak"), [0, 0])


def test_an_interaction_with_an_indicator_keeps_x_on_that_level(interaction):
    expect(interaction([5, 6, 7], [0, 1, 1]), [0, 6, 7])


def test_two_measurements_interact_as_their_product(interaction):
    expect(interaction([2, -3], [1.5, 4]), [3, -12])


def test_the_adjusted_r_squared_compares_variances(adjusted_r_squared):
    expect(adjusted_r_squared(3, 3, 10, 4), 1 - 1 / 2.5)
    expect(adjusted_r_squared(195.047754741466, 29, 1126.0471875, 31), 0.814839620978156)


def test_a_useless_predictor_can_make_it_negative(adjusted_r_squared):
    expect(adjusted_r_squared(10, 4, 10, 5), -0.25)
