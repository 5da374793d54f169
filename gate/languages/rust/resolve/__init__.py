"""Resolving imports and names across the files of Rust."""
