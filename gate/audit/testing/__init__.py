"""The model of a test: what it demands, under what conditions, and what it reaches."""
