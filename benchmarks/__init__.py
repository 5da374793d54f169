"""Measurements that take too long, or need too much, to be tests. See docs/measurements.md."""
