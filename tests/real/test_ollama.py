"""Ollama, which cuts a long prompt without a word. Its model is the smallest, since only the counts matter."""

import json
from contextlib import contextmanager

import pytest

from support.cli import run
from support.real import llama, machine

pytestmark = pytest.mark.real

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
# The model's own template drops the tools.
TEMPLATE = """<|im_start|>system
{{ .System }}{{ range .Tools }}
{{ . }}{{ end }}<|im_end|>
{{ range .Messages }}{{ if ne .Role "system" }}<|im_start|>{{ .Role }}
{{ .Content }}{{ range .ToolCalls }}<tool_call>{{ .Function }}</tool_call>{{ end }}<|im_end|>
{{ end }}{{ end }}<|im_start|>assistant
"""


@contextmanager
def ollama(context_tokens):
    program = machine.conda_programs("ollama", "ollama=*=cpu*") / "ollama"
    weights, port = llama.HOME / "smollm2-135m.gguf", machine.free_port()
    if not weights.exists():
        hub = {"HF_HOME": str(llama.HOME / "hub")}
        machine.run(llama.python(), llama.HERE / "to_gguf.py", MODEL, weights, env=hub)
    with machine.scratch() as folder:
        env = {
            "HOME": str(folder),
            "OLLAMA_HOST": f"127.0.0.1:{port}",
            "OLLAMA_NO_CLOUD": "1",
            "OLLAMA_CONTEXT_LENGTH": str(context_tokens),
        }
        (folder / "Modelfile").write_text(f'FROM {weights}\nTEMPLATE """{TEMPLATE}"""\n')
        with machine.daemon(program, "serve", port=port, env=env):
            machine.run(program, "create", "small", "-f", folder / "Modelfile", env=env)
            yield f"http://127.0.0.1:{port}/v1"


def demo(url, **env):
    env |= {"OPENAI_BASE_URL": url, "NETOPS_LLM__MAX_TOKENS": "20", "NETOPS_LLM__TIMEOUT_S": "900"}
    options = ["--backend", "openai", "--model", "small", "--max-iterations", "2", "--json"]
    return json.loads(run("demo", *options, env=env, timeout=1800).stdout)


def test_a_prompt_that_it_cuts_is_noticed():
    with ollama(2048) as url:
        diagnosis = demo(url)
    assert "cut the prompt" in diagnosis["error"]
    assert (diagnosis["answered_by"], diagnosis["root_cause"]["entities"]) == ("playbook", ["sw-2"])


def test_a_prompt_that_fits_passes_and_is_free():
    with ollama(4096) as url:
        diagnosis = demo(url, NETOPS_LLM__CONTEXT_TOKENS="4096")
    assert "cut the prompt" not in (diagnosis["error"] or "")
    assert (diagnosis["iterations"] > 0, diagnosis["cost_usd"]) == (True, 0)
