"""The step of a straight line that needs no matrix."""

from regress.explanation.steps import Line, Step, added, number, operand
from regress.explanation.values import LinearValues, digits_of
from regress.mathematics.correlation import intercept, slope, sum_of_cross_products
from regress.mathematics.moments import mean, sum_of_squared_deviations
from regress.numbers.bounded import bounded
from regress.numbers.deviations import exactly
from regress.numbers.precision import precisely

CORRELATION = "regress.mathematics.correlation"


def is_line(v: LinearValues) -> bool:
    """Whether y is fitted to a column of ones and one of numbers, with nothing special."""
    if not (len(v.names) == v.p == 2 and v.weights is None and v.offset is None):
        return False
    return 0 in v.model.intercept and v.x(0, 0) == 1 and v.model.columns[1].values.cells is None


def line_step(v: LinearValues) -> Step:
    """The slope and the intercept, from the means and the sums about them."""
    x, y = v.model.columns[1].values.values, v.model.y
    exact = (
        exactly(mean, x),
        exactly(mean, y),
        exactly(sum_of_squared_deviations, x, power=2),
        exactly(sum_of_cross_products, x, y),
        exactly(slope, x, y) / x.unit**2,  # `exactly` gives the unit of x times that of y
        exactly(intercept, x, y) / x.unit,
    )
    x_bar, y_bar, sxx, sxy, b1, b0 = precisely(lambda: [digits_of(bounded(e)) for e in exact])

    def dx(i: int) -> str:
        return f"({number(v.x(i, 1))} − {operand(x_bar)})"

    products = added(v.rows, lambda i: f"{dx(i)} × ({number(v.y(i))} − {operand(y_bar)})")
    return Step(
        "The same line without matrices",
        ("Sxx = Σ (xᵢ − x̄)²", "Sxy = Σ (xᵢ − x̄) (yᵢ − ȳ)", "β₁ = Sxy / Sxx", "β₀ = ȳ − β₁ x̄"),
        "With one predictor x, the equations can be solved by hand. The slope compares how x and "
        "y vary together with how x varies alone. The line goes through the point of the means.",
        (f"{CORRELATION}.slope", f"{CORRELATION}.intercept"),
        (
            Line(f"Sxx = {added(v.rows, lambda i: dx(i) + '²')} = {number(sxx)}"),
            Line(f"Sxy = {products} = {number(sxy)}"),
            Line(f"β₁ = {operand(sxy)} / {number(sxx)} = {number(b1)}"),
            Line(f"β₀ = {number(y_bar)} − {operand(b1)} × {operand(x_bar)} = {number(b0)}"),
        ),
    )
