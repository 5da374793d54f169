"""Code that makes tests pass without being right, for `test-gamed`."""
