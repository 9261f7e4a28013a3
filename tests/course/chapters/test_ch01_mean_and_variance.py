"""The mean, the variance and quantiles: by hand, against `statistics`, and against R."""

import statistics

from tests.course.expect import expect

MPG = [21.0, 22.8, 21.4, 18.7, 18.1, 14.3, 24.4]


def test_the_mean_shares_the_sum_equally(mean):
    expect(mean([1, 2, 4, 7]), 3.5)
    expect(mean([-5, 2]), -1.5)
    expect(mean([1, 2, 4]), 7 / 3)
    expect(mean(MPG), statistics.mean(MPG))


def test_one_number_is_its_own_mean(mean):
    expect(mean([4.25]), 4.25)


def test_deviations_are_squared_and_then_added(sum_of_squared_deviations):
    expect(sum_of_squared_deviations([1, 2, 6]), 4 + 1 + 9)
    expect(sum_of_squared_deviations(MPG), 6 * statistics.variance(MPG))


def test_equal_numbers_have_no_deviations(sum_of_squared_deviations):
    expect(sum_of_squared_deviations([3, 3, 3, 3]), 0)


def test_the_variance_shares_the_squares_among_the_free_deviations(variance):
    expect(variance([1, 2, 6]), 14 / 2)
    expect(variance([2, 5]), 4.5)
    expect(variance(MPG), statistics.variance(MPG))


def test_a_shift_leaves_the_variance_alone_and_doubling_quadruples_it(variance):
    expect(variance([11, 12, 16]), 7)
    expect(variance([2, 4, 12]), 4 * 7)


def test_the_standard_deviation_is_in_the_units_of_the_data(standard_deviation):
    expect(standard_deviation([1, 4, 7]), 3)
    expect(standard_deviation([-10, -40, -70]), 30)
    expect(standard_deviation(MPG), statistics.stdev(MPG))


def test_the_median_is_the_middle_value_or_halfway_between_two(sorted_quantile):
    expect(sorted_quantile([10, 20, 40, 70], 0.5), 30)
    expect(sorted_quantile([10, 20, 40], 0.5), 20)


def test_a_quantile_lies_on_the_line_between_its_neighbours(sorted_quantile):
    for p, from_r in [(0.1, 1.6), (0.25, 3), (0.9, 44.8)]:
        expect(sorted_quantile([1, 2, 4, 8, 16, 32, 64], p), from_r)


def test_the_ends_are_the_smallest_and_the_largest(sorted_quantile):
    """When h is whole, the answer is x[j] itself. After the last value there is no x[j + 1]."""
    expect(sorted_quantile([10, 20, 40], 0), 10)
    expect(sorted_quantile([10, 20, 40], 1), 40)
    expect(sorted_quantile([7], 0.5), 7)
