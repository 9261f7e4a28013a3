"""Linear models: the fit, and everything that is computed from it."""
