"""The jobs of reference/benchmark.py, and their data."""

import math
import random
from typing import NamedTuple

BOTH = ("R", "statsmodels")
DIGITS = {".3f": "", ".4g": ", 4 digits", ".15g": ", 15 digits", "": ", 17 digits"}
"""How a file writes its numbers, and what a job's name says of that."""


class Work(NamedTuple):
    job: str  # "file", "glm" and "tukey" are whole processes; the others run inside one
    rows: int
    predictors: int
    peers: tuple[str, ...] = ("R",)
    repeats: int = 1
    digits: str = ".3f"
    missing: float = 0  # the share of the predictors' cells that are NA
    levels: tuple[int, ...] = ()  # of the factors g and h
    rounds: int = 3
    title: str = ""
    ours: str = ""  # expressions in the table d, for the job "expression"
    theirs: str = ""

    @property
    def is_whole(self):
        return self.job in ("file", "glm", "tukey")

    @property
    def name(self):
        levels = " and ".join(f"{k:,}" for k in self.levels)
        notes = DIGITS[self.digits] + f", {levels} levels" * bool(levels)
        notes += f", {self.missing:.0%} missing" * bool(self.missing)
        return f"{self.title}{', ' * bool(self.title)}{self.rows:,} × {self.predictors}{notes}"


def calls(title, ours, theirs, sizes, predictors=3, **more):
    """One pair of expressions, at each (rows, repeats)."""
    return [
        Work("expression", n, predictors, repeats=k, title=title, ours=ours, theirs=theirs, **more)
        for n, k in sizes
    ]


def large(title, formula, ours, theirs, levels=(), rows=10_000, predictors=1, **more):
    """A fit, and one function of it, which are timed together."""
    ours, theirs = ours.format(f"rg.lm('{formula}', d)"), theirs.format(f"lm({formula}, d)")
    title = f"{title} of `{formula}`"
    return calls(title, ours, theirs, [(rows, 1)], predictors, levels=levels, rounds=1, **more)


FILES = [
    Work("file", 32, 1, BOTH, rounds=15),
    Work("file", 1000, 10, BOTH, rounds=15),
    Work("file", 10_000, 10, BOTH, rounds=11),
    Work("file", 100_000, 10, BOTH, rounds=7),
    Work("file", 100_000, 10, BOTH, digits=".4g", rounds=5),
    Work("file", 100_000, 10, BOTH, digits=".4g", missing=0.01),
    Work("file", 100_000, 10, BOTH, digits=".15g"),
    Work("file", 100_000, 10, BOTH, digits=""),
    Work("file", 100_000, 3, BOTH, levels=(200,)),
    Work("file", 1_000_000, 10, BOTH, rounds=1),
    Work("glm", 100, 3, BOTH, rounds=11, title="logistic"),
    Work("glm", 1000, 3, BOTH, rounds=11, title="logistic"),
    Work("glm", 10_000, 5, BOTH, title="logistic"),
    Work("tukey", 60, 0, levels=(6,), title="with Tukey's table"),
]
FITS = [
    Work("summary", 32, 1, BOTH, repeats=200, rounds=5),
    Work("summary", 150, 4, BOTH, repeats=200, rounds=5),
    Work("summary", 1000, 10, BOTH, repeats=50),
    Work("summary", 100_000, 10, BOTH, repeats=2),
    Work("summary", 1000, 200, BOTH),
    Work("simulation", 50, 1, repeats=5000, title="`rnorm`, `lm` and `coef`"),
]
M, SMALL, TWO = "rg.lm('y ~ .', d)", [(400, 20)], [(400, 20), (100_000, 1)]
SUMMARY = "str(rg.summary({}))", "print(summary({}))"
DROP1 = "rg.drop1({})", "drop1({})"
YES = "I(y > mean(y)) ~ x1 + x2 + x3"
OTHERS = [
    *calls("`summary` of data", "str(rg.summary(d))", "print(summary(d))", TWO, levels=(4,)),
    *calls(
        "`aggregate`", "rg.aggregate('y ~ g', d, rg.mean)", "aggregate(y ~ g, d, mean)", TWO,
        levels=(4,),
    ),
    *calls(
        "a scatter plot as SVG", "str(rg.plot('y ~ x1', d))",
        "{ svg(nullfile()); plot(y ~ x1, d); dev.off() }", TWO,
    ),
    *calls(
        "Type II `anova`", "rg.anova(rg.lm('y ~ g * h + x1', d), type=2)",
        "car::Anova(lm(y ~ g * h + x1, d))", TWO, levels=(4, 3),
    ),
    *calls(
        "`emmeans`", "rg.emmeans(rg.lm('y ~ g + x1', d), 'g')",
        "summary(emmeans::emmeans(lm(y ~ g + x1, d), 'g'))", SMALL, levels=(4,),
    ),
    *calls("`rstudent`", f"rg.rstudent({M})", "rstudent(lm(y ~ ., d))", TWO),
    *calls(
        "prediction intervals", f"rg.predict({M}, d, interval='prediction')",
        "predict(lm(y ~ ., d), d, interval = 'prediction')", TWO,
    ),
    *calls(
        "`bootstrap`, 1,000 times", f"rg.bootstrap({M}, times=1000)",
        "boot::boot(d, function(d, i) coef(lm(y ~ ., d[i, ])), R = 1000)", [(400, 1)],
    ),
    *calls(
        "`bootstrap` of a logistic `glm`",
        f"rg.bootstrap(rg.glm('{YES}', d, family='binomial'), times=1000)",
        f"boot::boot(d, function(d, i) coef(glm({YES}, binomial, d[i, ])), R = 1000)", [(400, 1)],
    ),
    *calls(
        "`permutation_test`, 1,000 times", f"rg.permutation_test({M}, 'x1', times=1000)",
        "replicate(1000, { d$y <- sample(d$y); coef(lm(y ~ ., d)) })", [(400, 1)],
    ),
    *calls(
        "`cross_validate`, 10 folds", f"rg.cross_validate({M}, folds=10)",
        "boot::cv.glm(d, glm(y ~ ., data = d), K = 10)", TWO,
    ),
    *calls(
        "`best_subsets`", f"rg.best_subsets({M})",
        "summary(leaps::regsubsets(y ~ ., d, nvmax = 15))", [(400, 2)], 15,
    ),
]  # fmt: skip
LARGE = [
    *large("`drop1`", "y ~ g + x1", *DROP1, (500,)),
    *large("`vif`", "y ~ g + x1", "rg.vif({})", "car::vif({})", (500,)),
    *large(
        "HC1 `summary`", "y ~ g + x1", "str(rg.summary({}, robust='HC1'))",
        "sandwich::vcovHC({}, 'HC1')", (500,),
    ),
    *large("`dfbetas`", "y ~ g + x1", "rg.dfbetas({})", "dfbetas({})", (500,)),
    *large("`drop1`", "y ~ g + x1", *DROP1, (1000,)),
    *large("`step`", "y ~ g + x1", "rg.step({}, trace=False)", "step({}, trace = 0)", (1000,)),
    *large(
        "a prediction interval", "y ~ g + x1", "rg.predict({}, d[:1], interval='prediction')",
        "predict({}, d[1, ], interval = 'prediction')", (1000,),
    ),
    *large("`summary`", "y ~ g + h", *SUMMARY, (300, 300)),
    *large("`summary`", "y ~ g * x1", *SUMMARY, (300,), rows=5000),
    *large("`summary`", "y ~ poly(x1, 10)", *SUMMARY, rows=100_000, digits=""),
    *large("`summary`", "y ~ poly(x1, 25)", *SUMMARY, digits=""),
    *large("`drop1`", "y ~ .", *DROP1, rows=50, predictors=1000),
]  # fmt: skip


def write_data(work, path, seed):
    """Normal predictors of assorted means and spreads, and a response that follows some.

    For the job "summary", each repeat has rows of its own.
    """
    draw = random.Random(seed)
    shapes = [(draw.uniform(-20, 50), draw.uniform(1, 15)) for _ in range(work.predictors)]
    slopes = [draw.choice([0, 0.02, 0.5, -1]) for _ in shapes]
    names = ["y", *(f"x{j + 1}" for j in range(work.predictors)), *"gh"[: len(work.levels)]]
    with open(path, "w", encoding="ascii") as file:
        print(*names, sep=",", file=file)
        for _ in range(work.rows * (work.repeats if work.job == "summary" else 1)):
            x = [draw.gauss(*shape) for shape in shapes]
            y = format(sum(a * b for a, b in zip(x, slopes)) + draw.gauss(0, 10), work.digits)
            if work.job == "glm":
                eta = sum(b * (a - mean) / sd for a, b, (mean, sd) in zip(x, slopes, shapes))
                y = int(draw.random() < 1 / (1 + math.exp(-eta)))
            groups = [f"g{draw.randrange(k)}" for k in work.levels]
            cells = ["NA" if draw.random() < work.missing else format(a, work.digits) for a in x]
            print(y, *cells, *groups, sep=",", file=file)
