"""Config files of every format, read into one flat form."""
