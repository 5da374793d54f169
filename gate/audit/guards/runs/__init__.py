"""Where checks are run: CI, hooks and scripts, followed down to the tools that they call."""
