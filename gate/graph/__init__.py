"""The resolved graph of one snapshot, and questions to it."""
