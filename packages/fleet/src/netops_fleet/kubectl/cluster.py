"""A Kubernetes API server."""

from dataclasses import dataclass

from netops_fleet.kit import Environment, FleetError, Http, Route, StatusError
from netops_fleet.kit.http import Query, Reply
from netops_fleet.kit.paging import all_pages
from netops_fleet.kit.rows import Row, data_rows, dig, table, text
from netops_fleet.kubectl.kubeconfig import cluster_and_user, impersonation, tls_of, token_of
from netops_fleet.kubectl.login import CloudLogin

_PAGE = 500
_TOLD_TO_PLUGINS = ("server", "tls-server-name", "certificate-authority-data")


@dataclass(frozen=True)
class Kind:
    """A resource that may be listed. Secrets and ConfigMaps are never one."""

    api: str
    plural: str

    @property
    def routes(self) -> tuple[Route, Route]:
        query = ("limit", "continue", "fieldSelector")
        paths = f"{self.api}/{self.plural}", f"{self.api}/namespaces/{{namespace}}/{self.plural}"
        return Route("GET", paths[0], query), Route("GET", paths[1], query)


class Cluster(Http):
    def __init__(self, environment: Environment) -> None:
        cluster, self._user = cluster_and_user(environment)
        if "auth-provider" in self._user:
            raise FleetError(
                "KUBECONFIG's user has an auth-provider, which is not used. Let the cloud's own tool write "
                "that user again, or give it a service account's token."
            )
        told = {key: cluster[key] for key in _TOLD_TO_PLUGINS if key in cluster}
        self._login = (
            CloudLogin(environment, table(self._user["exec"]), told) if "exec" in self._user else None
        )
        super().__init__(
            environment,
            url=cluster["server"],
            repeated_headers=impersonation(self._user),
            tls=tls_of(environment, cluster, self._user),
            tls_name=text(cluster.get("tls-server-name")),
            proxy=text(cluster.get("proxy-url")),
            credentials="the user in KUBECONFIG",
            setting="KUBECONFIG",
        )
        self.default_namespace = environment.get("NAMESPACE")

    async def request(
        self, route: Route, values: dict[str, str], query: Query | None = None, patch: object = None
    ) -> Reply:
        async def attempt() -> Reply:
            token = token_of(self._user) or (self._login and await self._login.token())
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            headers |= {"Content-Type": "application/merge-patch+json"} if patch else {}
            return await self.send(route, values, query=query, body=patch, headers=headers)

        try:
            return await attempt()
        except StatusError as error:
            if error.status != 401 or self._login is None:
                raise
            self._login.forget()  # a token can be revoked before its time
            return await attempt()

    async def every(self, kind: Kind, namespace: str | None, selector: str | None = None) -> list[Row]:
        namespace = None if kind.plural == "nodes" else namespace or self.default_namespace
        cursor = None

        async def fetch(_page: int, _offset: int) -> tuple[list[Row], bool]:
            nonlocal cursor
            query = {"limit": _PAGE, "continue": cursor, "fieldSelector": selector}
            reply = table(
                (
                    await self.request(kind.routes[bool(namespace)], {"namespace": namespace or "-"}, query)
                ).json()
            )
            cursor = dig(reply, "metadata", "continue")
            return [reply], bool(cursor)  # whole, since a filter can empty a page that is not the last

        return [row for reply in await all_pages(fetch) for row in data_rows(reply.get("items"), self.url)]
