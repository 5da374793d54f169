"""What checks a repository: its tools, their settings, where they run, and what silences them."""
