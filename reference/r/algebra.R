# Matrix algebra, the names that it carries, and arithmetic at the edges.

source("reference/r/_common.R")

described <- function(x) {
  if (!is.matrix(x)) return(list(values = I(unname(x)), names = names(x), text = printed(x)))
  list(values = unname(x), row_names = rownames(x), col_names = colnames(x), text = printed(x))
}

A <- matrix(c(2, 1, -1, 0.5, 3, 2, 4, -2, 1.5), 3, dimnames = list(letters[1:3], LETTERS[1:3]))
X <- cbind(one = 1, as.matrix(mtcars[1:6, c("wt", "hp")]))
y <- mtcars$mpg[1:6]
u <- c(p = 1, q = -2, r = 0.25)
plain <- unname(A)

results <- list(
  transpose = t(A), product = X %*% A, cross = t(X) %*% X, by_vector = drop(A %*% u),
  vector_by = drop(u %*% A), scaled = 2 - A / 4, by_column = A * u, squared = A^2,
  names_of_second = plain + A, names_of_first = A - t(A), compared = A > 1,
  row = A["b", ], column = A[, "C"], part = A[c("c", "a"), 2:3], masked = X[X[, "wt"] > 3, ],
  cbind_vectors = cbind(1, k = u, c(4, 5, 6)), cbind_matrix = cbind(u, A, 0, deparse.level = 0),
  cbind_logical = cbind(yes = u > 0, k = u), rbind_vectors = rbind(first = u, 7),
  rbind_matrices = rbind(plain, A), identity = diag(3), from_vector = diag(u),
  diagonal = diag(A), named_diagonal = diag(t(X) %*% X), tall_diagonal = diag(X),
  inverse = solve(A), solved = solve(A, u), solved_matrix = solve(A, t(X)[, 1:2]),
  cholesky = chol(t(X) %*% X), coefficients = qr.coef(qr(X), y), logarithm = log(X),
  missing = rbind(c(1, NA), c(2, 3)) %*% rbind(c(0, 1), c(Inf, 1))
)

factored <- function(x) {
  d <- qr(x)
  list(x = described(x), Q = described(qr.Q(d)), R = described(qr.R(d)), rank = d$rank,
       pivot = I(d$pivot))
}
factorisations <- lapply(factored, X = list(
  square = A, tall = X, wide = t(X), identity = diag(3), zero_first = rbind(c(0, 1), c(2, 3), c(1, 1)),
  negative = -plain, one_row = rbind(c(-2, 5)), one_column = cbind(c(-3, 4)),
  redundant = cbind(a = 1, b = 1:4, c = 2:5, d = c(1, 4, 9, 17))
))

edges <- c(-Inf, -3, -2, -1, -0.5, 0, 0.5, 1, 2, 3, Inf, NaN)
operators <- c("+", "-", "*", "/", "^", "<", "<=", ">", ">=", "==", "!=", "&", "|")
functions <- c("sqrt", "exp", "log", "log2", "log10", "log1p", "sin", "cos")

record("algebra", list(
  results = lapply(results, described), determinant = det(A), qr = factorisations, edges = edges,
  operators = sapply(operators, function(f) 0 + outer(edges, edges, f), simplify = FALSE),
  functions = sapply(functions, function(f) suppressWarnings(get(f)(edges)), simplify = FALSE)
))
