"""Reading one file of PHP into facts and tokens."""
