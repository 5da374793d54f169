"""Reading what a test run left: which definitions passed, and which changed lines ran."""
