"""Resolving imports and names across the files of TypeScript and JavaScript."""
