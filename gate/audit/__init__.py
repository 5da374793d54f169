"""From two snapshots to a report."""
