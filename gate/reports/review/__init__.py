"""What a reviewer wants beside the report: the diff by symbol, and how far it reaches."""
