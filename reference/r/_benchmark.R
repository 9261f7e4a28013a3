# R's side of reference/benchmark.py. Arguments: the job, a CSV file, and how many times to repeat.

arguments <- commandArgs(trailingOnly = TRUE)
job <- arguments[1]
data <- read.csv(arguments[2])
if (job == "file") {
  print(summary(lm(y ~ ., data)))
  quit()
}
once <- switch(job,
  summary = function() print(summary(lm(y ~ ., data))),
  simulation = function() {
    x <- rnorm(50)
    y <- rnorm(50, 1 + 2 * x)
    coef(lm(y ~ x))
  }
)
repeats <- as.integer(arguments[3])
sink(nullfile())
for (i in 1:3) once()
start <- Sys.time()
for (i in seq_len(repeats)) once()
seconds <- as.numeric(Sys.time() - start, units = "secs")
sink()
cat(seconds / repeats, "\n")
