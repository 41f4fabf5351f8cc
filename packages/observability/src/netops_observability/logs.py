"""structlog on standard error: readable on a terminal, JSON lines anywhere else."""

import logging
import sys
from collections.abc import Callable

import structlog
from structlog.typing import EventDict, Processor, WrappedLogger

from netops_observability.otel_variables import drop_otel_variables
from netops_text.plain import printable


def configure_logging(level: str, redact: Callable[[str], str]) -> None:
    def clean(_logger: WrappedLogger, _method: str, event: EventDict) -> EventDict:
        return {
            key: printable(redact(value)) if isinstance(value, str) else value for key, value in event.items()
        }

    render: list[Processor] = (
        [structlog.dev.ConsoleRenderer(colors=False, pad_event_to=0, pad_level=False)]
        if sys.stderr.isatty()
        else [structlog.processors.TimeStamper(fmt="iso"), structlog.processors.JSONRenderer()]
    )
    structlog.configure(
        processors=[structlog.processors.add_log_level, clean, *render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )
    # Libraries log tracebacks and request bodies, which no redactor has seen. Their failures
    # reach the user as tool and model errors instead.
    logging.getLogger().addHandler(logging.NullHandler())
    logging.disable(logging.CRITICAL)
    # Nor do they trace. The MCP library cannot even be imported if OTEL_PROPAGATORS names one that we lack.
    drop_otel_variables()
