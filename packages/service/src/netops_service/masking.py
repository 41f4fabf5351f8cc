"""Outside text on its way into the database. No secret is stored, not even while it waits."""

from typing import Any

from netops_agent_build.secrets import configured_secrets, mask_key
from netops_config.settings import Settings
from netops_security.redactor import RunRedactor
from netops_text.plain import well_formed


def storable(text: str) -> str:
    """PostgreSQL's text holds no NUL."""
    return well_formed(text).replace("\0", "\ufffd")


class Masking:
    def __init__(self, settings: Settings) -> None:
        self._key, self._secrets = mask_key(settings), configured_secrets(settings)

    def without_secrets(self, value: Any) -> Any:
        """People stay, since the playbooks must find who called. So does what may be their login."""
        return RunRedactor(self._key, self._secrets, hide_people=False).redact_ticket(value)

    def in_a_document(self, text: str) -> str:
        """Such as a runbook, whose readers need the names in it."""
        return RunRedactor(self._key, self._secrets, hide_people=False).redact(text)

    def for_showing(self, value: Any, people: dict[str, str] | None = None) -> Any:
        return RunRedactor(self._key, self._secrets, people).redact_ticket(value)
