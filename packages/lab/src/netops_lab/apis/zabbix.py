"""Zabbix's JSON-RPC, which moved its token and renamed its fields between releases."""

import glob
import secrets
from fnmatch import fnmatch
from typing import Any

from netops_lab.apis.indexes import Indexes
from netops_lab.loopback import Loopback, Request, Response, Row

_WEB_ITEM = "9"


class ZabbixApi(Loopback):
    def __init__(self, tables: dict[str, list[Row]], version: tuple[int, int] = (7, 2)) -> None:
        """`tables` is by object, such as "problem". A row holds all that could be selected with it."""
        super().__init__()
        self.tables, self._version, self._token = tables, version, secrets.token_hex(32)
        self._indexes = Indexes()

    @property
    def variables(self) -> dict[str, str]:
        return {"ZABBIX_URL": self.url, "ZABBIX_TOKEN": self._token}

    def only_reads(self, request: Request) -> bool:
        return bool(request.body["method"].endswith((".get", "apiinfo.version")))

    def respond(self, request: Request) -> Response:
        method, params, version = request.body["method"], request.body["params"], self._version
        tokens = [
            request.body.get("auth"),
            request.headers.get("authorization", "")[7:] if version >= (6, 4) else None,
        ]
        if method == "apiinfo.version":
            return _answer(result=f"{version[0]}.{version[1]}.0")
        if version >= (7, 2) and ("auth" in request.body or "selectGroups" in params):
            return _answer(error={"code": -32600, "data": "Invalid parameter: unexpected parameter."})
        if self._token not in tokens:
            return _answer(error={"code": -32602, "data": "Not authorized."})
        rows = self._narrowed(self.tables.get(method.removesuffix(".get"), []), params)
        rows = [row for row in rows if _matches(row, params)]
        rows = [row for row in rows if row.get("type") != _WEB_ITEM or params.get("webitems")]
        return _answer(result=[_selected(row, params) for row in rows[: params.get("limit")]])

    def _narrowed(self, rows: list[Row], params: Row) -> list[Row]:
        for key, values in _wanted(params).items():
            return self._indexes.narrowed(rows, key, lambda row: [row[key]], values)  # noqa: B023
        for key, text in params.get("search", {}).items():
            # Any name that matches holds every three letters in a row of its longest part.
            part = max(text.lower().split("*"), key=len)
            if len(part) >= 3:
                return self._indexes.narrowed(rows, f"in {key}", lambda row: _threes(row[key]), [part[-3:]])  # noqa: B023
        return rows


def _threes(text: str) -> set[str]:
    return {text.lower()[at : at + 3] for at in range(len(text))}


def _wanted(params: Row) -> dict[str, list[str]]:
    ids = {key[:-1]: params[key] for key in ("hostids", "groupids", "itemids", "eventids") if key in params}
    return {
        key: list(map(str, value if isinstance(value, list) else [value]))
        for key, value in (ids | params.get("filter", {})).items()
    }


def _answer(**fields: Any) -> Response:
    return Response(200, {"jsonrpc": "2.0", "id": 1, **fields})


def _matches(row: Row, params: Row) -> bool:
    def pattern(text: str) -> str:
        return text if params.get("searchWildcardsEnabled") else f"*{glob.escape(text)}*"

    return (
        all(row[key] in values for key, values in _wanted(params).items())
        and all(
            fnmatch(row[key].lower(), pattern(text.lower())) for key, text in params.get("search", {}).items()
        )
        and ("time_from" not in params or params["time_from"] <= int(row["clock"]) <= params["time_till"])
    )


def _selected(row: Row, params: Row) -> Row:
    def only(fields: Row, names: Any) -> Row:
        return fields if names == "extend" else {name: fields[name] for name in names if name in fields}

    related = {key[6:].lower(): names for key, names in params.items() if key.startswith("select")}
    if "suppressiondata" in related:
        related["suppression_data"] = related.pop("suppressiondata")
    return only(row, params["output"]) | {
        key: [only(each, names) for each in row.get(key, [])] for key, names in related.items()
    }
