"""Calls that are found by following values: through variables, containers, results and arguments.

A value is followed along every path that it may take, so these edges are for people and tools to
read. No rule rests on them, and an audit never loads this package.
"""
