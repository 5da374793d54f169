"""What git and the project's documents remember. No audit imports this."""
