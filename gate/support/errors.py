"""The one failure that users see."""

COULD_NOT_RUN = 2  # the exit status


class GateError(Exception):
    """gate could not run. The message names the cause and the way out."""
