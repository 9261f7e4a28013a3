"""What each option prints. The expected text and numbers are R's, or worked out by hand."""

import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest

import regress as rg

SUMMARY = """
Call:
lm(formula = mpg ~ wt, data = mtcars)

Residuals:
    Min      1Q  Median      3Q     Max$
-4.5432 -2.3647 -0.1252  1.4096  6.8727$

Coefficients:
            Estimate Std. Error t value Pr(>|t|)   $
(Intercept)  37.2851     1.8776  19.858  < 2e-16 ***
wt           -5.3445     0.5591  -9.559 1.29e-10 ***
---
Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1

Residual standard error: 3.046 on 30 degrees of freedom
Multiple R-squared:  0.7528,\tAdjusted R-squared:  0.7446$
F-statistic: 91.38 on 1 and 30 DF,  p-value: 1.294e-10

""".replace("$", " ")


def near(expected, rel=1e-10):
    return pytest.approx(expected, rel=rel, abs=0)


def column(data, heading="Estimate"):
    return [row[heading] for row in data["coefficients"].values()]


def words(path):
    return " ".join(ElementTree.parse(path).getroot().itertext())


def test_the_summary_is_rs_text(command):
    assert command("mpg ~ wt", "mtcars") == (0, SUMMARY, "")


def test_options_add_rs_tables_below_the_summary(command):
    Path("new.csv").write_text("wt\n3\nNA\n")
    more = "--anova", "--confint", "--predict", "new.csv", "--level", "0.9"
    status, out, err = command("mpg ~ wt", "mtcars", *more)
    assert (status, err) == (0, "")
    assert out.startswith(SUMMARY + "Analysis of Variance Table\n")
    assert "\nwt         1 847.73  847.73  91.375 1.294e-10 ***\n" in out
    assert out.endswith("""

Confidence intervals:
                  5 %      95 %
(Intercept) 34.098303 40.471950
wt          -6.293412 -4.395531

Predictions, with 90% prediction intervals:
       fit      lwr      upr
1 21.25171 15.99785 26.50557
2       NA       NA       NA
""")


def test_a_file_wins_over_the_data_set_of_its_name_but_a_folder_does_not(command):
    Path("mtcars").write_text("wt,mpg\n1,2\n2,3\n3,7\n")
    Path("iris").mkdir()
    assert column(command("mpg ~ wt", "mtcars", "--json").data) == [-1, 2.5]
    assert command("Sepal.Width ~ 1", "iris", "--json").data["nobs"] == 150


def test_json_has_the_nearest_floats(command):
    data = command("y ~ x", "d.csv", "--json", "--anova").data
    assert column(data) == [-4 / 5, 78 / 35]
    assert data["anova"]["x"]["Sum Sq"] == 3042 / 35
    assert data["anova"]["Residuals"]["F value"] is None


def test_json_spells_out_infinities(command):
    Path("line.csv").write_text("x,y\n1,-1\n2,-2\n3,-3\n")
    assert column(command("y ~ x", "line.csv", "--json").data, "t value") == [None, "-Infinity"]


def test_json_keeps_rows_that_share_a_name(command):
    Path("d.csv").write_text("x,y\n1,2\n2,3\n3,7\n")
    Path("named.csv").write_text(",x\na,1\na,2\nb,3\n")
    rows = command("y ~ x", "d.csv", "--predict", "named.csv", "--json").data["predictions"]
    assert [(row["row"], row["fit"]) for row in rows] == [("a", 1.5), ("a", 4), ("b", 6.5)]


@pytest.mark.parametrize("weights", ["w", "W", "w / 3", "weight (g)"])
def test_weights_are_a_column_of_any_name_or_an_expression(command, weights):
    if " (" in weights:
        Path("d.csv").write_text(Path("d.csv").read_text().replace("w", weights))
    data = command("y ~ x", "d.csv", "--weights", weights, "--json").data
    assert column(data) == near([-1.38815789474, 2.34868421053])


def test_subset(command):
    data = command("mpg ~ wt", "mtcars", "--subset", "cyl > 4", "--json").data
    assert column(data) == near([28.385504307521, -3.167957311596])


@pytest.mark.parametrize(
    ("kind", "errors"),
    [([], [1.04691557559, 0.256211347099]), (["hc1"], [0.75041575778, 0.179250138758])],
)
def test_robust_errors(command, kind, errors):
    data = command("y ~ x", "d.csv", "--robust", *kind, "--json").data
    assert column(data, "Std. Error") == near(errors)


def test_robust_reaches_intervals_and_explanation_and_says_what_it_does_not(command):
    more = "--confint", "--explain", "--anova", "--json"
    result = command("y ~ x", "d.csv", "--robust", "HC1", *more)
    assert result.data["confint"]["x"] == near({"lwr": 1.730893258210, "upr": 2.726249598933})
    assert "0.1792501" in result.data["explanation"]
    assert result.err.startswith("regress: warning: --robust does not apply to --anova, where")


def test_kinds_of_interval(command):
    Path("new.csv").write_text("wt\n3\n")
    predict = "mpg ~ wt", "mtcars", "--json", "--predict", "new.csv", "--interval"
    (row,) = command(*predict, "confidence").data["predictions"]
    assert [row["lwr"], row["upr"]] == near([20.12443558741, 22.37898731094])
    assert command(*predict, "none").data["predictions"] == [{"row": "1", "fit": row["fit"]}]


def test_a_prediction_interval_uses_the_new_rows_weight(command):
    Path("new.csv").write_text("x,w\n7,4\n")
    data = command("y ~ x", "d.csv", "--weights", "w", "--predict", "new.csv", "--json").data
    (row,) = data["predictions"]
    assert [row["lwr"], row["upr"]] == near([10.62453641152, 19.48072674637])


def test_figures_and_explanation(command):
    more = "--plot", "a.svg", "--diagnostics", "b.svg", "--level", "0.8", "--explain"
    status, out, _ = command("mpg ~ wt", "mtcars", *more)
    assert status == 0
    assert "80% confidence band" in words("a.svg")
    assert "leverage" in words("b.svg").lower()
    assert str(rg.explain(rg.lm("mpg ~ wt", rg.dataset("mtcars")))) in out


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (b"x\ty\n1\t2\n2\t3\n3\t7\n", ["--sep", "tab"]),
        (b"x\ty\n1\t2\n2\t3\n3\t7\n", ["--sep", "\\t"]),
        (b"x:y\n1:2\n2:3\n3:7\n", ["--sep", ":"]),
        (b"x;y\n1,000;2\n2,000;3\n3,000;7\n", ["--decimal", ","]),
        (b"x,y\n1,2\n2,3\n4,-999\n?,1\n3,7\n", ["--na", "-999", "--na", "?"]),
        (b"a,b\nx,y\n1,2\n2,3\n3,7\n", ["--skip", "1"]),
        (b"x,y,caf\xe9\n1,2,0\n2,3,0\n3,7,0\n", ["--encoding", "cp1252"]),
        (b"A title\n\nx,y\n1,2\n2,3\nN/A,5\n3,7\n", []),
    ],
)
def test_the_readers_options(command, content, options):
    Path("odd.csv").write_bytes(content)
    assert column(command("y ~ x", "odd.csv", "--json", *options).data) == [-1, 2.5]


def test_odd_names_stay_text(command):
    Path("odd.csv").write_text('"<b>&""",=1+1,a_b%\n1,2,u\n2,3,u\n3,7,u\n')
    arguments = '`=1+1` ~ `<b>&"`', "odd.csv", "--by", "a_b%", "--plot", "a.svg", "--json"
    data = command(*arguments).data
    assert list(data["groups"]["u"]["coefficients"]) == ["(Intercept)", '`<b>&"`']
    assert "a_b% = u" in words("a-u.svg")


def test_version_and_help(command):
    assert command("--version") == (0, f"regress {rg.__version__}\n", "")
    status, out, _ = command("--help")
    assert status == 0
    assert max(map(len, out.splitlines())) <= 80


def test_the_examples_in_the_help_work(command):
    Path("trial.csv").write_text(Path("d.csv").read_text().replace("x,y,g", "dose,yield,site"))
    Path("new.csv").write_text("dose,site\n2,a\n")
    examples = command("--help").out.partition("examples:\n")[2].splitlines()
    assert {command(*shlex.split(line)[1:]).status for line in examples} == {0}


class TestGroups:
    def test_each_has_its_own_fit_and_the_dot_leaves_out_their_column(self, command):
        formula = "Sepal.Width ~ . - Sepal.Length"
        data = command(formula, "iris", "--by", "species", "--json").data
        assert data["by"] == "Species"
        assert [fit["r_squared"] for fit in data["groups"].values()] == near(
            [0.06552462, 0.4447179, 0.3470709], rel=2e-7
        )

    def test_the_subset_may_leave_a_group_out(self, command):
        more = "--by", "Species", "--subset", "Species != 'setosa'"
        status, out, err = command("Sepal.Width ~ .", "iris", *more)
        headings = [line for line in out.splitlines() if line.startswith("==")]
        assert headings == ["== Species = versicolor ==", "== Species = virginica =="]
        assert (status, err) == (0, "")

    def test_one_that_fails_is_named_and_does_not_lose_the_others(self, command):
        text, as_json = (command("y ~ log(z)", "d.csv", "--by", "g", *x) for x in ([], ["--json"]))
        assert text.status == as_json.status == 1
        assert text.err == as_json.err
        assert text.err.startswith("regress: g = a: log(z) is -inf in row 2")
        assert "Coefficients" in text.out.partition("== g = b ==")[2]
        assert list(as_json.data["groups"]["a"]) == ["error"]
        assert as_json.data["groups"]["b"]["nobs"] == 3

    def test_rows_without_a_group_are_counted(self, command):
        Path("d.csv").write_text(Path("d.csv").read_text() + "7,1,,1,1\n")
        status, _, err = command("y ~ x", "d.csv", "--by", "g")
        assert status == 0
        assert err == "regress: warning: left out 1 row of the data, where g is missing\n"

    @pytest.mark.parametrize(
        ("new", "expected"),
        [("x,g\n0,b\n0,a\n", [[("2", 0.5)], [("1", 1)]]), ("x\n0\n", [[("1", 0.5)], [("1", 1)]])],
    )
    def test_each_predicts_its_own_rows_or_else_all(self, command, new, expected):
        Path("new.csv").write_text(new)
        data = command("y ~ x", "d.csv", "--by", "g", "--predict", "new.csv", "--json").data
        groups = data["groups"].values()
        assert [[(p["row"], p["fit"]) for p in g["predictions"]] for g in groups] == expected

    def test_each_has_a_figure_in_the_folder_that_was_named(self, command):
        Path("d.csv").write_text(Path("d.csv").read_text().replace(",a,", ",../a,"))
        assert command("y ~ x", "d.csv", "--by", "g", "--plot", "fit.svg").status == 0
        assert {path.name for path in Path().glob("*.svg")} == {"fit-.._a.svg", "fit-b.svg"}
        assert "g = b" in words("fit-b.svg")
