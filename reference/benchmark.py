"""Time the library beside R, statsmodels, scipy and mpmath, and write docs/performance.md.

    python -m reference.benchmark PYTHON [PYTHON ...]

Run it with a Python that has statsmodels, scipy and mpmath, and with `Rscript` on the PATH. The
arguments are the Pythons to run the library on; the first is held to the targets. With
`--only TEXT` it times just the rows whose name has that text, and writes nothing. It needs Linux.
"""

import argparse
import os
import platform
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from importlib.metadata import version
from itertools import product
from pathlib import Path
from typing import NamedTuple

import regress as rg
from reference import distribution_speed
from reference.record import HERE

PAGE = HERE.parent / "docs" / "performance.md"


class Work(NamedTuple):
    job: str  # "file" is a whole process; the others run inside one
    rows: int
    predictors: int
    targets: dict[str, float | None]  # how many times as fast as each peer; None is for the record
    repeats: int = 1
    digits: str = ".3f"
    levels: int = 0
    rounds: int = 7

    @property
    def name(self):
        if self.job == "simulation":
            return f"{self.repeats:,} times `rnorm`, `lm`, `coef`, 50 rows"
        notes = ", 17 digits" * (self.digits == "") + f", a factor of {self.levels} levels" * bool(
            self.levels
        )
        return f"{self.rows:,} × {self.predictors}{notes}"


WORK = [
    Work("file", 32, 1, {"R": 3, "statsmodels": 30}, rounds=15),
    Work("file", 1000, 10, {"R": 3, "statsmodels": 30}, rounds=15),
    Work("file", 10_000, 10, {"R": 2, "statsmodels": 15}, rounds=11),
    Work("file", 100_000, 10, {"R": 1, "statsmodels": 2}),
    Work("file", 100_000, 10, {"R": 1, "statsmodels": None}, digits="", rounds=5),
    Work("file", 100_000, 3, {"R": 1, "statsmodels": None}, levels=200, rounds=3),
    Work("file", 1_000_000, 10, {"R": None, "statsmodels": None}, rounds=3),
    Work("summary", 32, 1, {"R": 2, "statsmodels": 6}, repeats=200, rounds=5),
    Work("summary", 150, 4, {"R": 2, "statsmodels": 6}, repeats=200, rounds=5),
    Work("summary", 1000, 10, {"R": None, "statsmodels": 2}, repeats=50, rounds=5),
    Work("summary", 100_000, 10, {"R": None, "statsmodels": None}, repeats=2, rounds=3),
    Work("summary", 1000, 200, {"R": None, "statsmodels": None, "plain QR": 0.5}, rounds=3),
    Work("simulation", 32, 1, {"R": 2}, repeats=10_000, rounds=3),
]


def write_data(work, path, seed):
    """Normal predictors of assorted means and spreads, and a response that follows some."""
    draw = random.Random(seed)
    shapes = [(draw.uniform(-20, 50), draw.uniform(1, 15)) for _ in range(work.predictors)]
    slopes = [draw.choice([0, 0.02, 0.5, -1]) for _ in shapes]
    with open(path, "w", encoding="ascii") as file:
        print(
            "y",
            *(f"x{j + 1}" for j in range(work.predictors)),
            *["g"] * bool(work.levels),
            sep=",",
            file=file,
        )
        for _ in range(work.rows):
            x = [draw.gauss(*shape) for shape in shapes]
            y = sum(a * b for a, b in zip(x, slopes)) + draw.gauss(0, 10)
            group = [f"g{draw.randrange(work.levels)}"] if work.levels else []
            print(*(format(value, work.digits) for value in (y, *x)), *group, sep=",", file=file)


def commands(work, path, pythons):
    """The command of each contestant."""
    tail = [path, str(work.repeats)]

    def job(python, name):
        return [python, "-m", "reference.jobs", name, *tail]

    whole = work.job == "file"
    peers = {
        "R": ["Rscript", "--vanilla", HERE / "r" / "_benchmark.R", work.job, *tail],
        "statsmodels": job(sys.executable, "statsmodels_file" if whole else "statsmodels"),
        "plain QR": job(pythons[0], "householder"),
    }
    ours = {p: [p, "-m", "regress", "y ~ .", path] if whole else job(p, work.job) for p in pythons}
    return ours | {name: peers[name] for name in work.targets}


def run(command, whole):
    """The seconds that a job takes, and its peak memory in MB."""
    start = time.perf_counter()
    with subprocess.Popen(
        command, cwd=HERE.parent, stdout=subprocess.PIPE, env=ENVIRONMENT
    ) as child:
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        raise RuntimeError(f"{command} failed")
    return seconds if whole else float(output), usage.ru_maxrss / 1024


# Each peer picks its own BLAS kernel, and Python keeps its compiled files, as on a user's machine.
HANDICAPS = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "PYTHONDONTWRITEBYTECODE")
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in HANDICAPS}


def measure(work, pythons, seed):
    """The median time and memory of each contestant. They take turns, round after round."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data.csv")
        write_data(work, path, seed)
        contestants = commands(work, path, pythons)
        rounds = [
            [run(c, work.job == "file") for c in contestants.values()] for _ in range(work.rounds)
        ]
    medians = [tuple(map(statistics.median, zip(*runs))) for runs in zip(*rounds)]
    return dict(zip(contestants, medians))


def duration(seconds):
    size, unit = (1, "s") if seconds >= 1 else (1e-3, "ms") if seconds >= 1e-3 else (1e-6, "µs")
    return f"{seconds / size:.3g} {unit}"


def verdict(target, met):
    return f" (target {target}{'' if met else ', **missed**'})"


def ratio(ours, theirs, target):
    text = f"{duration(theirs)}: {theirs / ours:.{2 if theirs < 10 * ours else 0}f}×"
    return text if target is None else text + verdict(f"{target:g}×", theirs >= target * ours)


def row(work, results, pythons):
    ours = results[pythons[0]][0]
    cells = [duration(results[python][0]) for python in pythons]
    for peer in ("R", "statsmodels", *["plain QR"] * (work.job != "file")):
        cells.append(ratio(ours, results[peer][0], work.targets[peer]) if peer in results else "")
    if work.job == "file":
        cells.append(
            " / ".join(f"{results[who][1]:.0f}" for who in (pythons[0], "R", "statsmodels"))
        )
    return [work.name, *cells]


def table(headings, rows):
    return "\n".join(
        f"| {' | '.join(cells)} |" for cells in [headings, ["---"] * len(headings), *rows]
    )


def distribution_table():
    from scipy import stats  # only now, as a child's peak memory starts from its parent's

    tails = list(product(distribution_speed.T_VALUES, distribution_speed.DEGREES))
    levels = list(product(distribution_speed.PROBABILITIES, distribution_speed.DEGREES))
    timings = distribution_speed.measure()
    for ours, theirs, calls in ((rg.pt, stats.t.cdf, tails), (rg.qt, stats.t.ppf, levels)):
        timing = distribution_speed.compare(ours.__name__, ours, calls, theirs, calls)
        timings.append(timing._replace(other="scipy.stats"))
    rows = []
    for name, ours, other, theirs in timings:
        if other in ("mpmath", "scipy.stats"):
            result = ratio(ours / 1e6, theirs / 1e6, 5 if other == "mpmath" else None)
        else:
            result = f"{ours / theirs:.1f} calls{verdict('6', ours <= 6 * theirs)}"
        rows.append([name, duration(ours / 1e6), other, result])
    return table(["Call", "regress", "Beside", "Its time, and the ratio"], rows)


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def page(results, pythons, seed):
    headings = [
        "Rows × predictors",
        *(output_of(p, "--version") for p in pythons),
        "R",
        "statsmodels",
    ]
    files = {work.name: result for work, result in results if work.job == "file"}
    large, largest = (files[f"{n:,} × 10"][pythons[0]][0] for n in (10**5, 10**6))
    processor = re.search(r"Model name: *(.*)", output_of("lscpu"))[1]

    def rows(whole):
        return [row(*each, pythons) for each in results if (each[0].job == "file") == whole]

    template = (HERE / "performance.md.in").read_text(encoding="utf-8")
    return template.format(
        machine=f"{platform.system()}, {os.cpu_count()} cores, {processor}",
        r=output_of("Rscript", "-e", "cat(format(getRversion()))"),
        peers=", ".join(f"{name} {version(name)}" for name in ("statsmodels", "scipy", "mpmath")),
        python=platform.python_version(),
        seed=seed,
        files=table([*headings, "Peak MB: regress / R / statsmodels"], rows(whole=True)),
        growth=f"{largest / large:.1f}",
        inside=table([*headings, "Plain QR"], rows(whole=False)),
        distributions=distribution_table(),
        functions=output_of(pythons[0], "-m", "reference.growth"),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pythons", nargs="+")
    parser.add_argument("--only", default="")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="for the data")
    options, results = parser.parse_args(), []
    for work in WORK:
        if options.only in f"{work.job} {work.name}":
            results.append((work, measure(work, options.pythons, options.seed)))
            print(work.job, *row(*results[-1], options.pythons), sep=" | ", flush=True)
    if not options.only:
        PAGE.write_text(page(results, options.pythons, options.seed), encoding="utf-8")


if __name__ == "__main__":
    main()
