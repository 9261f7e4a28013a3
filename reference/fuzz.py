"""Draw random formulas and data, and compare the library with a live R.

    python -m reference.fuzz [how many] [seed]

It prints each difference that it cannot account for, and exits with 1 if there are any.
"""

import json
import random
import subprocess
import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path

import regress as rg
from reference import compare
from reference.record import HERE

NUMERIC = ("x", "z", "u", "Sepal.Length.in.cm", "`dose mg`")
GROUPS = ("g", "h", "treatment_group", "flag", "factor(k)")
SHAPES = (
    *("log({})", "sqrt({})", "log2({})", "log10({})", "log1p({})", "exp(sin({}))", "sin({})"),
    *("I({}^2)", "I(1/{})", "I({} * z + 1)", "I(-{}/3)", "abs({} - 2.5)", "I({}^0.5)", "cos({})"),
    *("scale({})", "poly({}, 2)", "poly({}, degree = 3)", "poly({}, 2, raw = TRUE)"),
    *("I({} > z)", "I({} <= 3 | !flag)"),
)
LEVELS = ("a", "B", "b", "c d", "10", "9", "low", "High", "é", "x-1", "Z", "_q")

R_EPSILON = 1e-11
"""R's relative error, for each unit of the condition. Small results lose more than large ones."""
REFUSALS = ("has no terms", "are not nested", "same rows", "fits exactly")
"""What the library refuses on purpose, where R gives an answer."""
SENSITIVE_TO_LEVERAGE = ("rstandard", "rstudent", "cooks_distance", "HC0", "HC1", "HC2", "HC3")


def random_columns(draw):
    n = draw.choice([12, 20, 40, 40, 80, 150])

    def numbers():
        scale, digits = draw.choice([1, 1, 1, 1, 1, 1e-3, 1e3]), draw.choice([4, 6, 15])
        return [float(f"{draw.uniform(0.5, 6) * scale:.{digits}g}") for _ in range(n)]

    def groups(levels):
        return draw.choices(levels, [draw.uniform(0.3, 1) for _ in levels], k=n)

    columns = {name.strip("`"): numbers() for name in ("y", *NUMERIC)}
    columns["u"] = draw.choice([columns["u"]] * 5 + [[2 * x for x in columns["x"]]])
    for name in GROUPS[:3]:
        columns[name] = groups(draw.sample(LEVELS, draw.choice([2, 2, 3, 3, 4, 11])))
    columns |= {"flag": groups([True, False]), "k": groups([1, 2.5, 10]), "w": numbers()}
    size = draw.choice([1, 1, 1, 1e-9, 1e9])
    columns["y"] = [size * (y + draw.random() * x) for y, x in zip(columns["y"], columns["x"])]
    for name in draw.sample(sorted(columns), draw.choice([0, 0, 0, 1, 3])):
        columns[name][draw.randrange(n)] = None
    return columns


def random_terms(draw, depth):
    if depth == 0 or draw.random() < 0.2:
        kind = draw.random()
        name = draw.choice(GROUPS if kind < 0.4 else NUMERIC)
        return draw.choice(SHAPES).format(name) if kind > 0.75 else name
    left, right = random_terms(draw, depth - 1), random_terms(draw, depth - 1)
    operator = draw.choice([*"++++++**:/-", "%in%", "^"])
    if operator == "^":
        return f"({left} + {right})^{draw.choice([2, 2, 3])}"
    return draw.choice(["{} {} {}", "{} {} {}", "({}) {} {}", "{} {} ({})"]).format(
        left, operator, right
    )


def random_case(draw):
    columns = random_columns(draw)
    right = random_terms(draw, draw.choice([1, 2, 2, 3]))
    if draw.random() < 0.1:
        right = draw.choice([".", ". - w", ". + {}", "{} + .", ". - k + {}"]).format(right)
    right += draw.choice([""] * 8 + [" - 1", " + 0", " + offset(z)", " + offset(log(w))"])
    left = draw.choice(["y"] * 5 + ["log(y)", "I(y/w)", "sqrt(y)", "y - x"])
    case = {"data": draw.choice(["d", "my.long.data.name"]), "formula": f"{left} ~ {right}"}
    if draw.random() < 0.25:
        case["weights"] = draw.choice(["w", "1/w^2", "k"])
    if draw.random() < 0.15:
        case["subset"] = draw.choice(["k < 10", 'g != "a"', "flag | k == 1"])
    return {"case": case, "columns": columns}


def ask_r(cases):
    with tempfile.TemporaryDirectory() as folder:
        given, answers = Path(folder, "cases"), Path(folder, "answers")
        given.write_text("".join(json.dumps(case) + "\n" for case in cases), encoding="utf-8")
        command = ["Rscript", "--vanilla", HERE / "r" / "_live.R", given, answers]
        subprocess.run(command, cwd=HERE.parent, check=True)
        return list(map(json.loads, answers.read_text(encoding="utf-8").splitlines()))


def verdicts(given, described):
    """Each difference in one case, with the reason that accounts for it, or None."""
    groups = {name: rg.factor(given["columns"][name]) for name in GROUPS[:3]}
    table = rg.Table(given["columns"] | groups, name=given["case"]["data"])
    try:
        m = compare.fit(given["case"], table)
    except rg.RegressError as error:
        if described.get("refused"):
            return []
        return [("lm", str(error), next((r for r in REFUSALS if r in str(error)), None))]
    if described.get("refused"):
        lenient = "poly(" in given["case"]["formula"] and any(
            None in x for x in given["columns"].values()
        )
        return [("lm", "R refuses it", "R's poly() refuses missing values" if lenient else None)]
    found = compare.differences(m, described)
    return [(name, text, reason(m, described, name, text)) for name, text in found.items()]


def reason(m, described, name, text):
    """Why a difference is R's doing or ours on purpose, or None. See docs/from-r.md."""
    what, kind = name.split()
    if what in ("backward", "both") and m.frame.dropped:
        return "step keeps to one set of rows; R's does not"
    written = m.recipe.formula
    if "." in written.right.names() and {*written.left.names()} & {*written.right.names()}:
        return "R misorders a variable on both sides of a formula with a dot, and warns of its bug"
    if text.startswith("refused"):
        return next((why for why in REFUSALS if why in text), None)
    if any("nearly collinear" in note for note in rg.summary(m).notes):
        return "R drops a nearly collinear column"
    through_a_row = max(rg.hatvalues(m)) > 1 - 1e-9
    if (what == "rstudent" and rg.df_residual(m) < 2) or (what == "vif" and not rg.df_residual(m)):
        return "with no degrees of freedom left, R divides by zero"
    if through_a_row and what == "resid" and " is 0.0, " in text:
        return "R shows rounding errors for residuals that are 0"
    if what.startswith("HC") and has_tiny_scores(m):
        return "sandwich takes a weighted residual below 2e-16 for zero"
    if through_a_row and what in SENSITIVE_TO_LEVERAGE:
        return "a leverage is 1, and R divides rounding errors"
    if kind == "texts" and R_EPSILON * condition(m) > 1e-4:
        return "R's rounding errors, in an ill-conditioned model"
    if kind == "numbers":
        result, expected = compare.our_numbers(m)[what](), described[kind][what]
        if condition(m) > 1e8 and "NaN" in expected["values"]:
            return "R's rounding errors make a variance negative"
        close = not compare.number_difference(result, expected, R_EPSILON * condition(m))
        return "R's rounding errors, in an ill-conditioned model" if close else None
    ours, theirs = str(compare.our_texts(m)[what]()), described[kind][what]
    return text_reason(m, what, ours, theirs, through_a_row)


def condition(m):
    """By about how much the fit magnifies rounding errors."""

    def worst(fit):
        steps = [x for x in (*fit.elimination.kept.values(), fit.y) if not x.is_exact()]
        return float(max((x.reach**2 / x.leftover for x in steps), default=1))

    # An offset, or an x within the response, may dwarf the y that the columns explain.
    y = m.frame.scope.table["y"]
    return max(m.precisely(worst), max(map(abs, m.y.floats())) / rg.sd(y, na_rm=True))


def has_tiny_scores(m):
    weights = m.weights.floats() if m.weights else [1] * len(m.y)
    return any(0 < abs(w * e) < sys.float_info.epsilon for w, e in zip(weights, rg.resid(m)))


def can_recode(m):
    """Whether a term with a factor lacks a margin, or borrows one from another term."""
    terms = {*m.terms.terms, *[frozenset()] * m.terms.intercept}
    factors = {label for label, x in m.frame.variables.items() if hasattr(x, "levels")}
    return any(term - {label} not in terms for term in terms for label in term & factors)


def text_reason(m, what, ours, theirs, through_a_row):
    if compare.alike(ours, theirs):
        return "R's rounding errors change a last digit, or stand where the truth is 0"
    if (
        what == "summary"
        and through_a_row
        and compare.alike(*(t.partition("Coefficients")[2] for t in (ours, theirs)))
    ):
        return "R shows rounding errors for residuals that are 0"
    if what in ("backward", "both") and can_recode(m):
        return "a move changes how a factor is coded, and R's step scores the wrong model"
    if what in ("drop1", "backward", "both") and rg.summary(m).aliased:
        return "with aliased columns, R's rounding errors choose between equal models"
    if what in ("drop1", "backward", "both", "anova", "nested") and not rg.df_residual(m):
        return "the fit is exact, and R takes the log of rounding errors"
    return None


def main(count=1000, seed=1):
    warnings.simplefilter("ignore", rg.RegressWarning)
    draw = random.Random(seed)
    cases = [random_case(draw) for _ in range(count)]
    tally = Counter()
    for i, (given, described) in enumerate(zip(cases, ask_r(cases))):
        tally["results compared"] += len(described.get("numbers", ())) + len(
            described.get("texts", ())
        )
        for name, text, why in verdicts(given, described):
            tally[why or "UNEXPLAINED"] += 1
            if not why:
                print(f"case {i} {given['case']}\n  {name}: {text}")
    print(
        f"{count} models, seed {seed}",
        *(f"{n:8} {what}" for what, n in tally.most_common()),
        sep="\n",
    )
    return int("UNEXPLAINED" in tally)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
