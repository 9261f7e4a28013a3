"""Check the library against what `reference/r/_describe.R` says of a model."""

import contextlib
import io
import math
import re
import warnings
from decimal import Decimal

import regress as rg
from reference.record import floats

TOLERANCE = 1e-7
"""How far R's own rounding errors may take it from the truth, relative to the number."""
R_ZERO = 1e-9
"""Where the truth is 0, R leaves a trace: at most this, relative to the numbers beside it."""
NUMBER = re.compile(r"-?\d+\.?\d*(?:e[-+]\d+)?")


def table_of(name, frame):
    """A data frame that R wrote out."""
    columns = {}
    for key, column in frame["columns"].items():
        if "levels" in column:
            levels = column["levels"]
            values = [None if code == "NA" else levels[code - 1] for code in column["codes"]]
            columns[key] = rg.factor(values, levels)
        else:
            values = floats(column["values"])
            columns[key] = [x if x != x or not column["logical"] else x == 1 for x in values]
    return rg.Table(columns, name=name, row_names=frame["rows"])


def fit(case, table):
    return rg.lm(case["formula"], table, weights=case.get("weights"), subset=case.get("subset"))


def some(n):
    """The rows that R's `some` picks."""
    k = min(n, 5)
    return list(dict.fromkeys(round(1 + i * (n - 1) / max(k - 1, 1)) - 1 for i in range(k)))


def some_rows(x):
    return x[some(len(x)), :] if isinstance(x, rg.Matrix) else x[some(len(x))]


def without_last_term(m):
    return rg.update(m, "~ . - " + m.terms.label(m.terms.terms[-1]))


def robust_errors(m, kind):
    """The errors, once `summary`, `vcov` and `confint` have been seen to agree on them."""
    errors = rg.summary(m, robust=kind).coefficients[:, "Std. Error"]
    V, ends = rg.vcov(m, robust=kind), rg.confint(m, robust=kind)
    for name, error in errors.to_dict().items():
        if error > 0:
            t = rg.qt(0.975, rg.df_residual(m))
            assert math.isclose(V[name, name], error**2, rel_tol=1e-14)
            assert math.isclose(ends[name, 1], rg.coef(m)[name] + t * error, abs_tol=1e-6 * error)
    return errors


def our_numbers(m):
    """How to get each of the results that R records."""
    s = rg.summary(m)
    new = m.recipe.table.take([m.frame.rows[i] for i in some(len(m.frame.rows))])
    by_row = "model_matrix vcov resid fitted hatvalues rstandard rstudent cooks_distance"
    return {
        "coef": lambda: rg.coef(m),
        "table": lambda: s.coefficients,
        "fit": lambda: [
            *(s.sigma, s.r_squared, s.adj_r_squared),
            *(rg.deviance(m), rg.df_residual(m), rg.nobs(m)),
        ],
        "f": lambda: [s.f_statistic, s.p_value],
        "likelihood": lambda: [rg.log_lik(m), rg.aic(m), rg.bic(m)],
        "confint": lambda: rg.confint(m, level=0.9),
        **{name: lambda name=name: some_rows(getattr(rg, name)(m)) for name in by_row.split()},
        "confidence": lambda: rg.predict(m, new, interval="confidence"),
        "prediction": lambda: rg.predict(m, new, interval="prediction", level=0.99, weights=2),
        "se_fit": lambda: list(rg.predict(m, new, se_fit=True).se_fit),
        "anova": lambda: rg.anova(m),
        "drop1": lambda: rg.drop1(m, test="F"),
        "nested": lambda: rg.anova(without_last_term(m), m),
        "vif": lambda: rg.vif(m),
        **{f"HC{k}": lambda k=k: robust_errors(m, f"HC{k}") for k in range(4)},
    }


def traced(*arguments, **options):
    with contextlib.redirect_stdout(io.StringIO()) as trace:
        chosen = rg.step(*arguments, **options)
    return trace.getvalue() + str(chosen)


def our_texts(m):
    """How to get each of the texts that R records."""
    numbers = our_numbers(m)
    everything = "~ " + " + ".join(["1", *map(m.terms.label, m.terms.terms)])
    return {
        "lm": lambda: m,
        "summary": lambda: str(rg.summary(m)).partition("\nNote: ")[0],
        **{name: numbers[name] for name in ("anova", "drop1", "nested")},
        "update": lambda: without_last_term(m),
        "backward": lambda: traced(m),
        "both": lambda: traced(rg.update(m, "~ 1"), everything, k=rg.log(rg.nobs(m))),
    }


def flattened(result):
    """The names and the numbers of a result, as R's `numbers` lists them."""
    if isinstance(result, rg.Matrix):
        return [*result.row_names, *result.col_names], [x for row in result.to_list() for x in row]
    return list(getattr(result, "names", ())), list(result)


def number_difference(result, expected, tolerance=TOLERANCE):
    """What is wrong with a result, or None."""
    names, values = flattened(result)
    theirs = floats(expected["values"])
    if names != expected["names"] or len(values) != len(theirs):
        return f"names {names}, but R has {expected['names']}"
    largest = max(filter(math.isfinite, map(abs, theirs)), default=0)
    for i, (x, r) in enumerate(zip(values, theirs)):
        both_missing = x != x and r != r
        true_zero = x == 0 and abs(r) <= R_ZERO * max(largest, 1)
        if not (math.isclose(x, r, rel_tol=tolerance) or both_missing or true_zero):
            return f"number {i} is {x!r}, but R has {r!r}"
    return None


def text_difference(result, expected):
    """The first line that differs, or None."""
    pairs = zip([*str(result).split("\n"), None], [*expected.split("\n"), None])
    return next((f"\n  ours: {a!r}\n  R's:  {b!r}" for a, b in pairs if a != b), None)


def alike(ours, theirs):
    """Whether two texts differ only by R's rounding errors: in a last digit, or where ours is 0."""
    if NUMBER.sub("#", ours).split() != NUMBER.sub("#", theirs).split():
        return False
    pairs = zip(*([Decimal(x) for x in NUMBER.findall(text)] for text in (ours, theirs)))
    return all(
        abs(a - b) <= Decimal(10) ** max(x.as_tuple().exponent for x in (a, b))
        or math.isclose(a, b, rel_tol=TOLERANCE)
        or not a
        for a, b in pairs
    )


def differences(m, described):
    """Each result in which the model differs from R's description, with what the difference is."""
    found = {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", rg.RegressWarning)
        for kind, ours, compare in (
            ("numbers", our_numbers(m), number_difference),
            ("texts", our_texts(m), text_difference),
        ):
            for name, expected in described[kind].items():
                try:
                    difference = compare(ours[name](), expected)
                except rg.RegressError as error:
                    difference = f"refused: {error}"
                if difference:
                    found[f"{name} {kind}"] = difference
    return found
