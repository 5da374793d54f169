"""Reading one file of C and C++ into facts and tokens."""
