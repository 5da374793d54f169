"""Bundles: sealing a report, signing it, and verifying it."""
