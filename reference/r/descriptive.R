# Means, quantiles, covariances, correlations and their tests, on R's own data sets.
source("reference/r/_common.R")

columns <- c(
  mtcars[c("mpg", "wt", "cyl", "qsec", "gear")],
  airquality[c("Ozone", "Solar.R", "Wind", "Temp")],
  list(
    drug1 = sleep$extra[1:10], drug2 = sleep$extra[11:20], one = 2.5, three = c(1, 2, 4),
    other = c(2, 1, 7), flat = rep(0.1, 10), tiny = sleep$extra[1:10] * 1e-12,
    huge = sleep$extra[11:20] * 1e12
  )
)

described <- lapply(columns[!names(columns) %in% "flat"], function(x) list(
  mean = mean(x, na.rm = TRUE), var = var(x, na.rm = TRUE), sd = sd(x, na.rm = TRUE),
  median = median(x, na.rm = TRUE), quartiles = printed(quantile(x, na.rm = TRUE))
))

probs <- list(c(0, 0.001, 1 / 3, 0.123456789, 0.5, 0.975, 1e-9, 0.999999999, NA), 0:150 / 150, 0.9)
quantiles <- lapply(probs, function(p) {
  q <- quantile(mtcars$mpg, p)
  list(probs = I(p), values = I(unname(q)), names = I(names(q)))
})

air <- c("Ozone", "Solar.R", "Wind", "Temp")
cars <- c("mpg", "wt", "cyl", "qsec", "gear")
grid <- expand.grid(
  f = c("cov", "cor"), method = c("pearson", "spearman", "kendall"),
  use = c("everything", "complete.obs", "na.or.complete", "pairwise.complete.obs"),
  shape = 1:3, stringsAsFactors = FALSE
)
grid <- subset(grid, f == "cor" | method == "pearson" | use != "pairwise.complete.obs")
shapes <- list(list(x = cars), list(x = air), list(x = air[-2], y = air[2:3]))
tables <- lapply(split(grid, seq_len(nrow(grid))), function(g) {
  shape <- shapes[[g$shape]]
  frames <- lapply(shape, function(names) as.data.frame(columns[names]))
  m <- do.call(g$f, c(frames, use = g$use, method = g$method))
  list(f = g$f, shape = shape, options = list(use = g$use, method = g$method),
       values = unname(m), text = printed(m))
})

# The tests see their arguments as x and y, so that R prints those names.
test <- function(f, first, second = NULL, ...) {
  x <- columns[[first]]
  y <- if (!is.null(second)) columns[[second]]
  h <- suppressWarnings(if (f == "cor_test") cor.test(x, y, ...) else t.test(x, y, ...))
  list(
    f = f, columns = I(c(first, second)), options = list(...), text = printed(h),
    numbers = unname(c(h$statistic, h$parameter, h$p.value, h$conf.int, h$estimate, h$stderr))
  )
}
tests <- list()
for (side in c("two.sided", "less", "greater")) for (level in c(0.95, 0.999, 0.4)) {
  each <- function(...) test(..., alternative = side, conf.level = level)
  tests <- c(tests, list(
    each("cor_test", "mpg", "wt"), each("cor_test", "Ozone", "Temp"),
    each("cor_test", "three", "other"), each("cor_test", "tiny", "huge"),
    each("cor_test", "drug1", "flat"),
    each("t_test", "mpg", mu = 20), each("t_test", "Ozone", mu = -1 / 3), each("t_test", "tiny"),
    each("t_test", "drug1", "drug2"), each("t_test", "drug1", "drug2", paired = TRUE),
    each("t_test", "drug1", "drug2", var.equal = TRUE, mu = 1e-5),
    each("t_test", "Ozone", "Solar.R", paired = TRUE, mu = -140), each("t_test", "Ozone", "Temp"),
    each("t_test", "one", "three", var.equal = TRUE), each("t_test", "tiny", "huge"),
    each("t_test", "flat", "drug2")
  ))
}

record("descriptive", list(
  columns = lapply(columns, I), described = described, quantiles = quantiles,
  tables = unname(tables), tests = tests
))
