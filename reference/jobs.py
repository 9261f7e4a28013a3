"""Python's side of reference/benchmark.py: one job, in a process of its own.

    python -m reference.jobs JOB FILE REPEATS [EXPRESSION]

It prints the mean seconds for one repeat, after three to warm up.
"""

import sys
import time
import warnings
from itertools import cycle


def samples(rows, repeats):
    """The rows of each repeat. New data each time keep the caches from flattering anyone."""
    size = rows // repeats
    return [slice(start, start + size) for start in range(0, rows, size)]


def summary(path, repeats):
    import regress as rg

    d = rg.read_csv(path)  # each fit gets plain lists, and pays for making them exact
    data = cycle([d[rows].to_dict() for rows in samples(len(d), repeats)])
    return lambda: str(rg.summary(rg.lm("y ~ .", next(data))))


def simulation(path, repeats):
    import regress as rg

    def once():
        x = rg.rnorm(50)
        y = rg.rnorm(50, 1 + 2 * x)
        return rg.coef(rg.lm("y ~ x", {"x": x, "y": y}))

    return once


def statsmodels(path, repeats):
    import pandas
    from statsmodels.formula.api import ols

    d = pandas.read_csv(path)
    data = cycle([d[rows] for rows in samples(len(d), repeats)])
    formula = "y ~ " + " + ".join(d.columns.drop("y"))
    return lambda: str(ols(formula, next(data)).fit().summary())


def statsmodels_glm(path, repeats):
    import pandas
    from statsmodels.formula.api import glm
    from statsmodels.genmod.families import Binomial

    data = pandas.read_csv(path)
    formula = "y ~ " + " + ".join(data.columns.drop("y"))
    return lambda: str(glm(formula, data, family=Binomial()).fit().summary())


def expression(path, repeats, text):
    import regress as rg

    for name in rg.__all__:  # as R's packages are loaded beforehand
        getattr(rg, name)
    warnings.simplefilter("ignore")
    return eval(f"lambda: {text}", {"rg": rg, "d": rg.read_csv(path)})


def main(job, path, repeats, *more):
    once = globals()[job](path, repeats := int(repeats), *more)
    for _ in range(min(3, repeats - 1)):
        once()
    start = time.perf_counter()
    for _ in range(repeats):
        once()
    print((time.perf_counter() - start) / repeats)


if __name__ == "__main__":
    main(*sys.argv[1:])
