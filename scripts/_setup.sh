# Sourced by the other scripts. Sets ROOT, UV and BIN, and brings .venv up to date.
# It needs only Python: uv is installed into .tools when it is not on the PATH.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BIN=$ROOT/.venv/bin

install_uv() {
    local python
    python=$(command -v python3 || command -v python) || {
        echo "Python 3.11 or later is needed, and none is on the PATH." >&2
        return 1
    }
    echo "Installing uv into .tools (first run only)." >&2
    # Debian ships venv and pip as separate packages, so either may be missing.
    if "$python" -m venv "$ROOT/.tools" >/dev/null 2>&1; then
        "$ROOT/.tools/bin/python" -m pip install --quiet --disable-pip-version-check uv
    else
        "$python" -m pip install --quiet --disable-pip-version-check --upgrade --target "$ROOT/.tools" uv
    fi
}

UV=$(command -v uv || echo "$ROOT/.tools/bin/uv")
if [ ! -x "$UV" ] && ! install_uv >&2 </dev/null; then
    echo "Could not install uv. Install it yourself (it needs Python's venv or pip), then try again." >&2
    exit 1
fi

sync_environment() {
    [ -d "$BIN" ] || echo "Installing dependencies into .venv (first run only)." >&2
    env -u VIRTUAL_ENV UV_PROJECT_ENVIRONMENT="$ROOT/.venv" \
        "$UV" sync --quiet --compile-bytecode --project "$ROOT" "$@" >&2 </dev/null
}
