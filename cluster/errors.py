"""The two ways in which a request ends badly. Each message is ready to print."""


class BadInput(ValueError):
    """The request cannot be met as it stands. Nothing was changed."""


class Failure(RuntimeError):
    """The request was sound, but a machine, the network or a run failed."""
