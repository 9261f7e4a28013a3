"""From the text of a formula to its terms, and from the terms to the columns of X."""
