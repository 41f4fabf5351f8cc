"""What the service stands on, when it is not there."""


class UnavailableError(Exception):
    setting = ""
    """The one that names it."""


class StoreError(UnavailableError):
    """The database is down, full or locked. It may pass."""

    setting = "service.database_url"
    advice = "The database is down or full. Send the request again."


class TemporalError(UnavailableError):
    """Temporal cannot be reached, or refuses us."""

    setting = "temporal"
