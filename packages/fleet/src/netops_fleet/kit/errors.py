"""The errors whose text reaches the caller."""

from netops_types.diagnosis import Failure

# What parsing raises when a reply has a shape that nobody expected.
MISREAD = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


class FleetError(Exception):
    """A tool cannot answer. The message says why and what to do, and holds no secret."""

    def __init__(self, message: str, failure: Failure | None = None) -> None:
        super().__init__(message)
        self.failure = failure


class UnreachableError(FleetError):
    """Nothing came back. What refuses a login or a request has answered."""


class StatusError(FleetError):
    """The system answered with an HTTP status that is not success."""

    def __init__(self, message: str, status: int, body: str) -> None:
        super().__init__(message)
        self.status = status
        self.body = body
        """For telling one refusal from another. It may hold secrets, so it is not in the message."""
