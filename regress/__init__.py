"""R's linear models in pure Python, from first principles, with every digit right."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

# A public name loads its module on first use, so that a program pays only for what it calls.
_PUBLIC = {
    "errors": "RegressError RegressWarning",
    "algebra.vector": "Vector",
    "algebra.matrix": "Matrix cbind rbind diag",
    "algebra.elimination": "solve det",
    "algebra.cholesky": "chol",
    "algebra.householder": "qr",
    "algebra.functions": "sqrt log exp",
    "descriptive.moments": "mean var sd",
    "descriptive.quantiles": "quantile median",
    "descriptive.correlation": "cov cor",
    "descriptive.cor_test": "cor_test",
    "descriptive.t_test": "t_test",
    "distributions.t": "dt pt qt",
    "distributions.f": "df pf qf",
    "distributions.normal": "dnorm pnorm qnorm",
    "distributions.chi_squared": "dchisq pchisq qchisq",
    "distributions.random": "set_seed runif rnorm sample",
    "data.table": "Table split head",
    "data.factor": "factor",
    "data.csv_file": "read_csv",
    "data.datasets": "dataset",
    "models.fit": "lm lm_fit update",
    "models.accessors": "coef resid fitted sigma deviance df_residual nobs model_matrix",
    "models.covariance": "vcov",
    "models.summary": "summary",
    "models.intervals": "confint",
    "models.prediction": "predict",
    "models.anova": "anova",
    "models.likelihood": "log_lik aic bic",
    "models.selection": "drop1",
    "models.stepwise": "step",
    "models.diagnostics": "hatvalues rstandard rstudent cooks_distance",
    "models.collinearity": "vif",
    "plots": "plot plot_residuals plot_diagnostics plot_test",
    "explanation": "explain",
}
_HOMES = {name: module for module, names in _PUBLIC.items() for name in names.split()}
__all__ = list(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'regress' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"regress.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
