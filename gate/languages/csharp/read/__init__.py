"""Reading one file of C# into facts and tokens."""
