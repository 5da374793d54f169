"""Whether each edit lies within what the specs allow, and why."""
