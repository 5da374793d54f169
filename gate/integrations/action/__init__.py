"""What `action.yml` runs on GitHub Actions."""
