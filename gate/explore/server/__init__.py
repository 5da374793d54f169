"""The questions of `gate.explore.query`, as MCP tools."""
