# What R prints for the regressions of the README and the book, read from data_raw/.

source("reference/r/_common.R")

algae <- read.csv("data_raw/data_algae.csv")
galton <- read.csv(Sys.glob("data_raw/*galton.csv"))
texts <- list(
  algae = printed(summary(lm(biomass ~ conductivity, data = algae))),
  galton = printed(summary(lm(child ~ parent, data = galton))),
  mtcars = printed(summary(lm(mpg ~ wt, data = mtcars))),
  anova = printed(anova(lm(mpg ~ wt, mtcars), lm(mpg ~ 1, mtcars))),
  se_fit = printed(predict(lm(mpg ~ wt, mtcars), data.frame(wt = 2:3), se.fit = TRUE)),
  interval = printed(predict(lm(mpg ~ wt, mtcars), data.frame(wt = 3), interval = "prediction"))
)
for (level in c(0.5, 0.9, 0.95, 0.975, 0.999, 0.99999, 2 / 3)) {
  texts[[paste("confint", level)]] <- printed(confint(lm(mpg ~ wt, mtcars), level = level))
}
for (species in levels(iris$Species)) {
  rows <- iris[iris$Species == species, ]
  texts[[species]] <- c(
    printed(summary(with(rows, lm(Sepal.Width ~ Petal.Width)))),
    printed(summary(with(rows, lm(Sepal.Width ~ Petal.Width + Petal.Length))))
  )
}
record("classroom", texts)
