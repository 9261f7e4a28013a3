# R's draws for its default generator. Each case ends with one more uniform draw, which shows
# whether it spent the same number of random words.
source("reference/r/_common.R")

case <- function(seed, f, ...) {
  set.seed(seed)
  draws <- suppressWarnings(do.call(f, list(...)))
  list(seed = seed, f = f, arguments = list(...), draws = I(draws), after = runif(1))
}

# Draws from a state whose next words are chosen, to reach what a seed almost never does.
forced <- function(words, f) {
  set.seed(1)
  state <- .Random.seed
  state[2] <- 1L
  state[3 + seq_along(words)] <- words
  assign(".Random.seed", state, globalenv())
  list(state = I(state[-(1:2)][1:8]), f = f, draws = I(do.call(f, list(1))))
}

seeds <- c(0, 1, 42, -7, 2147483647, -2147483647)
tied <- function(n) (seq_len(n) * 7) %% 5
record("random", list(
  runif = c(lapply(seeds, case, "runif", n = 5), list(
    case(2, "runif", n = 700, min = 5, max = 100),
    case(3, "runif", n = 4, min = c(0, 1, 2, -3.5), max = c(1, 1, 7, 0.1)),
    case(3, "runif", n = 0)
  )),
  rnorm = c(lapply(seeds, case, "rnorm", n = 5), list(
    case(2, "rnorm", n = 1000),
    case(123, "rnorm", n = 10, mean = 1:10),
    case(4, "rnorm", n = 4, mean = c(10, 20, 30, 40), sd = c(1, 0, 2.5, 0.1))
  )),
  missing = case(5, "rnorm", n = 3, mean = c(1, NA, 3)),
  sample = c(
    lapply(c(1, 2, 5, 16, 17, 100), function(n) case(n, "sample", x = n)),
    lapply(c(6, 32768, 32769, 65536, 65537, 2^31, 2^32 + 1, 4.5e15),
           function(n) case(6, "sample", x = n, size = 12, replace = TRUE)),
    lapply(c(1e5, 1e7, 1e7 + 1, 1e12), function(n) case(7, "sample", x = n, size = 40)),
    lapply(c(2, 3, 4, 7, 12, 33), function(n)
      case(n, "sample", x = n, size = 30, replace = TRUE, prob = rep(1, n))),
    lapply(c(6, 11, 50, 250, 251, 252, 600), function(n)
      case(n, "sample", x = n, size = 60, replace = TRUE, prob = tied(n))),
    lapply(c(6, 11, 50, 300), function(n)
      case(n, "sample", x = n, size = n %/% 2, prob = tied(n))),
    list(
      case(8, "sample", x = 300, size = 1, prob = tied(300)),
      case(8, "sample", x = 300, size = 50, replace = TRUE, prob = rep(1, 300)),
      case(8, "sample", x = 400, size = 50, replace = TRUE, prob = (1:400)^4),
      case(9, "sample", x = 5, prob = c(0.1, 0.4, 0.2, 0.05, 0.25)),
      case(10, "sample", x = c(2.5, -1, 7, 0.1)),
      case(11, "sample", x = c("a", "b", "c"), size = 9, replace = TRUE, prob = c(5, 3, 2)),
      case(12, "sample", x = 9, size = 0)
    )
  ),
  forced = list(forced(0L, "runif"), forced(c(0L, 0L), "rnorm"), forced(c(0L, 12345L), "rnorm"))
))
