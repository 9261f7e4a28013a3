"""Comparing models. Values with many digits are R's, for mtcars, and the others are by hand."""

from math import log

from tests.course.expect import expect

AREA = {"rel": 1e-7, "absolute": 1e-12}


def test_f_is_a_ratio_of_variances(f_statistic):
    expect(f_statistic(12, 2, 10, 5), 3)
    expect(f_statistic(83.2741828018771, 1, 195.047754741466, 29), 12.3813335070451)


def test_for_one_slope_f_is_the_square_of_t(f_statistic):
    rss, tss, t = 278.321937543343, 1126.0471875, -9.55904414697211
    expect(f_statistic(tss - rss, 1, rss, 30), t**2)


def test_on_two_and_two_degrees_of_freedom_the_tail_is_a_simple_fraction(f_upper_tail):
    expect(f_upper_tail(3, 2, 2), 1 / (1 + 3), **AREA)
    expect(f_upper_tail(0, 2, 2), 1, **AREA)


def test_the_tail_of_f_agrees_with_r(f_upper_tail):
    expect(f_upper_tail(4.5, 3, 20), 0.0143732446108974, **AREA)
    expect(f_upper_tail(0.4, 5, 12), 0.839652871648022, **AREA)


def test_the_square_of_t_has_the_two_sided_p_value_of_t(f_upper_tail):
    expect(f_upper_tail(2.5**2, 1, 7), 0.0409922185857529, **AREA)


def test_the_aic_charges_two_for_each_parameter(information_criterion):
    expect(information_criterion(-10, 3, 2), 26)
    expect(information_criterion(-80.0147144959381, 3, 2), 166.029428991876)


def test_the_bic_charges_the_logarithm_of_n(information_criterion):
    expect(information_criterion(-80.0147144959381, 3, log(32)), 170.426636700275)
