"""Python's side of reference/benchmark.py: one job, in a process of its own.

    python -m reference.jobs JOB FILE REPEATS

It prints the mean seconds for one repeat, after three to warm up.
"""

import math
import sys
import time
from operator import mul


def columns_in(path):
    """Plain lists, so that each fit pays for making them exact."""
    import regress as rg

    return rg.read_csv(path).to_dict()


def summary(path):
    import regress as rg

    data = columns_in(path)
    return lambda: str(rg.summary(rg.lm("y ~ .", data)))


def simulation(path):
    import regress as rg

    def once():
        x = rg.rnorm(50)
        y = rg.rnorm(50, 1 + 2 * x)
        return rg.coef(rg.lm("y ~ x", {"x": x, "y": y}))

    return once


def statsmodels(path):
    import pandas
    from statsmodels.formula.api import ols

    data = pandas.read_csv(path)
    formula = "y ~ " + " + ".join(data.columns.drop("y"))
    return lambda: str(ols(formula, data).fit().summary())


def householder(path):
    """The plain way in pure Python: QR in floats, for the coefficients alone."""
    data = columns_in(path)
    y = data.pop("y")

    def once():
        columns, R = [[1.0] * len(y), *data.values(), y], []
        while len(columns) > 1:
            x = columns[0]
            v = [x[0] + math.copysign(math.hypot(*x), x[0]), *x[1:]]
            square = sum(map(mul, v, v))
            shares = [2 * sum(map(mul, v, column)) / square for column in columns]
            columns = [[a - s * b for a, b in zip(c, v)] for c, s in zip(columns, shares)]
            R.append([column[0] for column in columns])
            columns = [column[1:] for column in columns[1:]]
        beta = []
        for pivot, *row, b in reversed(R):
            beta.insert(0, (b - sum(map(mul, row, beta))) / pivot)
        return beta

    return once


def main(job, path, repeats):
    if job == "statsmodels_file":
        print(statsmodels(path)())
        return
    once, repeats = globals()[job](path), int(repeats)
    for _ in range(min(3, repeats - 1)):
        once()
    start = time.perf_counter()
    for _ in range(repeats):
        once()
    print((time.perf_counter() - start) / repeats)


if __name__ == "__main__":
    main(*sys.argv[1:])
