"""Which files and symbols changed, and how."""
