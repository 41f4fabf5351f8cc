"""Whole commands, beside HolmesGPT and beside the imports that they cannot do without. Exits 1 if a target is missed.

    scripts/benchmark speed [ROUNDS]

Holmes is installed into .tools. Then everything runs in a network namespace that has only loopback.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import tomli_w
from measuring import AGENT, ROOT, Ran, Sample, holds, interleaved, run_command, uv

from support.model_apis import AnthropicApi, ModelApi, OpenAIApi

HOLMES = ROOT / ".tools" / "holmes-0.45.0"
SERVER = [sys.executable, str(ROOT / "benchmarks" / "mini_server.py")]
QUESTION, SUMMARY = "Why are ap-1 and ap-2 behind sw-2 down?", "sw-2 is disconnected."
DEVICES = ("ap-1", "ap-2", "sw-2")
ANSWER = {
    "status": "diagnosed",
    "summary": SUMMARY,
    "root_cause": {"kind": "switch-down", "entities": ["sw-2"], "description": SUMMARY},
    "confidence": "medium",
    "claims": [{"text": SUMMARY, "citations": [{"evidence": "E3", "quote": '"state":"disconnected"'}]}],
    "next_steps": ["Check its power."],
}
GIVE_UP = ANSWER | {"status": "inconclusive", "summary": "Unknown.", "root_cause": None, "claims": []}
HOLMES_OFFLINE = {
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_COST_MAP_REFRESH_INTERVAL_SECONDS": "999999999",
    "ENABLE_TELEMETRY": "false",
    "ROBUSTA_AI": "false",
    "LOAD_ALL_ROBUSTA_MODELS": "false",
    "DISABLE_PROMETHEUS_TOOLSET": "true",
}


def install_holmes() -> None:
    if not (HOLMES / "bin" / "holmes").exists():
        uv("venv", "--clear", "--python", sys.executable, HOLMES)
        uv("pip", "install", "--compile-bytecode", "--python", HOLMES, "holmesgpt==0.45.0")


def three_calls() -> list[object]:
    """A call a turn, to whatever name the agent has given the tool."""

    def call(device: str, request: dict) -> list[tuple[str, dict]]:
        names = (tool.get("function", tool)["name"] for tool in request["tools"])
        return [(next(name for name in names if name.endswith("get_device")), {"name": device})]

    return [partial(call, device) for device in DEVICES]


def with_requests(ran: Ran, api: ModelApi) -> Sample:
    heard = json.dumps(api.requests[-1]).replace("\\", "").replace(" ", "")
    results = (f'"name":"{device}","state":"disconnected","by":"mini"' for device in DEVICES)
    if SUMMARY not in ran.printed or not all(result in heard for result in results):
        sys.exit(
            f"The three results did not reach the model, or its answer the screen:\n{ran.printed[-3000:]}"
        )
    sent = sum(len(json.dumps(request, separators=(",", ":"))) for request in api.requests)
    return replace(ran.sample, request_bytes=sent)


def holmes(home: Path) -> Sample:
    server = {"description": "mini", "config": {"mode": "stdio", "command": SERVER[0], "args": SERVER[1:]}}
    (home / "mcp.yaml").write_text(json.dumps({"mcp_servers": {"mini": server}}))
    flags = ["--model", "openai/gpt-4.1", "--no-interactive", "--bash-always-deny", "--config", "mcp.yaml"]
    with OpenAIApi(*three_calls(), SUMMARY) as api:
        api.check = lambda *_: None  # the checks are for our own requests
        env = api.variables | {"OPENAI_API_BASE": f"{api.url}/v1", "ROBUSTA_API_ENDPOINT": api.url}
        command = [str(HOLMES / "bin" / "holmes"), "ask", QUESTION, *flags]
        return with_requests(run_command(command, home, env | HOLMES_OFFLINE), api)


def diagnose(home: Path, api: ModelApi, servers: int, *flags: str) -> Ran:
    """The tenth server takes three seconds longer to start."""
    blocks = [
        {"id": f"mini{at}", "command": SERVER[0], "args": SERVER[1:] + ["3"] * (at == 9)}
        for at in range(servers)
    ]
    (home / "config.toml").write_text(tomli_w.dumps({"mcp": {"server": blocks}}))
    command = [AGENT, "diagnose", QUESTION, "--config", "config.toml", "--backend", api.backend, *flags]
    return run_command(command, home, api.variables)


def ours(home: Path, kind: type[ModelApi]) -> Sample:
    with kind(*three_calls(), [("submit_diagnosis", ANSWER)]) as api:
        return with_requests(diagnose(home, api, 1), api)


def first_request(home: Path, servers: int) -> Sample:
    heard = []

    def answer(_request: object) -> list[tuple[str, dict]]:
        heard.append(time.monotonic())
        return [("submit_diagnosis", GIVE_UP)]

    with AnthropicApi(answer) as api:
        started = diagnose(home, api, servers, "--no-prefetch").started
    return Sample(heard[0] - started)


def measure(home: Path, rounds: int) -> dict[str, Sample]:
    def timed(*command: str) -> Sample:
        return run_command(list(command), home).sample

    return interleaved(
        {
            "holmes": partial(holmes, home),
            "openai": partial(ours, home, OpenAIApi),
            "anthropic": partial(ours, home, AnthropicApi),
            "sdk": partial(timed, sys.executable, "-c", "import os, anthropic; os._exit(0)"),
            "one": partial(first_request, home, 1),
            "ten": partial(first_request, home, 10),
            "typer": partial(timed, sys.executable, "-c", "import typer, rich"),
            "help": partial(timed, AGENT, "--help"),
            "demo": partial(timed, AGENT, "demo", "--backend", "playbook"),
        },
        rounds,
    )


def main() -> int:
    if "ISOLATED" not in os.environ:
        install_holmes()
        alone = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && ISOLATED=1 exec "$@"', "-"]
        return subprocess.run([*alone, sys.executable, *sys.argv]).returncode
    with tempfile.TemporaryDirectory() as home:
        got = measure(Path(home), int(sys.argv[1]) if sys.argv[1:] else 15)
    peer, openai = got["holmes"], got["openai"]
    rows = [
        ("three calls by OpenAI's SDK, to Holmes", openai.seconds, peer.seconds, 1 / 4, "s"),
        ("  memory", openai.mebibytes, peer.mebibytes, 1 / 2, "MiB"),
        ("  requests", openai.request_bytes / 1000, peer.request_bytes / 1000, 1 / 2, "kB"),
        ("three calls by Anthropic's SDK, to Holmes", got["anthropic"].seconds, peer.seconds, 0.2, "s"),
        ("first request, to importing anthropic", got["one"].seconds, got["sdk"].seconds, 1.3, "s"),
        ("first request with ten servers, to one", got["ten"].seconds, got["one"].seconds, 1.2, "s"),
        ("--help, to importing typer and rich", got["help"].seconds, got["typer"].seconds, 2, "s"),
        ("demo, to Holmes", got["demo"].seconds, peer.seconds, 0.1, "s"),
    ]
    met = [holds(*row) for row in rows]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
