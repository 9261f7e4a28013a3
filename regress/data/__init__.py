"""Tables of data, and the ways into them: files, frames and the bundled data sets."""
