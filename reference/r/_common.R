# Shared by the recording scripts, which run from the root of the repository.

options(useFancyQuotes = FALSE, width = 80, warn = 1)

# What R prints for x, as one string without the final newline.
printed <- function(x, ...) paste(capture.output(print(x, ...)), collapse = "\n")

# Numbers keep 17 digits. Wrap a vector in I() to keep it an array when its length is 1.
as_json <- function(x) {
  jsonlite::toJSON(x, digits = I(17), auto_unbox = TRUE, na = "string", null = "null")
}

# Write reference/recorded/<topic>.json: R's version, then one line for each named entry.
record <- function(topic, entries) {
  entries <- c(list(version = R.version.string), entries)
  lines <- paste0(sapply(names(entries), as_json), ": ", sapply(entries, as_json))
  path <- file.path("reference", "recorded", paste0(topic, ".json"))
  writeLines(c("{", paste(lines, collapse = ",\n"), "}"), path, useBytes = TRUE)
}
