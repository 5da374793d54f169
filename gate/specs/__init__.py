"""Task specs: reading them, and choosing those that govern a change."""
