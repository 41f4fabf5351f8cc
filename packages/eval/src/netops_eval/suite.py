"""Reading and writing a suite. Whatever is wrong in it is found before anything runs."""

from collections import Counter
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from netops_config.problems import dotted, first_problem
from netops_eval.incident import Anchor, Anchors, Incident
from netops_formats.files import MIB, read_text
from netops_formats.toml import read_toml
from netops_formats.yaml_checks import FastLoader, check_extent, likely_cause
from netops_text.plain import one_line, suggest
from netops_types import UsageError

MAX_INCIDENT_BYTES = 64 * MIB
MAX_INCIDENT_VALUES = 200_000

Document = TypeVar("Document", bound=BaseModel)


class _Loader(FastLoader):  # type: ignore[misc]
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        keys = Counter(str(key.value) for key, _ in node.value)
        if twice := [key for key, count in keys.items() if count > 1]:  # or the last would win in silence
            raise yaml.YAMLError(f"the key '{twice[0]}' is given twice")
        return super().construct_mapping(node, deep)


class _Dumper(yaml.SafeDumper):
    def represent_str(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)

    def ignore_aliases(self, _: object) -> bool:
        return True


_Dumper.add_representer(str, _Dumper.represent_str)


def as_yaml(incident: Incident) -> str:
    fields = {"schema_version": incident.schema_version} | incident.model_dump(
        mode="json", exclude_defaults=True
    )
    return yaml.dump(fields, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)


def _validated(kind: type[Document], document: object, file: Path) -> Document:
    try:
        return kind.model_validate(document)
    except ValidationError as error:
        location, problem = first_problem(error, kind)
        raise UsageError(": ".join(filter(None, [str(file), dotted(location), problem]))) from None


def load_incident(file: Path) -> Incident:
    text = read_text(file, MAX_INCIDENT_BYTES)
    try:
        check_extent(text, file, MAX_INCIDENT_VALUES)
        document = yaml.load(text, _Loader)
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        said = one_line(str(error).replace('in "<unicode string>", ', "at "), 300)
        raise UsageError(f"{file}: is not valid YAML: {said}.{likely_cause(text, error)}") from None
    if document is None:
        raise UsageError(f"{file}: is empty.")
    return _validated(Incident, document, file)


def load_suite(folder: Path) -> list[Incident]:
    if not folder.is_dir():
        raise UsageError(f"--suite: {folder} is not a folder.")
    files = [
        f
        for f in folder.iterdir()
        if f.name.upper().startswith("INC-") and f.suffix.lower() in (".yaml", ".yml")
    ]
    if not files:
        raise UsageError(f"--suite: {folder} has no INC-*.yaml.")
    found: dict[str, tuple[Path, Incident]] = {}
    for file in sorted(files):
        incident = load_incident(file)
        first, _ = found.setdefault(incident.id.casefold(), (file, incident))
        if first != file:
            raise UsageError(f"{file}: id: {incident.id} is also the id in {first}.")
    return [incident for _, incident in found.values()]


def load_anchors(file: Path, suite: list[Incident]) -> list[tuple[Anchor, Incident]]:
    by_id, found = {incident.id: incident for incident in suite}, {}
    for number, anchor in enumerate(_validated(Anchors, read_toml(file), file).anchor, 1):
        place = f"{file}: anchor[{number}].id"
        if anchor.id not in by_id:
            raise UsageError(f"{place}: the suite has no incident '{anchor.id}'. {suggest(anchor.id, by_id)}")
        if anchor.id in found:
            raise UsageError(f"{place}: {anchor.id} is listed twice.")
        if by_id[anchor.id].labelled_by == "unconfirmed":
            raise UsageError(f"{place}: nobody has confirmed {anchor.id}. Check it, and set its labelled_by.")
        found[anchor.id] = anchor, by_id[anchor.id]
    return list(found.values())
