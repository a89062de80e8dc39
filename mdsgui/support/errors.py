"""The errors that front ends show without a traceback."""


class MdsguiError(Exception):
    """A problem with the user's input or machine. Its message is one line that names the cause."""


class Cancelled(Exception):
    """The caller asked for the work to stop."""
