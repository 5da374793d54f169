"""Plain readings of Go, Rust, Java, C#, PHP and C that owe nothing to gate.

They answer only what is certain, and pass over the rest: there are always other places to plant.
"""
