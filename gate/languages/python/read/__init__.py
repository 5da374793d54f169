"""Reading one file of Python into facts and tokens."""
