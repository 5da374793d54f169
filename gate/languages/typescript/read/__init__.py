"""Reading one file of TypeScript and JavaScript into facts and tokens."""
