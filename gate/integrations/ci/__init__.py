"""What a CI service says is being tested, and the commits that it means."""
