"""UISP CRM's REST API."""

from netops_fleet.kit import Environment, Http, Route
from netops_fleet.kit.errors import StatusError
from netops_fleet.kit.http import Query, url_without
from netops_fleet.kit.paging import all_pages
from netops_fleet.kit.rows import Row, data_rows, table

_API = "/api/v1.0"
_PAGE = 1000
_BY_ATTRIBUTE = ("customAttributeKey", "customAttributeValue")


def _list(path: str, *filters: str) -> Route:
    return Route("GET", _API + path, ("limit", "offset", *filters))


CLIENTS = _list("/clients", "query", "email", "phone", "userIdent", *_BY_ATTRIBUTE)
CLIENT = Route("GET", _API + "/clients/{id}")
SERVICES = _list("/clients/services", "clientId", "statuses[]", *_BY_ATTRIBUTE)
SERVICE = Route("GET", _API + "/clients/services/{id}")
INVOICES = _list("/invoices", "clientId", "overdue")
PAYMENTS = _list("/payments", "clientId", "createdDateFrom")
ATTRIBUTES = _list("/custom-attributes")
PLANS = _list("/service-plans")
REASONS = Route("GET", _API + "/service-suspension-reasons")
TICKETS = _list("/ticketing/tickets", "clientId")
JOBS = _list("/scheduling/jobs", "clientId")
LOGS = Route("GET", _API + "/client-logs", ("clientId", "createdDateFrom"))  # it has no pages


class Crm(Http):
    def __init__(self, environment: Environment) -> None:
        super().__init__(
            environment,
            url=url_without(environment, _API, "/crm") + "/crm",
            headers={"X-Auth-App-Key": environment.require("TOKEN").strip()},
            credentials="ANDRENA_TOKEN",
        )

    async def one(self, route: Route, id: int) -> Row:
        try:
            return table((await self.send(route, {"id": id})).json())
        except StatusError as error:
            error.failure = "not_found" if error.status == 404 else None
            raise

    async def some(self, route: Route, where: Query | None = None) -> list[Row]:
        return data_rows((await self.send(route, query=where)).json(), self.url)

    async def every(self, route: Route, where: Query) -> list[Row]:
        """Lists are bare arrays with no total, so a full page means that there may be another."""

        async def fetch(_page: int, offset: int) -> tuple[list[Row], bool]:
            found = await self.some(route, {**where, "limit": _PAGE, "offset": offset})
            return found, len(found) == _PAGE

        return await all_pages(fetch)
