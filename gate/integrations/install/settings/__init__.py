"""Editing another program's settings, and keeping all else in the file as it is."""
