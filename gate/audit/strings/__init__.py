"""References that are written as strings, in code or in other files."""
