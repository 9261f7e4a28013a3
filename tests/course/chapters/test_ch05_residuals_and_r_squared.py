"""What a fit leaves over: by hand, and against R's `lm(mpg ~ wt, mtcars)`."""

from tests.course.expect import expect


def test_a_residual_is_observed_minus_fitted(residuals):
    expect(residuals([2, 3, 7], [1.5, 4, 6.5]), [0.5, -1, 0.5])


def test_a_perfect_fit_leaves_nothing(residuals):
    expect(residuals([2.5, -3], [2.5, -3]), [0, 0])


def test_misses_on_both_sides_count(sum_of_squares):
    expect(sum_of_squares([1, -2, 1]), 6)
    expect(sum_of_squares([0.5, -1, 0.5]), 1.5)


def test_the_sum_of_squares_is_a_squared_length(sum_of_squares):
    expect(sum_of_squares([3, 4]), 5**2)


def test_r_squared_is_the_share_explained(r_squared):
    expect(r_squared(1, 4), 0.75)
    expect(r_squared(278.321937543343, 1126.0471875), 0.752832793658264)


def test_r_squared_runs_from_a_useless_fit_to_a_perfect_one(r_squared):
    expect(r_squared(5, 5), 0)
    expect(r_squared(0, 5), 1)
