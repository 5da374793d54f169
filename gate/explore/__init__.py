"""Questions to the graph. No audit depends on these, and only `cli/` imports them."""
