"""A folder a language, holding all that gate knows of it. `syntax/registry.py` lists them."""
