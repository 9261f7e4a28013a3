"""Write docs/accuracy.md: the library, R, scipy and statsmodels against mpmath and NIST.

    python -m reference.accuracy

It needs `Rscript` on the PATH, and scipy, statsmodels and pandas in this Python.
"""

import math
import platform
import subprocess
import tempfile
import warnings
from array import array
from collections import defaultdict
from pathlib import Path

import pandas
import scipy.stats
import statsmodels
import statsmodels.formula.api

import regress as rg
from reference import nist
from reference.distribution_points import READERS, recorded_points

PAGE = Path(__file__).parent.parent / "docs" / "accuracy.md"
LAWS = {"t": "t", "f": "f", "chisq": "chi2", "norm": "norm"}
"""R's name for each distribution, and scipy's."""
FUNCTIONS = [letter + law for law in LAWS for letter in "dpq"]
HOPELESS = 1e15
"""An error of this many units of the last place leaves hardly a digit right."""
REGIONS = {
    "centre": "df from 0.1 to 500; both tails above 0.001",
    "tail": "the same df; the smaller tail from 0.001 to 1e-300",
    "beyond": "the same df; the smaller tail below 1e-300, mostly as a logarithm",
    "tiny": "df from 1e-308 to 0.1, at any depth",
    "large": "df from 1,000 to 1e15, at any depth",
    "huge": "df from 1e15 to 1e308, at any depth",
    "infinite": "infinite df, at any depth",
}

R_DISTRIBUTION = """
m <- matrix(numbers, ncol = {width}, byrow = TRUE)
apply(m, 1, function(r) do.call("{function}", c(as.list(r[-(1:2)]), {switches})))
"""
R_FIT = """
d <- setNames(as.data.frame(matrix(numbers, ncol = {width})), strsplit("{names}", " ")[[1]])
m <- lm({formula}, d); s <- summary(m)
c(coef(m), sqrt(diag(vcov(m))), s$sigma, s$r.squared)
"""


def run_r(program, numbers):
    """The value of an R program that reads `numbers`. Floats cross over in binary, unrounded."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in").write_bytes(array("d", numbers))
        read = f'options(warn = -1); numbers <- readBin("in", "double", {len(numbers)})'
        script = f'{read}\nwriteBin(as.vector({{{program}}}), "out")'
        subprocess.run(["Rscript", "--vanilla", "-"], input=script.encode(), cwd=folder, check=True)
        return list(array("d", Path(folder, "out").read_bytes()))


def r_answers(function, points):
    tail = "" if function[0] == "d" else "lower.tail = !r[1], "
    switches = tail + ("log" if function[0] == "d" else "log.p") + " = r[2] == 1"
    width = 3 + len(points[0].parameters)
    program = R_DISTRIBUTION.format(function=function, width=width, switches=switches)
    return run_r(program, [v for p in points for v in (p.upper, p.log, p.x, *p.parameters)])


def scipy_answer(point):
    """None for a quantile of a logarithm, which these classes of scipy do not offer."""
    letter, law = point.function[0], point.function[1:]
    if letter == "q" and point.log:
        return None
    method = {"d": ("pdf", "pdf"), "p": ("cdf", "sf"), "q": ("ppf", "isf")}[letter][point.upper]
    function = getattr(getattr(scipy.stats, LAWS[law]), "log" * point.log + method)
    try:
        return float(function(point.x, *point.parameters))
    except OverflowError:
        return math.nan


def ulps(value, true):
    """The error in units of the true value's last place. A wrong nan or infinity is infinite."""
    if value == true:
        return 0
    return abs(value - true) / math.ulp(true) if math.isfinite(value - true) else math.inf


def score(errors):
    """The share that is the nearest float, and the worst error."""
    if not errors:
        return ["", ""]
    share, worst = math.floor(1000 * errors.count(0) / len(errors)) / 10, max(errors)
    if worst > HOPELESS:
        return [f"{share:g}%", f"{sum(error > HOPELESS for error in errors)} lost"]
    return [f"{share:g}%", f"{worst:,.0f}" if worst < 1e5 else f"{worst:.0e}"]


def table(header, rows, texts=1):
    rule = ["---"] * texts + ["--:"] * (len(header) - texts)
    return "\n".join("| " + " | ".join(map(str, row)) + " |" for row in [header, rule, *rows])


def distribution_tables():
    """A table of totals by region, and one by function and region."""
    groups = defaultdict(list)
    for function in FUNCTIONS:
        points = [point for point in recorded_points("binary") if point.function == function]
        for point, r in zip(points, r_answers(function, points), strict=True):
            answers = point.ours(READERS["binary"]), r, scipy_answer(point)
            errors = [None if value is None else ulps(value, point.value) for value in answers]
            for key in (f"`{function}`", point.region), (point.region,), ("all",):
                groups[key].append(errors)

    def row(*key):
        scores = [score([e for e in column if e is not None]) for column in zip(*groups[key])]
        return [*key, f"{len(groups[key]):,}", *(cell for pair in scores for cell in pair)]

    header = ["Region", "Points", "regress", "worst", "R", "worst", "scipy", "worst"]
    keys = [(f"`{function}`", region) for function in FUNCTIONS for region in REGIONS]
    details = table(["Function", *header], [row(*key) for key in keys if key in groups], texts=2)
    return table(header, map(row, [*REGIONS, "all"])), details


def our_fit(case):
    s = rg.summary(rg.lm(case.formula, case.data))
    return [*s.coefficients[:, "Estimate"], *s.coefficients[:, "Std. Error"], s.sigma, s.r_squared]


def r_fit(case):
    program = R_FIT.format(width=len(case.data), names=" ".join(case.data), formula=case.formula)
    return run_r(program, [value for column in case.data.values() for value in column])


def statsmodels_fit(case):
    formula = case.formula.replace("^", "**")
    fit = statsmodels.formula.api.ols(formula, pandas.DataFrame(case.data)).fit()
    return [*fit.params, *fit.bse, math.sqrt(fit.scale), fit.rsquared]


def nist_table():
    rows = []
    for name in nist.SETS:
        case, cells = nist.load(name), [name]
        certified = [*case.coefficients, *case.errors, case.sigma, case.r_squared]
        p = len(case.coefficients)
        for fit in our_fit, r_fit, statsmodels_fit:
            digits = [nist.correct_digits(*pair) for pair in zip(fit(case), certified, strict=True)]
            worst = min(digits[:p]), min(digits[p:-2]), *digits[-2:]
            cells.append(" / ".join(f"{d:.1f}" for d in worst))
        rows.append(cells)
    return table(["Set", "regress", "R", "statsmodels"], rows)


TEMPLATE = """\
# Accuracy

`python -m reference.accuracy` writes this page. It ran on {versions}.

## Regression: NIST's reference sets

Each cell gives the digits that agree with NIST's certified results, with default settings: the
worst coefficient / the worst standard error / σ / R². NIST rounds to 15 digits, so a perfect
answer scores from 14.3 to 15. A dropped column scores 0.

{nist}

## Distributions

The true values come from mpmath, by numerical integration at two precisions
([how](distributions.md#how-the-results-are-checked)). Every argument is taken at its exact binary
value, so that all three libraries answer the same question. The points are drawn to be hard: they
mix both tails, and values with their logarithms.

Under each name is the share of results that are the float nearest to the true value. "Worst" is the
largest error, in units of the last place. Where that is above 1e15, the cell counts the results
that are lost: those with such an error, or with a wrong `nan` or infinity. scipy's `t`, `f`, `chi2`
and `norm` have no quantile of a logarithm, so those points are left out of its scores.

{regions}

### By region

{totals}

### By function and region

{details}
"""


def main():
    warnings.simplefilter("ignore")
    r_version = ".".join(f"{v:g}" for v in run_r("as.double(unlist(getRversion()))", []))
    versions = (
        f"{platform.system()} {platform.machine()},\nwith Python {platform.python_version()}, "
        f"R {r_version}, scipy {scipy.__version__} and statsmodels {statsmodels.__version__}"
    )
    regions = table(["Region", "Meaning"], REGIONS.items(), texts=2)
    totals, details = distribution_tables()
    text = TEMPLATE.format(
        versions=versions, nist=nist_table(), regions=regions, totals=totals, details=details
    )
    PAGE.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
