"""The repository's rules of its own: the config, and who owns what."""
