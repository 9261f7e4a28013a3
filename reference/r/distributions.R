# The d, p and q functions at their edges, and on a small grid of everyday arguments.
source("reference/r/_common.R")

# Each row: lower.tail, log, result, then the arguments.
calls <- function(name, firsts, parameters) {
  rows <- list()
  grid <- expand.grid(c(list(firsts), parameters))
  is_density <- startsWith(name, "d")
  for (lower in if (is_density) TRUE else c(TRUE, FALSE)) for (log in c(FALSE, TRUE)) {
    switches <- if (is_density) list(log = log) else list(lower.tail = lower, log.p = log)
    for (i in seq_len(nrow(grid))) {
      arguments <- unname(as.list(grid[i, ]))
      if (log && startsWith(name, "q")) arguments[[1]] <- log(arguments[[1]])
      result <- suppressWarnings(do.call(name, c(arguments, switches)))
      rows[[length(rows) + 1]] <- c(list(lower, log, result), arguments)
    }
  }
  rows
}

degrees <- c(1, 2, 3, Inf, NaN)
laws <- list(
  t = list(degrees), f = list(degrees, c(1, 5, Inf)), chisq = list(degrees),
  norm = list(c(-Inf, 1, Inf, NaN), c(0, 2, Inf))
)
places <- c(-Inf, -1, 0, 1, 2.5, Inf, NaN)
entries <- list()
for (law in names(laws)) for (letter in c("d", "p", "q")) {
  name <- paste0(letter, law)
  entries[[name]] <- calls(name, if (letter == "q") c(0, 0.25, 0.875, 1, NaN) else places, laws[[law]])
}
record("distributions", entries)
