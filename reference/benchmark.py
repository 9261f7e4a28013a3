"""Time the library beside R, statsmodels, scipy and mpmath, and write docs/performance.md.

    python -m reference.benchmark PYTHON [PYTHON ...]

Run it with a Python that has statsmodels, scipy and mpmath, and with `Rscript` on the PATH. The
arguments are the Pythons to run the library on; the ratios are those of the first. With
`--only TEXT` it times just the rows whose name has that text, and writes nothing. It needs Linux.
"""

import argparse
import math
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

import regress as rg
from reference import distribution_speed
from reference.record import HERE
from reference.works import BOTH, FILES, FITS, LARGE, OTHERS, write_data

PAGE = HERE.parent / "docs" / "performance.md"


FLAGS = {"file": [], "glm": ["--family", "binomial"], "tukey": ["--tukey", "g"]}
SLOW_MS = 3000
"""At 100,000 rows, a function that takes longer is named on the page."""


def commands(work, path, pythons):
    """The command of each contestant."""
    tail = [path, str(work.repeats)]

    def job(python, name, *more):
        return [python, "-m", "reference.jobs", name, *tail, *filter(None, more)]

    def ours(python):
        if work.is_whole:
            return [python, "-m", "regress", "y ~ .", path, *FLAGS[work.job]]
        return job(python, work.job, work.ours)

    peers = {
        "R": ["Rscript", "--vanilla", HERE / "r" / "_benchmark.R", work.job, *tail, work.theirs],
        "statsmodels": job(sys.executable, "statsmodels" + "_glm" * (work.job == "glm")),
    }
    entered = pythons[:1] if work.job == "expression" else pythons
    return {python: ours(python) for python in entered} | {name: peers[name] for name in work.peers}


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
        rounds = [[run(c, work.is_whole) for c in contestants.values()] for _ in range(work.rounds)]
    medians = [tuple(map(statistics.median, zip(*runs))) for runs in zip(*rounds)]
    return dict(zip(contestants, medians))


def duration(seconds):
    size, unit = (1, "s") if seconds >= 1 else (1e-3, "ms") if seconds >= 1e-3 else (1e-6, "µs")
    return f"{seconds / size:.3g} {unit}"


def ratio(ours, theirs):
    if math.isnan(theirs):
        return "refuses these data"
    digits = 0 if theirs > 10 * ours else 2 if theirs > ours / 20 else 3
    return f"{duration(theirs)}: {theirs / ours:.{digits}f}×"


def row(work, results, pythons):
    ours = results[pythons[0]][0]
    cells = [duration(results[python][0]) for python in pythons if python in results]
    for peer in ["R"] if work.job == "expression" else BOTH:
        cells.append(ratio(ours, results[peer][0]) if peer in results else "")
    if work.is_whole:
        cells.append(f"{results[pythons[0]][1]:.0f} / {results['R'][1]:.0f}")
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
            result = ratio(ours / 1e6, theirs / 1e6)
        else:
            result = f"{ours / theirs:.1f} calls"
        rows.append([name, duration(ours / 1e6), other, result])
    return table(["Call", "regress", "Beside", "Its time, and the ratio"], rows)


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def slow_functions(python):
    """The rows of `reference.growth` that take longest on its largest data."""
    rows = [
        line.split("|") for line in output_of(python, "-m", "reference.growth").splitlines()[2:]
    ]
    times = sorted((float(cells[-3].replace(",", "")), cells[1].strip()) for cells in rows)
    slow = [f"{name} ({ms / 1000:.0f} s)" for ms, name in reversed(times) if ms > SLOW_MS]
    return ",\n".join(", ".join(slow[k : k + 3]) for k in range(0, len(slow), 3))


def page(results, pythons, seed):
    versions = [output_of(python, "--version") for python in pythons]
    processor = re.search(r"Model name: *(.*)", output_of("lscpu"))[1]

    def of(works, *headings):
        return table(["Job", *headings], [row(work, results[work], pythons) for work in works])

    template = (HERE / "performance.md.in").read_text(encoding="utf-8")
    return template.format(
        machine=f"{platform.system()}, {os.cpu_count()} cores, {processor}",
        r=output_of("Rscript", "-e", "cat(format(getRversion()))"),
        peers=", ".join(f"{name} {version(name)}" for name in ("statsmodels", "scipy", "mpmath")),
        python=platform.python_version(),
        seed=seed,
        files=of(FILES, *versions, *BOTH, "Peak MB, and R's"),
        fits=of(FITS, *versions, *BOTH),
        others=of(OTHERS, versions[0], "R"),
        large=of(LARGE, versions[0], "R"),
        distributions=distribution_table(),
        slow=slow_functions(pythons[0]),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pythons", nargs="+")
    parser.add_argument("--only", default="")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="for the data")
    options, results = parser.parse_args(), {}
    for work in FILES + FITS + OTHERS + LARGE:
        if options.only in f"{work.job} {work.name}":
            results[work] = measure(work, options.pythons, options.seed)
            print(work.job, *row(work, results[work], options.pythons), sep=" | ", flush=True)
    if not options.only:
        PAGE.write_text(page(results, options.pythons, options.seed), encoding="utf-8")


if __name__ == "__main__":
    main()
