"""What compares the library with outside authorities: R, mpmath, NIST, scipy, statsmodels."""
