# Random numbers, arrays and models, each with its values and the text that R prints for it.
# Run it in a UTF-8 locale.

source("reference/r/_common.R")

pick <- function(choices) choices[[sample.int(length(choices), 1)]]
chance <- function(p) runif(1) < p
spoilt <- function(x, by) {
  if (chance(0.25)) x[sample.int(length(x), 1)] <- pick(by)
  x
}

# Numbers of every look: whole, short, long, ties, and runs of nines that round up.
some_numbers <- function(n, gaps = c(NA, NA, Inf, -Inf, 0)) {
  x <- switch(sample.int(7, 1),
    rnorm(n),
    round(rnorm(n) * 10^pick(0:6)),
    round(runif(n, 0, 100), pick(1:4)),
    signif(runif(n, -1, 1), sample.int(9, n, TRUE)),
    1 - sample.int(9, n, TRUE) * 10^-sample(2:16, n, TRUE),
    (round(runif(n) * 10^pick(1:7)) + 0.5) / 10^pick(0:7),
    sample.int(9, n, TRUE) + 0
  )
  power <- pick(list(0, 0, 0, -5:5, -20:20, -300:300))
  spread <- pick(list(0, 0, -1:1, -4:4))
  power <- pick(power) + spread[sample.int(length(spread), n, TRUE)]
  if (any(power != 0)) x <- as.numeric(sprintf("%.15fe%d", x, power))
  spoilt(x, gaps)
}

some_p_values <- function(n) {
  p <- 10^-(runif(n) * pick(c(0.5, 1, 2, 4, 8, 20, 200)))
  spoilt(signif(p, pick(c(1, 2, 5, 15, 15))), c(0, 1, 0.1, 0.05, 0.01, 0.001, 1e-4))
}

ODD <- c("体重", "é", "e\u0301", "a b", "a\nb", "\t", "\033[1m", "\\", "\"", "\u0085", "😀")
some_names <- function(n) {
  longest <- pick(c(1, 3, 3, 8, 8, 20, 45, 85)[seq_len(if (n > 6) 6 else 8)])
  word <- function(i) paste(sample(letters, sample.int(longest, 1), TRUE), collapse = "")
  make.unique(spoilt(vapply(seq_len(n), word, ""), ODD))
}
maybe_names <- function(n) if (chance(0.6)) some_names(n)
some_flags <- function(n) spoilt(runif(n) < pick(c(0.5, 1)), NA)
some_size <- function() sample.int(pick(c(3, 12, 30)), 1)

kept <- function(x) if (!is.null(x)) I(unname(x))
columns_of <- function(x) lapply(seq_len(ncol(x)), function(j) kept(x[, j]))

format_case <- function() {
  x <- some_numbers(pick(c(1, 1, 2, 5)))
  digits <- pick(c(1:7, 7, 7, 10))
  list(x = I(x), digits = digits, text = I(format(x, digits = digits)))
}

character_case <- function() {
  x <- some_numbers(1, c(Inf, -Inf, 0))
  list(x = x, text = as.character(x))
}

p_value_case <- function() {
  x <- spoilt(some_p_values(pick(c(1, 2, 5))), NA)
  digits <- pick(1:7)
  list(x = I(x), digits = digits, text = I(format.pval(x, digits = digits)))
}

vector_case <- function() {
  n <- some_size()
  x <- setNames(if (chance(0.15)) some_flags(n) else some_numbers(n), maybe_names(n))
  list(x = kept(x), names = kept(names(x)), text = printed(x))
}

factor_case <- function() {
  levels <- some_names(some_size())
  x <- factor(spoilt(sample(levels, some_size(), TRUE), NA), levels)
  list(codes = I(as.integer(x)), levels = I(levels), text = printed(x))
}

matrix_case <- function() {
  n <- pick(c(1:4, 9, 10))
  k <- sample.int(if (n > 4) 3 else 14, 1)
  x <- matrix(replicate(k, some_numbers(n)), n, dimnames = list(maybe_names(n), maybe_names(k)))
  list(
    columns = columns_of(x), row_names = kept(rownames(x)), names = kept(colnames(x)),
    text = printed(x)
  )
}

frame_case <- function() {
  n <- sample.int(4, 1)
  words <- function(n) spoilt(some_names(n), NA)
  column <- function(j) pick(list(some_numbers, some_numbers, some_flags, words))(n)
  x <- list2DF(lapply(seq_len(sample.int(10, 1)), column))
  names(x) <- some_names(ncol(x))
  if (chance(0.5)) rownames(x) <- some_names(n)
  if (chance(0.05)) x <- x[0, , drop = FALSE]
  text <- vapply(x, is.character, TRUE)
  list(
    columns = columns_of(x), is_text = kept(text), names = I(names(x)),
    row_names = I(rownames(x)), text = printed(x)
  )
}

# A fit on data of any scale, with any of the accidents that change its summary.
some_fit <- function(k = pick(c(0, 1, 1, 2, 3, 5)), gaps = TRUE) {
  n <- max(1, k + pick(c(1, 2, 4, 6, 7, 8, 30, 30, 200, 200)))
  scale <- function() 10^pick(pick(list(0, 0, -2:2, -6:6, -20:20, -60:60)))
  X <- matrix(rnorm(n * k), n, k)
  y <- drop(X %*% (rnorm(k) * pick(c(0, 1, 1)))) + pick(c(0, 1, 100)) + rnorm(n) * 10^pick(-4:1)
  if (k > 1 && chance(0.15)) X[, 2] <- X[, 1]
  d <- data.frame(y = y * scale() * !chance(0.02))
  labels <- sprintf("x%s", gsub("[^a-z0-9]", "", some_names(max(1, k))))[seq_len(k)]
  for (j in seq_len(k)) d[[paste0(labels[j], j)]] <- X[, j] * scale()
  if (gaps && n > 3 && chance(0.2)) d$y[seq_len(pick(1:2))] <- NA
  w <- if (chance(0.2)) runif(n)
  f <- reformulate(c(if (chance(0.15)) "0" else "1", names(d)[-1]), "y")
  eval(if (is.null(w)) bquote(lm(.(f), d)) else bquote(lm(.(f), d, weights = w)))
}

call_of <- function(m) paste(deparse(m$call), collapse = "\n")

lm_case <- function() {
  m <- some_fit()
  list(
    call = call_of(m), names = I(as.character(names(coef(m)))), x = kept(coef(m)),
    text = printed(m)
  )
}

# Half of the summaries get made-up numbers, since real fits seldom give ties or round values.
summary_case <- function() {
  s <- summary(some_fit())
  p <- nrow(s$coefficients)
  if (p > 0 && chance(0.5)) {
    finite <- function(n) some_numbers(n, 0)
    estimates <- finite(2 * p)
    s$coefficients[] <- c(
      estimates[1:p], abs(estimates[-(1:p)]), some_numbers(p, c(Inf, -Inf, NaN)), some_p_values(p)
    )
    s$sigma <- abs(finite(1))
    s$residuals[] <- finite(length(s$residuals))
    if (!is.null(s$fstatistic)) s$fstatistic[1] <- abs(some_numbers(1, c(Inf, 0)))
  }
  table <- matrix(NA_real_, length(s$aliased), 4)
  table[!s$aliased, ] <- s$coefficients
  f <- if (is.null(s$fstatistic)) c(NA, 0, 1) else unname(s$fstatistic)
  few <- s$df[2] <= 5
  list(
    call = call_of(s), residuals = kept(if (few) s$residuals else quantile(s$residuals)),
    residual_names = if (few) I(names(s$residuals)),
    weighted = !is.null(s$weights) && diff(range(s$weights)) > 0,
    names = I(as.character(names(s$aliased))), columns = columns_of(table), sigma = s$sigma,
    df_residual = s$df[2], dropped = length(s$na.action), r_squared = s$r.squared,
    adj_r_squared = s$adj.r.squared, f_statistic = f[1], f_df = f[2],
    p_value = pf(f[1], f[2], f[3], lower.tail = FALSE), text = printed(s)
  )
}

anova_case <- function() {
  m <- some_fit(pick(1:4), gaps = FALSE)
  smaller <- function() {
    terms <- labels(terms(m))
    f <- reformulate(c("1", terms[seq_len(pick(0:length(terms)))]), "y")
    environment(f) <- environment(formula(m))
    eval(call("lm", f, quote(d), weights = m$call$weights), environment(f))
  }
  as_in_step <- function(a) {
    rownames(a)[-1] <- paste("-", rownames(a)[-1])
    structure(a[order(a$AIC), ], heading = NULL)
  }
  a <- switch(sample.int(7, 1),
    anova(m), anova(m), anova(smaller(), m), anova(m, smaller(), smaller()),
    drop1(m), drop1(m, test = "F"), as_in_step(drop1(m))
  )
  list(
    heading = I(as.character(attr(a, "heading"))), row_names = I(rownames(a)), names = I(names(a)),
    columns = columns_of(a), text = printed(a)
  )
}

draw <- function(counts) {
  many <- function(kind) replicate(counts[[kind]], get(paste0(kind, "_case"))(), simplify = FALSE)
  suppressWarnings(sapply(names(counts), many, simplify = FALSE))
}

# Objects with nothing in them, and the ends of those that go past max.print.
extremes <- function() {
  ends <- function(x) {
    path <- tempfile()
    capture.output(print(x), file = path)
    lines <- readLines(path)
    list(count = length(lines), head = I(head(lines, 2)), tail = I(tail(lines, 3)))
  }
  counting <- function(n) seq_len(n) + 0.5
  lapply(FUN = ends, list(
    empty_vector = numeric(0), empty_named_vector = c(a = 1)[0], empty_factor = factor("a")[0],
    factor_without_levels = factor(NA), empty_matrix = matrix(0, 0, 0),
    matrix_without_rows = matrix(0, 0, 3), matrix_without_columns = matrix(0, 2, 0),
    empty_frame = data.frame(), frame_without_columns = data.frame(a = 1)[, 0],
    longest_whole_vector = counting(100000), long_vector = counting(1000000),
    long_named_vector = setNames(counting(100001), seq_len(100001)),
    long_factor = factor(rep("a", 100001)), long_matrix = matrix(counting(50001), 50001, 2),
    long_frame = data.frame(a = counting(50001), b = "x")
  ))
}

set.seed(1)
record("printing", c(list(extremes = extremes()), draw(c(
  format = 300, character = 200, p_value = 150, vector = 70, factor = 50, matrix = 50, frame = 50,
  lm = 30, summary = 130, anova = 110
))))
