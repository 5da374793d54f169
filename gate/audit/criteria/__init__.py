"""From each acceptance criterion to the tests that stand for it."""
