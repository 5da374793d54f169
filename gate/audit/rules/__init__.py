"""The rules: an audit's inputs in, findings out."""
