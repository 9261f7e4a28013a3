"""The forms that a generalised model's input may take, and what is said of bad input."""

import json
import math
import pickle

import pytest

import regress as rg
from regress.models.generalised import ascent, separation
from regress.numbers.column import Column

CARS = rg.dataset("mtcars")
X, Y = [1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1]


def binomial(formula="y ~ x", weights=None, link=None, **columns):
    data = {"x": X, "y": Y} | columns
    return rg.glm(formula, data, family="binomial", link=link, weights=weights)


def poisson(formula="y ~ x", **columns):
    return rg.glm(formula, {"x": X, "y": Y} | columns, family="poisson")


G = binomial()


def test_a_binary_response_may_be_logical_or_two_levels():
    words = ["yes" if y else "no" for y in Y]
    for y in (list(map(bool, Y)), words, rg.factor(words, levels=["never", "no", "yes"])):
        assert binomial(y=y).coefficients.to_dict() == G.coefficients.to_dict()
    backwards = binomial(y=rg.factor(words, levels=["yes", "no"]))
    assert list(-backwards.coefficients) == list(G.coefficients)


def test_counts_proportions_and_single_trials_give_one_fit():
    s, f = [0, 1, 1, 3, 2, 4], [4, 3, 3, 1, 2, 0]
    counts = binomial("cbind(s, f) ~ x", s=s, f=f)
    shares = binomial(y=[k / 4 for k in s], weights=[4] * 6)
    trials = binomial(x=X * 2, y=[1] * 6 + [0] * 6, weights=s + f)
    tables = [rg.summary(g).coefficients.to_dict() for g in (counts, shares, trials)]
    assert tables[0] == tables[1] == tables[2]
    assert rg.aic(counts) == rg.aic(shares)
    assert not binomial(y=[0.3333, 0, 0.3333, 0.6667, 1, 1], weights=[3] * 6).first_not_whole


def test_a_row_with_no_trials_or_a_missing_count_is_not_an_observation():
    g = binomial("cbind(y, f) ~ x", x=[*X, 7, 8], y=[*Y, 0, None], f=[*(1 - y for y in Y), 0, 2])
    assert (rg.nobs(g), list(g.coefficients)) == (6, list(G.coefficients))
    assert rg.fitted(g)[6] == rg.predict(G, {"x": 7}, type="response")[0]
    assert (rg.resid(g)[6], len(rg.hatvalues(g))) == (0, 6)
    assert "(1 observation deleted due to missingness)" in str(rg.summary(g))


def test_a_gaussian_glm_is_the_linear_model():
    g, m = (fit("mpg ~ wt + offset(qsec)", CARS, weights="hp") for fit in (rg.glm, rg.lm))
    assert rg.summary(g).coefficients.to_dict() == rg.summary(m).coefficients.to_dict()
    assert (rg.aic(g), list(rg.resid(g))) == (rg.aic(m), list(rg.resid(m, "pearson")))


def test_an_interval_for_the_mean_is_that_of_the_link_bent():
    link = rg.predict(G, {"x": [0, 3.5, None]}, interval="confidence", se_fit=True)
    mean = rg.predict(G, {"x": [0, 3.5, None]}, interval="confidence", type="response")
    assert link.fit[0, "upr"] == pytest.approx(link.fit[0, "fit"] + 1.959963985 * link.se_fit[0])
    for end in ("fit", "lwr", "upr"):
        assert mean[0, end] == pytest.approx(1 / (1 + math.exp(-link.fit[0, end])), rel=1e-14)
    assert mean[1, "fit"] == 0.5 and math.isnan(mean[2, "lwr"])


def test_predictions_beyond_the_range_of_a_float():
    far = {"x": [-1e30, -1e4, 1e4, 1e30]}
    for link in ("logit", "probit"):
        g = rg.glm("y ~ x", {"x": X, "y": Y}, family="binomial", link=link)
        assert list(rg.predict(g, far, type="response")) == [0, 0, 1, 1]
    assert list(rg.predict(poisson(), far, type="response")) == [0, 0, math.inf, math.inf]


def test_an_aliased_column_has_no_interval_and_limits_prediction():
    g = binomial("y ~ x + z", z=[2 * x for x in X])
    assert math.isnan(rg.confint(g)["z", 0]) and rg.confint(g)["x", 0] == rg.confint(G)["x", 0]
    with pytest.warns(rg.RegressWarning, match="not estimable"):
        assert math.isnan(rg.predict(g, {"x": 1, "z": 5}, type="response")[0])


def test_update_step_and_pickling_keep_the_family():
    g = rg.glm("am ~ mpg + carb", CARS, family="binomial", link="probit", subset="hp < 300")
    for other in (rg.update(g, "~ . - carb"), rg.step(g, trace=False)):
        assert 'family = binomial(link = "probit")' in other.call
    for x in (g, rg.summary(g, robust="HC1")):
        assert str(pickle.loads(pickle.dumps(x))) == str(x)


def test_a_summary_as_data_and_as_html():
    s = rg.summary(G)
    assert json.loads(json.dumps(s.to_dict()))["link"] == "logit"
    assert "Pr(&gt;|z|)" in s._repr_html_() and "Null deviance" in s._repr_html_()


def test_the_iterations_climb_to_the_fit():
    record = G.iterations()
    deviances = [deviance for _, deviance in record]
    assert record[0][0] == [0, 0] and deviances[0] == pytest.approx(12 * math.log(2))
    assert deviances == sorted(deviances, reverse=True)
    assert record[1][0] == pytest.approx([-2.8, 0.8])  # least squares on z = ±2
    assert (record[-1][0], len(record)) == (list(G.coefficients), rg.summary(G).iterations + 1)


def test_only_clear_overdispersion_gets_a_note():
    spread = poisson(y=[0, 40, 3, 55, 1, 30])
    assert 'Try family="quasipoisson"' in str(rg.summary(spread))
    assert "overdispersed" in str(rg.summary(binomial("cbind(30 * y, 30 - 29 * y) ~ x")))
    tallied = rg.glm("y ~ 1", {"y": [0, 1, 2, 3]}, family="poisson", weights=[37, 37, 18, 8])
    for g in (poisson(y=[3, 9, 4, 10, 5, 12]), G, tallied, binomial(weights=[50] * 6)):
        assert not rg.summary(g).notes


def test_several_criteria_are_named():
    null = rg.update(G, "~ 1")
    assert list(rg.aic(G, null).row_labels) == ["y ~ x", "y ~ 1"]
    assert rg.bic(full=G, null=null)["null", "BIC"] == rg.bic(null)
    assert rg.aic(G, poisson()).row_labels[1] == "y ~ x (poisson, log)"
    assert len(set(rg.aic(G, G).row_labels)) == 2


def test_counts_that_are_not_whole_have_no_likelihood():
    with pytest.warns(rg.RegressWarning, match='whole number in row 2.*"quasipoisson"'):
        assert math.isnan(rg.aic(poisson(y=[1, 1.5, 2, 3, 4, 5])))
    with pytest.warns(rg.RegressWarning, match="successes or of trials is not a whole number"):
        assert math.isnan(rg.log_lik(binomial(y=[0, 0.5, 0, 1, 0.5, 1])))


def test_a_candidate_that_separates_is_left_out_and_named():
    g = rg.glm("am ~ wt", CARS, family="binomial")
    with pytest.warns(rg.RegressWarning, match=r"\+ qsec is not tried.*complete separation"):
        assert list(rg.add1(g, "~ . + hp + qsec").row_labels) == ["<none>", "hp"]


def test_separation_among_many_columns():
    """Every level of g has both outcomes. Only a − b, which is 1 in one success, tells anything."""
    a = [i % 7 for i in range(100)]
    data = {"g": [f"g{i // 4}" for i in range(100)], "y": [1, 0] * 50, "a": a, "b": [-1, *a[1:]]}
    with pytest.raises(rg.RegressError, match=r"for 'a', 'b': .* of row 1 perfectly"):
        rg.glm("y ~ g + a + b", data, family="binomial")


def test_separated_rows_that_the_steps_hide_are_named_too(monkeypatch):
    """The first search is narrowed to a alone. Only a fit of the other rows shows b."""
    search = separation.free_columns

    def narrowed(groups, *hint):
        return [25] if len(groups.X.columns) == 27 else search(groups, *hint)

    monkeypatch.setattr(separation, "free_columns", narrowed)
    a, b = ([int(i == k) for i in range(100)] for k in (0, 9))
    data = {"g": [f"g{i // 4}" for i in range(100)], "y": [1, 0] * 50, "a": a, "b": b}
    with pytest.raises(rg.RegressError, match=r"for 'a', 'b': .* of row 1, row 10 perfectly"):
        rg.glm("y ~ g + a + b", data, family="binomial")


def test_the_count_of_iterations_does_not_depend_on_the_platforms_exp(monkeypatch):
    """Even when the last step is as near as can be to the length at which the steps stop."""
    lengths = G.precisely(lambda fit: [ascent.length_of(*step) for step in fit.ascent.path()])
    monkeypatch.setattr(ascent, "CLOSE", float(lengths[-2]) + 1e-17)
    exp, counts = math.exp, set()
    for error in (-4e-16, 0, 4e-16):
        monkeypatch.setattr(math, "exp", lambda x, e=error: exp(x) * (1 + e * math.cos(1e9 * x)))
        counts.add(rg.summary(binomial()).iterations)
    assert counts == {len(lengths) - 1}


def test_a_resample_starts_from_the_models_own_fit():
    again = G.refit(counts=Column([2] * 6))
    assert again.precisely(lambda fit: (fit.ascent.count(), float(fit.beta[1]))) == (
        1,
        G.coefficients[1],
    )


def test_an_iteration_that_does_not_converge_raises(monkeypatch):
    monkeypatch.setattr(ascent, "MOST_STEPS", 2)
    with pytest.raises(rg.RegressError, match="did not converge"):
        binomial()


GROUPS = list("aabbcc")
QUASI = rg.glm("y ~ x", {"x": X, "y": Y}, family="quasipoisson")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: binomial(y=[0, 0, 0, 1, 1, 1]), r"for '\(Intercept\)', 'x': .*complete sep"),
        (lambda: binomial(x=[1, 2, 3, 3, 5, 6], y=[0, 0, 0, 1, 1, 1]), "row 1, .*partial sep"),
        (lambda: binomial("y ~ g", g=GROUPS, y=[0, 1, 0, 1, 1, 1]), "for 'gc': .*row 5, row 6 p"),
        (lambda: binomial(y=[1] * 6), "complete separation"),
        (lambda: binomial(weights=[1, 1, 0, 1, 1, 1]), "complete separation"),
        (lambda: poisson("y ~ g", g=GROUPS, y=[1, 2, 0, 0, 3, 0]), "for 'gb': every count is 0"),
        (lambda: poisson("y ~ g", g=GROUPS), r"for '\(Intercept\)', 'gb', 'gc': .* row 1, row 2,"),
        (lambda: poisson(y=[0] * 6), "every count is 0"),
        (lambda: poisson(y=[0, 0, 0, 0, 0, 7]), "no finite estimate"),
        (lambda: poisson(y=[1, 2, -3, 4, 5, 6]), "y is -3 in row 3, but a count cannot be neg"),
        (lambda: poisson(y=GROUPS), "the response y must be numbers"),
        (lambda: poisson(y=[1, 2, math.inf, 4, 5, 6]), "y is inf in row 3"),
        (lambda: poisson("y ~ offset(1e6 * x)"), r"06 in row 1 to 6e.06 .*offset\(log\(t\)\)"),
        (lambda: poisson("cbind(y, x) ~ 1"), 'cbind.*family="binomial"'),
        (lambda: binomial(y=[0, 1.5, 0, 1, 0, 1]), "y is 1.5 in row 2, .* from 0 to 1"),
        (lambda: binomial(y=[0, 1, 0, -0.1, 0, 1]), "y is -0.1 in row 4"),
        (lambda: binomial(y=GROUPS), "y has 3: the third to appear is 'c', in row 5"),
        (lambda: binomial("cbind(y, 3 - x) ~ 1"), "failures, 3 - x, is -1 in row 4"),
        (lambda: binomial("cbind(y) ~ x"), r"cbind\(successes, failures\)"),
        (lambda: binomial("cbind(0, 0 * y) ~ x"), "no rows are left"),
        (lambda: binomial(weights=[1, 1, -1, 1, 1, 1]), "negative, but in row 3"),
        (lambda: rg.glm("am ~ wt", CARS, family="gamma"), "no family 'gamma'"),
        (lambda: rg.glm("am ~ wt", CARS, family="poisson", link="logit"), "only 'log'"),
        (lambda: rg.predict(G, interval="prediction"), "no prediction interval"),
        (lambda: rg.predict(G, type="terms"), "'link', 'response'"),
        (lambda: rg.resid(G, "partial"), "type of residuals"),
        (lambda: rg.anova(G, poisson()), "differ in family or link"),
        (lambda: rg.anova(G, binomial("y ~ I(x^2)")), "not nested"),
        (lambda: rg.confint(binomial(weights=[1e-30] * 6, link="probit")), "did not converge"),
        (lambda: rg.confint(binomial(x=[1, 2, 3, 4, 5, 1e30])), "did not converge"),
        (lambda: rg.step(QUASI), "no AIC"),
        (lambda: rg.add1(G, "~ x"), "no term to add"),
        (lambda: rg.add1(G, "~ . + z"), "no column 'z'"),
        (lambda: rg.aic(), "needs a fitted model"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(rg.RegressError, match=message):
        call()


def test_lm_points_a_response_of_two_outcomes_to_glm():
    with pytest.raises(rg.RegressError, match='use a glm with family="binomial"'):
        rg.lm("y ~ x", {"x": [1, 2, 3], "y": ["no", "yes", "no"]})
