"""Time every public function and command-line option at three sizes, and print a Markdown table.

    python -m reference.growth [TEXT]

With TEXT, only the rows whose name has it are timed. Each time is for a fresh fit of fresh lists.
"""

import contextlib
import csv
import io
import math
import random
import sys
import tempfile
import time
import warnings
from functools import partial
from pathlib import Path

import regress as rg
from regress.cli import main as command

SIZES = (100, 10_000, 100_000)
FORMULA = "log(y) ~ poly(a, 2) + b * g + log(c) + d"


def awkward_data(n):
    """Missing values, weights, a factor, and columns of very different sizes and lengths."""
    draw = random.Random(n)
    a, b = ([round(draw.gauss(50, 10), k) for _ in range(n)] for k in (1, 4))
    return {
        "y": [round(math.exp(u / 40 + draw.gauss(0, 0.3)), 2) for u in a],
        "a": a,
        "b": [None if draw.random() < 0.02 else x for x in b],
        "c": [float(f"{10 ** draw.uniform(-6, 6):.4g}") for _ in range(n)],
        "d": [draw.gauss(0, 1e-5) for _ in range(n)],
        "g": draw.choices(["north", "south", "east", "west"], k=n),
        "w": draw.choices([0.5, 1, 2, 3.5], k=n),
    }


def function_jobs(data, path):
    n, a, d = len(data["y"]), data["a"], data["d"]

    def fit():
        return rg.lm(FORMULA, data, weights="w")

    def X():
        return rg.cbind(1, a, d, data["c"])

    of_model = """coef resid fitted vcov sigma deviance df_residual nobs model_matrix confint anova
        drop1 log_lik aic bic hatvalues rstandard rstudent cooks_distance vif predict"""
    shown = "summary explain plot plot_residuals plot_diagnostics plot_test"
    some = [k / (n // 10 + 1) for k in range(1, n // 10 + 1)]
    laws = {"t": (9,), "f": (3, 20), "norm": (), "chisq": (4,)}
    return {
        "read_csv": lambda: rg.read_csv(path).to_dict(),
        "Table, head": lambda: str(rg.head(rg.Table(data))),
        "split": lambda: rg.split(data, "g"),
        "factor": lambda: rg.factor(data["g"]),
        "lm": fit,
        **{name: lambda name=name: getattr(rg, name)(fit()) for name in of_model.split()},
        **{name: lambda name=name: str(getattr(rg, name)(fit())) for name in shown.split()},
        "summary, HC3": lambda: str(rg.summary(fit(), robust="HC3")),
        "predict, intervals": lambda: rg.predict(fit(), data, interval="confidence"),
        "update, anova of two": lambda: rg.anova(rg.update(m := fit(), "~ . - d"), m),
        "step": lambda: rg.step(fit(), "~ . + d:g + log(c):g + b:d", trace=False),
        "lm_fit": lambda: rg.coef(rg.lm_fit(X(), data["y"])),
        **{
            name: lambda name=name: getattr(rg, name)(d)
            for name in ["mean", "var", "sd", "quantile", "median", "t_test", "exp"]
        },
        **{name: lambda name=name: getattr(rg, name)(data["c"]) for name in ("sqrt", "log")},
        **{
            name: lambda name=name: str(getattr(rg, name)(a, d))
            for name in ("cov", "cor", "cor_test")
        },
        **{f"cor, {m}": lambda m=m: rg.cor(a, d, method=m) for m in ("spearman", "kendall")},
        "Matrix": lambda: rg.Matrix(list(zip(a, d, data["c"]))),
        "cbind, rbind": lambda: rg.rbind(X(), X()),
        "@, solve, det, chol, diag": lambda: [
            f((A := X()).T @ A) for f in (rg.solve, rg.det, rg.chol, rg.diag)
        ],
        "qr": lambda: rg.qr(X()).coef(data["y"]),
        **{
            f"d{law}, p{law}, q{law} of n/10": lambda law=law, rest=rest: [
                getattr(rg, kind + law)(some, *rest) for kind in "dpq"
            ]
            for law, rest in laws.items()
        },
        "runif, rnorm, sample": lambda: (rg.set_seed(1), rg.runif(n), rg.rnorm(n), rg.sample(n)),
    }


def exploring_jobs(data, path):
    a, d, g = data["a"], data["d"], data["g"]
    drawn = {
        "hist": lambda: rg.hist(d),
        "qqnorm": lambda: rg.qqnorm(d),
        "boxplot": lambda: rg.boxplot("y ~ g", data),
        "barplot, table, prop_table": lambda: rg.barplot(rg.prop_table(rg.table(g, data["w"]))),
        "plot, by colour and facet": lambda: rg.plot("y ~ d", data, color="g", facet="w"),
        "pairs": lambda: rg.pairs(rg.Table(data)[["y", "a", "d"]]),
        "curve": lambda: rg.curve(rg.dnorm, -4, 4),
        "summary of data": lambda: rg.summary(data),
    }
    return {
        **{name: lambda job=job: str(job()) for name, job in drawn.items()},
        **{name: partial(getattr(rg, name), d) for name in ("sort", "order", "rank", "scale")},
        "aggregate": lambda: rg.aggregate("y ~ g + w", data, rg.mean),
        "na_omit": lambda: rg.na_omit(data),
        "cut": lambda: rg.cut(d, 5),
        "ifelse": lambda: rg.ifelse(rg.Vector(a) > 50, a, d),
        "write_csv": lambda: rg.write_csv(data, path.with_name("written.csv")),
        "dataset": lambda: rg.dataset("penguins"),
    }


def further_jobs(data):
    n, d = len(data["y"]), data["d"]
    some = [k / (n // 10 + 1) for k in range(1, n // 10 + 1)]
    counts = list(range(n // 100))

    def fit():
        return rg.lm(FORMULA, data, weights="w")

    def logistic():
        return rg.glm("I(y > 3.5) ~ a + b + g", data, family="binomial")

    of_model = {
        "dffits": (), "dfbetas": (), "bp_test": (), "best_subsets": (), "simulate": (),
        "model_table": (), "emmeans": ("g",), "tukey_hsd": ("g",), "add1": ("~ . + d:g",),
        "linear_hypothesis": ("d = 0",), "plot_effect": ("d",), "plot_added_variable": ("d",),
    }  # fmt: skip
    of_glm = "summary confint anova drop1 resid hatvalues rstudent explain plot_diagnostics"
    return {
        **{
            name: lambda name=name, more=more: str(getattr(rg, name)(fit(), *more))
            for name, more in of_model.items()
        },
        **{
            f"glm, {name}": lambda name=name: str(getattr(rg, name)(logistic()))
            for name in of_glm.split()
        },
        **{f"anova, type {k}": lambda k=k: rg.anova(fit(), type=k) for k in (2, 3)},
        "splines": lambda: rg.coef(rg.lm("y ~ ns(a, 4) + bs(d, 5)", data)),
        "boxcox": lambda: str(rg.boxcox(rg.lm("y ~ a + g", data))),
        "levene_test": lambda: str(rg.levene_test("y ~ g", data)),
        "shapiro_test of n/20": lambda: str(rg.shapiro_test(d[: n // 20])),
        "bootstrap, 20 times": lambda: rg.bootstrap(fit(), times=20),
        "permutation_test, 20 times": lambda: rg.permutation_test(fit(), "d", times=20),
        "cross_validate, 10 folds": lambda: rg.cross_validate(fit(), folds=10),
        "p_adjust, plogis, qlogis of n/10": lambda: [
            f(some) for f in (rg.p_adjust, rg.plogis, rg.qlogis)
        ],
        "dbinom, pbinom, qbinom, dpois, ppois, qpois of n/100": lambda: [
            *(f(counts, n, 0.005) for f in (rg.dbinom, rg.pbinom)),
            *(f(counts, n / 200) for f in (rg.dpois, rg.ppois)),
            *(rg.qbinom(some[::10], n, 0.005), rg.qpois(some[::10], n / 200)),
        ],
        "ptukey, qtukey": lambda: rg.ptukey(rg.qtukey(0.95, 5, n), 5, n),
        "rbinom, rpois, rexp, rchisq, rt": lambda: [
            *(rg.rbinom(n, 20, 0.3), rg.rpois(n, 4), rg.rexp(n), rg.rchisq(n, 4), rg.rt(n, 4))
        ],
    }


def command_jobs(path):
    picture, names = str(path.with_suffix(".svg")), "y,a,b,c,d,g,w"
    logistic = "I(y > 3.5) ~ a + b + g", str(path), "--family", "binomial"
    options = [
        *([flag] for flag in ("--anova", "--confint", "--explain", "--json")),
        ["--predict", str(path), "--interval", "prediction", "--level", "0.9"],
        *(["--weights", "w"], ["--subset", "a > 50"], ["--by", "w"]),
        *(["--robust", "HC1"], ["--plot", picture], ["--diagnostics", picture]),
        *(["--anova", "3"], ["--tukey", "g"]),
        ["--sep", ",", "--decimal", ".", "--na", "?", "--skip", "0", "--encoding", "latin-1"],
        ["--header", "--names", names, "--nrows", "1000000", "--fill", "--text", "g"],
        ["--no-header", "--skip", "1", "--names", names],
        ["--not-na", "NULL", "--totals", "keep", "--comments", "keep"],
    ]

    def run(*arguments):
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            assert command(list(arguments)) == 0

    return {
        **{
            " ".join(f for f in flags if f[:2] == "--" or f == "3"): partial(
                run, FORMULA, str(path), *flags
            )
            for flags in options
        },
        "regress FILE": partial(run, str(path)),
        "--family": partial(run, *logistic),
        "--link": partial(run, *logistic, "--link", "probit"),
    }


def milliseconds(job, repeats):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return 1000 * min(times)


def main(only=""):
    warnings.simplefilter("ignore", rg.RegressWarning)
    times = {}
    for n in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            data, path = awkward_data(n), Path(folder, "data.csv")
            with path.open("w", newline="") as file:
                csv.writer(file).writerows([data, *zip(*data.values())])
            jobs = function_jobs(data, path) | exploring_jobs(data, path) | further_jobs(data)
            for name, job in (jobs | command_jobs(path)).items():
                if only in name:
                    times.setdefault(name, []).append(milliseconds(job, 1 if n == SIZES[-1] else 2))
    print("| ms | " + " | ".join(f"{n:,} rows" for n in SIZES) + " | Last step |")
    print("|---" + "|--:" * (len(SIZES) + 1) + "|")
    for name, row in times.items():
        cells = " | ".join(f"{ms:,.{1 if ms < 10 else 0}f}" for ms in row)
        print(f"| `{name}` | {cells} | {row[-1] / row[-2]:.0f}× |")


if __name__ == "__main__":
    main(*sys.argv[1:])
