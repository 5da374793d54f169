"""Where gate meets git's hooks, CI services and other tools' settings."""
