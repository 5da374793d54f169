"""Reading one file of Go into facts and tokens."""
