"""Logging for a front end: on standard error, and redacted."""

import secrets

from netops_agent_build.secrets import configured_secrets
from netops_config.settings import Settings
from netops_observability.logs import configure_logging
from netops_security.redactor import RunRedactor


def passing_redactor(settings: Settings | None = None) -> RunRedactor:
    """For text that belongs to no run. Its masks match nothing else."""
    return RunRedactor(secrets.token_bytes(32), configured_secrets(settings) if settings else ())


def start_logging(settings: Settings | None = None) -> None:
    configure_logging(
        settings.observability.log_level if settings else "info", passing_redactor(settings).redact
    )
