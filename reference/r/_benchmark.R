# R's side of reference/benchmark.py. Arguments: the job, a CSV file, how many times to repeat, and
# for the job "expression", that expression.

arguments <- commandArgs(trailingOnly = TRUE)
job <- arguments[1]
d <- read.csv(arguments[2], stringsAsFactors = job == "expression")
if (job %in% c("file", "glm", "tukey")) {
  m <- if (job == "glm") glm(y ~ ., binomial, d) else lm(y ~ ., d)
  print(summary(m))
  if (job == "tukey") print(TukeyHSD(aov(m)))
  quit()
}
repeats <- as.integer(arguments[3])
if (job == "summary") samples <- split(d, rep(seq_len(repeats), each = nrow(d) / repeats))
once <- switch(job,
  summary = function() print(summary(lm(y ~ ., samples[[i]]))),
  simulation = function() {
    x <- rnorm(50)
    y <- rnorm(50, 1 + 2 * x)
    coef(lm(y ~ x))
  },
  expression = eval(str2lang(paste("function()", arguments[4])))
)
for (package in regmatches(arguments[4], gregexpr("\\w+(?=::)", arguments[4], perl = TRUE))[[1]]) {
  if (!is.na(package)) suppressMessages(loadNamespace(package))
}
options(warn = -1)
sink(nullfile())
options(error = function() { # R refuses poly(x, 25) for about one normal sample in six
  sink()
  cat("NaN\n")
  quit(status = !grepl("unique points", geterrmessage()))
})
for (i in seq_len(min(3, repeats - 1))) once()
start <- Sys.time()
for (i in seq_len(repeats)) once()
seconds <- as.numeric(Sys.time() - start, units = "secs")
sink()
cat(seconds / repeats, "\n")
