"""The normal, t, F and chi-squared distributions, and R's random numbers."""
