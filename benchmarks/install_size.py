"""The packages and disk space of the default install. Exits 1 if a target is missed."""

import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import holds, uv

MAX_PACKAGES, MAX_MIB = 90, 260


def mebibytes(folder: str, *options: str) -> int:
    return int(subprocess.check_output(["du", "-sm", *options, folder]).split()[0])


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        uv("venv", "--python", sys.executable, folder)
        uv("pip", "install", "--compile-bytecode", "--python", folder, ".")
        packages = len(list(Path(folder).glob("lib/*/site-packages/*.dist-info")))
        # Holmes's 530 MiB, from which the target comes, is without bytecode too.
        bare, whole = mebibytes(folder, "--exclude=__pycache__"), mebibytes(folder)
    met = holds("packages", packages, MAX_PACKAGES, 1, ""), holds("disk space", bare, MAX_MIB, 1, "MiB")
    print(f"with all of it compiled to bytecode, as pip does: {whole} MiB")
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
