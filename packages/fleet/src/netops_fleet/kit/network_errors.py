"""Why a connection failed, in words that tell the causes apart."""

import socket
import ssl

from netops_fleet.kit.errors import UnreachableError


def root_cause(error: BaseException) -> BaseException:
    telling = (ssl.SSLError, socket.gaierror, ConnectionRefusedError)
    while not isinstance(error, telling):
        deeper = (
            error.exceptions[0] if isinstance(error, ExceptionGroup) else error.__cause__ or error.__context__
        )
        if deeper is None:
            break
        error = deeper
    return error


def unreachable(what: str, error: BaseException, setting: str) -> UnreachableError:
    """`setting` is where the address came from."""
    cause = root_cause(error)
    if isinstance(cause, socket.gaierror):
        return UnreachableError(
            f"Cannot reach {what}: its name does not resolve. Check the host in {setting}, and DNS."
        )
    if isinstance(cause, ConnectionRefusedError):
        return UnreachableError(
            f"Cannot reach {what}: connection refused. Check the port in {setting}, and that the service runs."
        )
    why = str(error).rstrip(".") or "timed out"
    return UnreachableError(f"Cannot reach {what}: {why}. Check {setting}, and the route and firewall to it.")
