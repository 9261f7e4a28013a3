"""Pictures of data and models, as SVG.

The statistics in them come from the rest of the library. Layout uses floats, but only operations
that IEEE 754 defines to the last bit, so a figure is the same on every platform.
"""

from regress.plots.diagnostics import plot_diagnostics
from regress.plots.figure import Figure
from regress.plots.scatter import plot, plot_residuals
from regress.plots.significance import plot_test

__all__ = ["Figure", "plot", "plot_diagnostics", "plot_residuals", "plot_test"]
