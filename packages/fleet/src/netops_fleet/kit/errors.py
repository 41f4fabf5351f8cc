"""The errors whose text reaches the caller."""

# What parsing raises when a reply has a shape that nobody expected.
MISREAD = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


class FleetError(Exception):
    """A tool cannot answer. The message says why and what to do, and holds no secret."""


class StatusError(FleetError):
    """The system answered with an HTTP status that is not success."""

    def __init__(self, message: str, status: int, body: str) -> None:
        super().__init__(message)
        self.status = status
        self.body = body
        """For telling one refusal from another. It may hold secrets, so it is not in the message."""
