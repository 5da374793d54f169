"""The one failure that users see."""


class GateError(Exception):
    """gate could not run. The message names the cause and the way out."""
