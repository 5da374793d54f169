"""Setting gate up in a repository, checking the set-up, and taking it out again."""
