"""Reading how values move through one file of TypeScript and JavaScript, for `export`."""
