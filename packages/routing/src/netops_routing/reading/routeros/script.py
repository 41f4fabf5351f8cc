"""An export, and the commands of a change, as the items of each menu."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence

from netops_routing.addresses import ImpossibleError
from netops_routing.model.router import RouterConfig
from netops_routing.model.settings import Rejected, Source
from netops_routing.reading.values import NotModelledError

_TOKEN = re.compile(r'[\[\]]|(?:[^\s"\[\]]++|"(?:[^"\\]|\\.)*+"?)++')
_ESCAPE = re.compile(r"\\(.)")
_VERBS = ("add", "set", "remove", "disable", "enable", "unset", "move", "print", "export")
# These have items that an export does not list until one is changed.
_WITH_BUILT_IN_ITEMS = (
    "interface",
    "interface ethernet",
    "routing bgp instance",
    "routing bgp template",
    "routing ospf instance",
)


class MenuItem(dict[str, str]):
    def __init__(self, menu: str, source: Source) -> None:
        super().__init__()
        self.menu, self.source = menu, source

    def says(self, key: str, usual: str = "no") -> bool:
        """A flag may stand alone, as "passive" does."""
        return self.get(key, usual) in ("yes", "true", "")

    def list_of(self, key: str, usual: str = "") -> list[str]:
        return [each for each in self.get(key, usual).split(",") if each]

    def __str__(self) -> str:
        return " ".join(
            [f"/{self.menu}", *(f"{key}={value}" for key, value in self.items() if key != "comment")]
        )


class Menus:
    def __init__(self, config: RouterConfig) -> None:
        self._config = config
        self.items: dict[str, list[MenuItem]] = {}
        self.asked: set[str] = set()
        """The menus that some reader knows."""
        self.removed: list[MenuItem] = []

    def enabled(self, *menus: str) -> list[MenuItem]:
        self.asked.update(menus)
        return [item for menu in menus for item in self.items.get(menu, ()) if not item.says("disabled")]

    def read_each(
        self, items: Sequence[MenuItem], read: Callable[[MenuItem], object], about: Hashable = "routes"
    ) -> None:
        for item in items:
            try:
                read(item)
            except NotModelledError as error:
                self._config.note(str(item), item.source, error.args[0] if error.args else about)
            except (LookupError, ValueError) as error:
                why = (
                    str(error)
                    if isinstance(error, ImpossibleError)
                    else f"this item of /{item.menu} is incomplete or malformed"
                )
                self._config.rejected.append(Rejected(getattr(error, "kind", "statement"), why, item.source))

    def load(self, file: str, text: str) -> None:
        menu = ""
        for line, source in _joined(file, text):
            tokens = _TOKEN.findall(line)
            path: list[str] = []
            is_absolute = tokens[0][0] == "/"
            while tokens and tokens[0] not in _VERBS and tokens[0] != "[" and "=" not in tokens[0]:
                path += filter(None, tokens.pop(0).split("/"))
                if path[-1:] and path[-1] in _VERBS:
                    tokens.insert(0, path.pop())
            here = " ".join(path if is_absolute else [*menu.split(), *path])
            if is_absolute and not tokens:
                menu = here
            elif tokens and tokens[0] in _VERBS[:6]:
                self._do(here, tokens[0], tokens[1:], source)
            elif source.is_typed and tokens[:1] not in (["print"], ["export"]):
                self._config.note(line, source)

    def _do(self, menu: str, verb: str, tokens: list[str], source: Source) -> None:
        items = self.items.setdefault(menu, [])
        if verb == "add":
            item = MenuItem(menu, source)
            item.update(_values(tokens))
            place = item.pop("place-before", "")
            items.insert(int(place) if place.isdecimal() else len(items), item)
            if place and not place.isdecimal():
                self._config.note(f"the place of {item}", source)
            return
        chosen, values = self._chosen(menu, tokens, source)
        if not chosen and source.is_typed:
            self._config.rejected.append(
                Rejected("change", f"there is nothing of the kind to {verb}", source)
            )
        for item in chosen:
            item.source = source
            item.update(
                values | ({"disabled": "yes" if verb == "disable" else "no"} if verb.endswith("able") else {})
            )
            for key in (
                [*values, values.get("value-name", "")]
                if verb == "unset"
                else [key for key in values if key[0] == "!"]
            ):
                item.pop(key, None)
                item.pop(key.lstrip("!"), None)
        if verb == "remove":
            self.removed += chosen
            items[:] = [item for item in items if all(item is not each for each in chosen)]

    def _chosen(self, menu: str, tokens: list[str], source: Source) -> tuple[list[MenuItem], dict[str, str]]:
        """The items that a command names, and its other values."""
        items, wanted = self.items[menu], list[dict[str, str]]()
        if "[" in tokens and "]" in tokens:
            start, end = tokens.index("["), tokens.index("]")
            wanted = [_values([each for each in tokens[start + 1 : end] if "=" in each])]
            if any("~" in each or each in ("or", "||") for each in tokens[start:end]):
                self._config.note(f"/{menu} {' '.join(tokens)}", source)
                return [MenuItem(menu, source)], {}
            values = _values(tokens[:start] + tokens[end + 1 :])
            values.pop("numbers", None)
        else:
            values = _values(tokens[1:] if tokens and "=" not in tokens[0] else tokens)
            names = values.pop("numbers", tokens[0].strip('"') if tokens and "=" not in tokens[0] else "")
            if names.replace(",", "").isdecimal():
                if source.is_typed:
                    self._config.note(
                        f"/{menu}: item {names} is taken to be counted as in the export", source
                    )
                return [
                    items[int(each)] for each in names.split(",") if each and int(each) < len(items)
                ], values
            wanted = [{"name": each} for each in names.split(",") if each] or [{}]
        found = [
            item
            for item in items
            if any(all(item.get(key, "no") == value for key, value in each.items()) for each in wanted)
        ]
        is_default = wanted == [{"name": "default"}] or wanted == [{"default": "yes"}]
        found = found or [
            item for item in items if is_default and (item.get("name") == "default" or item.says("default"))
        ]
        for each in (
            wanted
            if not found and (menu in _WITH_BUILT_IN_ITEMS or not source.is_typed or wanted == [{}])
            else ()
        ):
            found.append(item := MenuItem(menu, source))
            item.update(each | ({"name": "default"} if is_default else {}))
            items.append(item)
        return found, values


def _joined(file: str, text: str) -> Iterator[tuple[str, Source]]:
    """A line that ends with a backslash goes on in the next."""
    held, start = list[str](), 0
    for number, line in enumerate([*map(str.strip, text.split("\n")), ""], 1):
        start = start if held else number
        if line.endswith("\\"):
            held.append(line[:-1])
        elif (whole := "".join([*held, line])) or held:
            held = []
            yield from [(whole, Source(file, start))] if whole.strip() and whole[0] != "#" else []


def _values(tokens: Sequence[str]) -> dict[str, str]:
    """In "local.address=A .role=B", the second key is "local.role"."""
    found, stem = dict[str, str](), ""
    for token in tokens:
        key, _, value = token.partition("=")
        stem = stem if key.startswith(".") else key.rpartition(".")[0]
        bare = value[1:].removesuffix('"') if value.startswith('"') else value
        found[stem + key if key.startswith(".") else key or "="] = _ESCAPE.sub(
            lambda each: {"_": " ", "n": " ", "r": "", "t": " "}.get(each[1], each[1]), bare
        )
    return found
