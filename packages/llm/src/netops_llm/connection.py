"""What the two SDK back ends share: patience, and errors that say what to do."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

import httpx2

from netops_text.plain import one_line
from netops_types.errors import ModelError

# With the uplink down, the playbooks' answer should not wait long for a model.
_CONNECT_TIMEOUT_S = 5
_MAX_RETRY_AFTER_S = 60


@dataclass(frozen=True, kw_only=True)
class Connection:
    backend: str
    model: str
    api_key: str | None = field(repr=False)
    key_variable: str
    headers: dict[str, str] = field(default_factory=dict, repr=False)
    options: dict[str, Any] = field(default_factory=dict, repr=False)
    """What only this provider's client takes."""
    base_url: str | None = None
    timeout_s: float = 300
    max_retries: int = 2

    @property
    def may_cut_prompts(self) -> bool:
        """Anything can stand behind a URL of the user's own. Ollama speaks both APIs."""
        return self.base_url is not None and self.backend in ("openai", "anthropic")

    def client_options(self) -> dict[str, Any]:
        """Arguments that both SDKs' clients take."""
        timeout = httpx2.Timeout(self.timeout_s, connect=_CONNECT_TIMEOUT_S)
        return {
            "api_key": self.api_key,
            "base_url": self.base_url,
            "default_headers": self.headers,
            **self.options,
            "max_retries": self.max_retries,
            # Without a timeout of ours, the Anthropic SDK refuses a large max_tokens unless streaming.
            "timeout": timeout,
            "http_client": httpx2.AsyncClient(timeout=timeout, event_hooks={"response": [_no_long_waits]}),
        }

    @asynccontextmanager
    async def deadline(self) -> AsyncIterator[None]:
        """Bounds one request with all its retries, and the reading of its reply."""
        try:
            async with asyncio.timeout(self.timeout_s):
                yield
        except TimeoutError:
            raise ModelError(
                f"{self.model} did not answer within {self.timeout_s:g} s (llm.timeout_s)"
            ) from None
        except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
            # The SDKs do not validate replies, so a proxy's page or an error with status 200 ends up here.
            raise ModelError(
                f"the reply is not one of this API's ({type(error).__name__}); check the base URL"
            ) from error


async def _no_long_waits(response: httpx2.Response) -> None:
    # The Anthropic SDK obeys any Retry-After, even an hour's.
    wait = response.headers.get("retry-after", "")
    if wait.isdigit() and int(wait) > _MAX_RETRY_AFTER_S:
        response.headers["x-should-retry"] = "false"


def status_error(status: int, message: object, key_variable: str) -> ModelError:
    advice = {
        401: f"check {key_variable}",
        402: "check the account's balance",
        403: f"check what {key_variable} may use",
        404: "check --model and the base URL",
        429: "it is still rate-limited after retries",
    }.get(status, "it is failing, even after retries" if status >= 500 else "it refused the request")
    return ModelError(
        f"the model API answered HTTP {status}; {advice}. It said: {one_line(str(message), 2000)}"
    )


def connection_error(error: Exception, url: httpx2.URL) -> ModelError:
    cause = error.__cause__ or error
    return ModelError(f"cannot reach the model API at {url.host}: {str(cause) or type(cause).__name__}")
