"""Making sense of what the SDK raises."""


def first_cause(error: BaseException) -> BaseException:
    """The SDK's task groups wrap every failure in nested exception groups."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error


def describe(error: BaseException) -> str:
    cause = first_cause(error)
    return (str(cause).strip() or type(cause).__name__).splitlines()[0]
