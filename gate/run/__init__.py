"""The one sequence behind every entry point: compare, audit, observe, seal."""
