"""A model whose SDK, a second or two of imports, is loaded while the playbooks wait for their systems."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

from netops_types.errors import ModelError
from netops_types.messages import ModelReply, ModelRequest
from netops_types.ports import Model


class LateModel:
    def __init__(self, backend: str, name: str, url: str | None, build: Callable[[], Model]) -> None:
        self.backend, self.name, self.url = backend, name, url
        self._build = build
        self._model: Model | None = None
        self._loading: asyncio.Task[None] | None = None

    def load_meanwhile(self) -> None:
        if not (self._model or self._loading):
            self._loading = asyncio.create_task(asyncio.to_thread(self._load_after_mcp))

    async def loaded(self) -> Model:
        """Raises ModelError."""
        if self._loading:
            await asyncio.shield(self._loading)  # other runs may be waiting for it too
        return self._load()

    async def complete(self, request: ModelRequest) -> ModelReply:
        return await (await self.loaded()).complete(request)

    async def aclose(self) -> None:
        if self._loading:
            await self._loading
        if self._model:
            await self._model.aclose()

    def _load_after_mcp(self) -> None:
        # The SDKs share libraries, and two threads that enter one by different modules can see it half loaded.
        import_module("netops_mcp_client.session")
        with suppress(ModelError):  # it is raised again where the model is needed
            self._load()

    def _load(self) -> Model:
        try:
            self._model = self._model or self._build()
        except Exception as error:  # such as a bad proxy or CA file in the environment
            raise ModelError(f"the {self.backend} client could not be set up: {error}") from error
        return self._model
