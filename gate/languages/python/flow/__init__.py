"""Reading how values move through one file of Python, for `export`."""
