"""Vectors and matrices, and the ways to solve equations with them."""
