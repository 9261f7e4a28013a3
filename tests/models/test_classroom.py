"""Results published in courses on regression, and R's own text for them."""

from decimal import Decimal

import pytest

import regress as rg
from reference.record import recorded

R = recorded("classroom")


def assert_published(values, texts):
    """Each value rounds to the published digits."""
    published = list(map(Decimal, texts.split()))
    assert [
        Decimal(x).quantize(digits) for x, digits in zip(values, published, strict=True)
    ] == published


def test_algae():
    algae = rg.dataset("algae")
    m = rg.lm("biomass ~ conductivity", algae)
    s = rg.summary(m)
    X, y = rg.cbind(1, algae["conductivity"]), algae["biomass"]
    assert list(rg.solve(X.T @ X) @ X.T @ y) == list(rg.coef(m)) == list(rg.coef(rg.lm_fit(X, y)))
    assert_published(rg.coef(m), "5.2964689 0.5035548")
    assert_published(s.coefficients[:, "Std. Error"], "1.57178 0.02568")
    assert_published(s.coefficients[:, "t value"], "3.369732 19.609446")
    assert_published(rg.coef(m) / rg.sqrt(rg.diag(rg.vcov(m))), "3.369732 19.609446")
    assert_published(s.coefficients[:, "Pr(>|t|)"], "0.001492023 1.475e-24")
    assert_published(
        rg.resid(m)[:6], "-0.6838937 -1.2149034 -7.8576927 -3.0109473 1.7076481 6.1773586"
    )
    assert_published(
        [s.sigma, s.r_squared, s.adj_r_squared, s.f_statistic], "4.649 0.8890251 0.8867 384.5"
    )
    assert s.df_residual == 48
    assert str(s) == R["algae"]


def test_a_tail_by_subtraction_halves_the_algae_p_value():
    t = rg.summary(rg.lm("biomass ~ conductivity", rg.dataset("algae"))).coefficients[1, "t value"]
    assert 1 - rg.pt(t, 48) == 0
    assert_published([1 - rg.pt(t, 48) + rg.pt(-t, 48)], "7.377061e-25")


def test_mtcars():
    cars = rg.dataset("mtcars")
    m = rg.lm("mpg ~ wt", cars)
    s = rg.summary(m)
    assert_published([*rg.coef(m), *s.coefficients[:, 1]], "37.2851 -5.3445 1.8776 0.5591")
    assert_published([s.sigma, s.df_residual, s.p_value], "3.046 30 1.294e-10")
    assert_published([s.r_squared, rg.cor(cars["mpg"], cars["wt"]) ** 2], "0.7528328 0.7528328")
    assert_published([s.f_statistic, s.coefficients["wt", "t value"] ** 2], "91.375 91.375")
    assert str(s) == R["mtcars"]


def test_mtcars_against_the_mean_alone():
    cars = rg.dataset("mtcars")
    table = rg.anova(rg.lm("mpg ~ wt", cars), rg.lm("mpg ~ 1", cars))
    assert_published(
        [*table[:, "RSS"], table[1, "Df"], table[1, "Sum of Sq"]], "278.32 1126.05 -1 -847.73"
    )
    assert str(table) == R["anova"]


def test_galton():
    m = rg.lm("child ~ parent", rg.dataset("galton"))
    assert_published([*rg.coef(m), rg.nobs(m)], "23.9415302 0.6462906 928")
    assert str(rg.summary(m)) == R["galton"]


@pytest.mark.parametrize(
    ("species", "one", "two"),
    [
        ("setosa", "3.222051 0.8371922 0.0541735", "2.894802 0.7024807 0.2465031 0.06552462"),
        ("versicolor", "1.372863 1.053648 0.4408943", "1.253725 0.9286206 0.06688364 0.4447179"),
        ("virginica", "1.694773 0.6314052 0.2891514", "1.064831 0.535256 0.1485483 0.3470709"),
    ],
)
def test_iris_by_species(species, one, two):
    rows = rg.split(rg.dataset("iris"), "Species")[species]
    for right, published, text in zip(
        ["Petal.Width", "Petal.Width + Petal.Length"], [one, two], R[species]
    ):
        m = rg.lm(f"Sepal.Width ~ {right}", rows)
        assert_published([*rg.coef(m), rg.summary(m).r_squared], published)
        assert str(rg.summary(m)) == text


@pytest.mark.parametrize("key", [key for key in R if key.startswith("confint")])
def test_intervals_print_as_in_r(key):
    m = rg.lm("mpg ~ wt", rg.dataset("mtcars"))
    assert str(rg.confint(m, level=float(key.split()[1]))) == R[key]


def test_predictions_print_as_in_r():
    m = rg.lm("mpg ~ wt", rg.dataset("mtcars"))
    assert str(rg.predict(m, {"wt": [2, 3]}, se_fit=True)) == R["se_fit"]
    assert str(rg.predict(m, {"wt": [3]}, interval="prediction")) == R["interval"]
