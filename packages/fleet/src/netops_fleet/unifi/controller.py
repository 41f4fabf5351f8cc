"""A controller as the tools see it: sites by name, and each site's devices read once."""

from dataclasses import dataclass

from netops_fleet.kit import Environment, FleetError, Http, StatusError
from netops_fleet.kit.cache import BriefCache
from netops_fleet.kit.permits import System
from netops_fleet.kit.rows import Row
from netops_fleet.kit.sites import site_called
from netops_fleet.unifi import routes
from netops_fleet.unifi.classic import ClassicApi
from netops_fleet.unifi.integration import IntegrationApi
from netops_fleet.unifi.inventory import SiteDevices
from netops_fleet.unifi.session import UnifiSession
from netops_types.facts import Site


@dataclass(frozen=True)
class _Directory:
    api: type[ClassicApi | IntegrationApi]
    sites: list[Site]

    def __len__(self) -> int:
        return len(self.sites)


class Controller(System):
    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        self._connection = Http(
            environment, credentials="UNIFI_USERNAME and UNIFI_PASSWORD, or UNIFI_API_KEY"
        )
        self._session = UnifiSession(self._connection, environment)
        self._cache = BriefCache(environment.seconds("CACHE_S", default=5))

    @property
    def _http(self) -> Http:
        return self._connection.only(self.permits)

    async def aclose(self) -> None:
        await self._http.aclose()

    def forget(self) -> None:
        """After a write, what was read before it is out of date."""
        self._cache.clear()

    async def api(self) -> ClassicApi | IntegrationApi:
        return (await self._cache.directory("sites", self._discover)).api(self._session, self._http)

    async def sites(self) -> list[Site]:
        return (await self._cache.directory("sites", self._discover)).sites

    async def site(self, wanted: str | None) -> Site:
        return site_called(wanted, await self.sites())

    async def inventory(self, site: Site) -> SiteDevices:
        async def read() -> SiteDevices:
            return SiteDevices(site, await (await self.api()).devices(site))

        self._http.check(routes.DEVICES)  # the cache must not lend one tool another's rights
        return await self._cache.get(("devices", site.id), read)

    async def clients(self, site: Site) -> list[Row]:
        self._http.check(routes.CLIENTS)
        api = await self.api()
        return await self._cache.get(("clients", site.id), lambda: api.clients(site))

    async def _discover(self) -> _Directory:
        try:
            return _Directory(ClassicApi, await ClassicApi(self._session, self._http).sites())
        except StatusError as error:
            if not self._session.uses_key or error.status not in (401, 403, 404):
                raise
            first = error
        try:
            return _Directory(IntegrationApi, await IntegrationApi(self._session, self._http).sites())
        except StatusError as error:
            if refusal := {first.status, error.status} & {401, 403}:
                raise FleetError(
                    f"{self._http.url} refused the API key (HTTP {min(refusal)}). Check UNIFI_API_KEY. "
                    "A classic controller takes only UNIFI_USERNAME and UNIFI_PASSWORD."
                ) from None
            raise
