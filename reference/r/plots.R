# What R draws: the curves of lowess(), the scores of qqnorm(), and the panels of plot(lm(...)).

source("reference/r/_common.R")

smooth <- function(x, y) list(x = I(x), y = I(y), curve = lapply(lowess(x, y), I))

set.seed(1)
noisy <- round(runif(300, 0, 10), 2)
smooths <- list(
  cars = smooth(cars$speed, cars$dist),
  outlier = smooth(anscombe$x3, anscombe$y3),
  two_places = smooth(anscombe$x4, anscombe$y4),
  ties = smooth(mtcars$cyl, mtcars$mpg),
  heavy_tails = smooth(noisy, round(sin(noisy) + rt(300, 2), 2)),
  mostly_flat = smooth(1:12, c(rep(0, 11), 5)),
  one_place = smooth(rep(2, 5), c(1, 2, 4, 8, 30)),
  two_points = smooth(c(1, 3), c(2, 8)),
  three_points = smooth(c(1, 2, 4), c(2, 8, 3))
)

# Data that a test can make again from whole numbers, so that only the curve need be stored.
i <- 1:20000
x <- ((i * 7919) %% 10007 / 10007)^3
y <- 4 * x * (1 - x) + ((i * 104729) %% 1009 / 1009)^4 + 20 * (i %% 97 == 0)
large <- approx(lowess(x, y), xout = (0:19) / 20, ties = "ordered")

# The arguments of each call that a panel makes to the graphics engine.
drawn <- function(model, which) {
  pdf(NULL)
  on.exit(dev.off())
  dev.control("enable")
  suppressWarnings(plot(model, which = which))
  calls <- lapply(recordPlot()[[1]], function(entry) as.list(entry[[2]]))
  of <- function(name) Filter(function(call) identical(call[[1]]$name, name), calls)
  shapes <- function(type) {
    chosen <- Filter(function(call) identical(call[[3]], type), of("C_plotXY"))
    lapply(chosen, function(call) lapply(call[[2]][c("x", "y")], function(v) I(unname(v))))
  }
  texts <- lapply(of("C_text"), function(call) as.character(call[[3]]))
  list(
    points = shapes("p")[[1]],
    smooth = if (which != 2) shapes("l")[[1]],
    line = if (which == 2) unname(unlist(of("C_abline")[[1]][2:3])),
    named = I(Filter(function(text) length(text) == 3, texts)[[1]])
  )
}

panels <- function(model) lapply(c(1, 2, 3, 5), drawn, model = model)
w <- rep(c(1, 2, 0, 4), 8)

record("plots", list(
  lowess = smooths,
  large = large,
  scores = lapply(c(1, 2, 5, 10, 11, 99), function(n) I(qnorm(ppoints(n)))),
  plain = panels(lm(mpg ~ wt, mtcars)),
  weighted = panels(lm(mpg ~ wt + hp, mtcars, weights = w)),
  band = predict(lm(mpg ~ log(hp), mtcars), data.frame(hp = c(52, 193.5, 335)), interval = "confidence"),
  means = predict(lm(mpg ~ factor(cyl), mtcars), data.frame(cyl = c(4, 6, 8)), interval = "confidence", level = 0.9)
))
