"""Reading one file of Java into facts and tokens."""
