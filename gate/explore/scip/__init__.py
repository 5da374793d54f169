"""Edges from a compiler's SCIP index."""
