"""R's layout of numbers and tables, from plain values."""
