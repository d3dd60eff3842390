"""The error that users are meant to see."""


class PolarityError(Exception):
    """A problem the user can act on. Its message names the cause and the next step."""
