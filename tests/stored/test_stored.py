"""What a release pickled opens, whole, in every later one.

Each `<version>.pickle` here was written by that release, by running this file. Never rewrite one.
"""

import pickle
from fractions import Fraction
from pathlib import Path

import pytest

import regress as rg

HERE = Path(__file__).parent
NEW = {"x": [7], "g": ["b"], "z": [1]}


def results():
    data = {"x": [1, 2, 3, 4, 5, 6, 7], "y": [2, 3, 7, 6, 11, 13, 9], "g": list("aababba")}
    table = rg.Table(data | {"z": [1, 0, 2, 5, 3, 4, None]}, name="d")
    m = rg.lm("log(y) ~ poly(x, 2) + g", table, weights=[1, 2, 1, 1, 2, 1, 3], subset="x > 0")
    return {
        "vector": rg.Vector({"a": Fraction(1, 3), "b": None}),
        "matrix": rg.solve([[1, 2], [3, 4]]),
        "table": table,
        "factor": table["g"],
        "model": m,
        "chosen model": rg.step(rg.lm("y ~ .", table), k=30, trace=False),
        "matrix model": rg.lm_fit(rg.cbind(1, data["x"]), data["y"]),
        "summary": rg.summary(m, robust="HC1"),
        "anova": rg.anova(m),
        "prediction": rg.predict(m, NEW, se_fit=True),
        "residuals": rg.resid(m),
        "qr": rg.qr(rg.model_matrix(m)),
        "cor_test": rg.cor_test(data["x"], data["y"]),
        "t_test": rg.t_test(data["x"], data["y"]),
    }


@pytest.mark.parametrize("path", sorted(HERE.glob("*.pickle")), ids=lambda path: path.stem)
def test_a_stored_result_is_the_same_as_a_fresh_one(path):
    stored, fresh = pickle.loads(path.read_bytes()), results()
    for name, result in stored.items():
        assert str(result) == str(fresh[name]), name
    assert (stored["vector"] * 3)["a"] == 1
    assert rg.nobs(stored["chosen model"]) == 6
    assert list(rg.predict(stored["model"], NEW)) == list(fresh["prediction"].fit)


if __name__ == "__main__":
    with open(HERE / f"{rg.__version__}.pickle", "xb") as file:
        pickle.dump(results(), file, protocol=4)
