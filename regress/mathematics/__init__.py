"""The textbook: every formula that the library uses, and nothing else.

Its functions take and return plain numbers and lists, so you can call them yourself. The library
hands the very same functions numbers that lose no digits (see `regress/numbers/`). Here are the
files by chapter of the book, with a * on the way from the columns of X to a slope and its p value:

     1    moments.py            the mean and the variance
          quantiles.py          the median and other cuts of sorted data
     2    correlation.py        covariance, the best straight line, and correlation
          ranks.py              correlation by order instead of size
     3  * matrices.py           dot products, XᵀX and Xβ
          elimination.py        solving any square system; determinants; Cholesky's factor
     4  * least_squares.py      β, the residual sum of squares, and (XᵀX)⁻¹
     5    variation.py          residuals, R², and the sums of squares behind F
     6    resampling.py         the bootstrap, permutation tests and cross-validation
        * inference.py          σ, standard errors, t values and intervals
        * t_and_f.py            from t or F to a p value
        * gamma.py              the factorial of any positive number
        * beta.py               the incomplete beta function, which gives the tails of t and F
     7    likelihood.py         AIC and BIC
     8    design.py             groups, interactions and curves as columns
          added_variable.py     one slope of many, seen as a simple regression
          collinearity.py       columns that repeat each other
     9    estimates.py          predictions, joint tests and robust errors: all are Lβ
          diagnostics.py        outliers and influence
    10    householder.py        QR, which is how least squares is done in floats
    11    comparing_means.py    the t tests of one sample and of two
    12    multiple_tests.py     p values that allow for the number of tests
    13    box_cox.py            which power of y suits a model best
          splines.py            curves made of polynomial pieces
    14    logistic.py           from log odds to a probability, and back
          families.py           regression for proportions and counts: links, variances, deviance
          reweighting.py        fitting those, by weighted least squares in a loop
          separation.py         when no such fit exists

Pictures, checks and searches:

    binning.py            equal intervals, and which one a value is in
    histogram.py          how many bins, where to cut, and the scale of a density
    box_plot.py           hinges, whiskers, and the values beyond them
    smoothing.py          lowess, the curve that shows a bend in the residuals
    normality.py          Shapiro and Wilk's test
    equal_variance.py     the tests of Breusch and Pagan, and of Levene
    subsets.py            the best columns of each number, by branch and bound

The rest of the distributions, for those who know some calculus:

    incomplete_gamma.py   the tails of the normal and of chi-squared
    densities.py          the heights of the curves
    roots.py              from a probability back to its quantile
    log_tails.py          every tail as one of F, even if too small for any float
    counts.py             the binomial and the Poisson
    quadrature.py         the area under a smooth hump
    studentised_range.py  Tukey's distribution, as two such areas

Two that only make those quicker:

    strips.py             a tail from one nearby, as for a very narrow peak
    normal_table.py       the normal at thousands of points

`Real` means any kind of number. `k / k` and `0 * k + 1` are 1 as the same kind as k, since decimals
do not mix with floats. `tolerance(x)` is the relative change too small to matter in such a number.
`@remembered` keeps a function's results, so that none is worked out twice.

Here is the starred way in full, for the line through x = 1, 2, 3 and y = 2, 3, 7:

>>> from regress.mathematics.inference import residual_standard_error, standard_error, t_value
>>> from regress.mathematics.least_squares import factorise, least_squares
>>> from regress.mathematics.least_squares import inverse_entry, leftover_recipe
>>> from regress.mathematics.matrices import cross_products, dot
>>> from regress.mathematics.t_and_f import two_sided_p
>>> X, y, n, p = [[1, 1, 1], [1, 2, 3]], [2, 3, 7], 3, 2
>>> factors = factorise(cross_products(X))
>>> beta, rss = least_squares(factors, [dot(column, y) for column in X], dot(y, y))
>>> T = [leftover_recipe(factors, k) for k in range(p)]
>>> sigma, c_11 = residual_standard_error(rss, n, p), inverse_entry(T, factors.D, 1, 1)
>>> error = standard_error(sigma, c_11)  # √1.5 × √0.5
>>> beta[1], round(error, 4), round(two_sided_p(t_value(beta[1], error), df=n - p), 4)
(2.5, 0.866, 0.2123)
"""
