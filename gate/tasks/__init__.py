"""The life of a task: writing its spec, and taking it from pre-flight to audit."""
