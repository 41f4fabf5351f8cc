"""Finding and reading cases."""

import os
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from netops_bench_cases.case import BenchmarkCase, CaseId
from netops_bench_cases.rules import problems_of
from netops_config.problems import dotted
from netops_formats.files import MIB, read_json
from netops_llm.wire import well_formed_json
from netops_text.plain import suggest
from netops_types import UsageError

FILE = "case.json"
MAX_CASE_BYTES = 16 * MIB


def validate_cases(root: Path) -> int:
    """The number of cases under `root`. Raises UsageError, naming the file and the field."""
    files = sorted(root.rglob(FILE))
    if not files:
        raise UsageError(f"{root}: holds no {FILE}.")
    return len([load_case(file, root) for file in files])


def file_of(id: str, root: Path) -> Path:
    """Raises UsageError. An id cannot lead out of the root."""
    try:
        file = root / TypeAdapter(CaseId).validate_python(id) / FILE
        if os.path.isfile(file):  # noqa: PTH113 - Path.is_file raises for a name that is too long
            return file
    except ValidationError:
        pass
    known = [each.parent.relative_to(root).as_posix() for each in root.rglob(FILE)]
    hint = suggest(id, known) if known else "It holds none; set NETAGENT_CASES_ROOT."
    raise UsageError(f"There is no case '{id}' in {root}. {hint}")


def find_case(name: str, root: Path) -> BenchmarkCase:
    """By its file, its folder or its id."""
    paths = (Path(name), Path(name, FILE))
    return load_case(next(filter(os.path.isfile, paths), None) or file_of(name, root), root)


def load_case(file: Path, root: Path) -> BenchmarkCase:
    try:
        case = BenchmarkCase.model_validate(well_formed_json(read_json(file, MAX_CASE_BYTES)))
    except ValidationError as error:
        raise UsageError(f"{file}: {first_problem(error)}") from None
    for field, problem in problems_of(case):
        raise UsageError(f"{file}: {field}: {problem}")
    folder, root = (Path(os.path.normpath(path.absolute())) for path in (file.parent, root))
    if folder.is_relative_to(root) and case.case_id != (place := folder.relative_to(root).as_posix()):
        raise UsageError(f"{file}: case_id: must be '{place}', its folder under {root}.")
    return case


def first_problem(error: ValidationError) -> str:
    # A misspelt field also shows as a missing one; the misspelling is the cause.
    problem = min(error.errors(), key=lambda item: item["type"] != "extra_forbidden")
    said = {
        "extra_forbidden": "there is no such field",
        "missing": "is missing",
        "model_type": "must be an object",
    }.get(problem["type"], problem["msg"].removeprefix("Value error, ").replace("Input should", "must"))
    return f"{dotted(problem['loc']) or 'the whole'}: {said}."
