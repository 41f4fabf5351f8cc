"""The labelled cases of one scale, read from the files that the benchmark or our generator wrote."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import AliasChoices, BaseModel, Field, TypeAdapter, ValidationError

from netops_bench_routing.fabric import Fabric
from netops_bench_routing.generate import change_file, truth_file
from netops_bench_routing.scenarios import Turn, can_exist
from netops_formats.files import decode_text
from netops_types import UsageError


class _Path(BaseModel):
    agg: int = Field(validation_alias=AliasChoices("agg_idx", "src_agg"))
    core: int = Field(validation_alias=AliasChoices("core_idx", "src_core"))
    node_list: list[str] = Field(min_length=2)


class _Label(BaseModel):
    pair_id: int
    change_type: str = Field(validation_alias=AliasChoices("change_type", "scenario"), pattern=r"^\w+$")
    change_id: int
    dst_prefix: str
    before_path: _Path
    after_path: _Path


@dataclass(frozen=True, kw_only=True)
class PathCase:
    change_type: str
    pair_id: int
    change_id: int
    source: str
    destination: str
    prefix: str
    change_file: Path
    before_path: list[str]
    after_path: list[str]
    is_possible: bool
    """False where the labelled path runs over an address that no router accepts."""

    @property
    def id(self) -> str:
        return f"{self.change_type}_p{self.pair_id}_c{self.change_id}"


def read_cases(data: Path, fabric: Fabric) -> list[PathCase]:
    folder = data / fabric.folder
    file = folder / truth_file(fabric)
    try:
        labels = TypeAdapter(list[_Label]).validate_json(decode_text(file.read_bytes()))
    except FileNotFoundError:
        command = f"netops-eval routing generate --topology {fabric.family} --k {fabric.k} --out {data}"
        raise UsageError(f"--data: there is no {file}. Make it with: {command}") from None
    except OSError as error:
        raise UsageError(f"{file}: {error.strerror}.") from None
    except ValidationError as error:
        first = error.errors()[0]
        raise UsageError(f"{file}: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from None
    return [
        PathCase(
            change_type=label.change_type,
            pair_id=label.pair_id,
            change_id=label.change_id,
            source=label.before_path.node_list[0],
            destination=label.before_path.node_list[-1],
            prefix=label.dst_prefix,
            change_file=folder / change_file(label.change_type, label.pair_id, label.change_id),
            before_path=label.before_path.node_list,
            after_path=label.after_path.node_list,
            is_possible=can_exist(fabric, Turn(label.after_path.agg, label.after_path.core)),
        )
        for label in labels
    ]
