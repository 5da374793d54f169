"""Plumbing that knows nothing of audits: errors, text, paths, files and limits."""
