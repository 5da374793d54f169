"""`--prove`: running the linked tests in scratch copies, with the work and without it."""
