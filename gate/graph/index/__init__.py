"""The facts cache, and the parsing that fills it."""
