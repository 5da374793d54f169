"""Reading one file of Rust into facts and tokens."""
