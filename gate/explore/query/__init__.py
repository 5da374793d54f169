"""Questions to the graph. Each is one function, which is both a command and an MCP tool."""
