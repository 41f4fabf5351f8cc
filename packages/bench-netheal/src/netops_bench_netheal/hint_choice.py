"""Who words the hints."""

import os

from netops_bench_netheal.hints import MODEL_MODES, HeuristicHints, HintProvider


def provider_for(mode: str) -> HintProvider:
    """A key that merely lies in the environment never causes a request: auto needs LLM_PROVIDER or LLM_MODEL."""
    model = os.environ.get("LLM_MODEL", "").strip()
    if mode == "auto":
        guess = (
            "bedrock" if "anthropic." in model else "anthropic" if model.startswith("claude") else "openai"
        )
        mode = os.environ.get("LLM_PROVIDER", "").strip().lower() or (guess if model else "heuristic")
    if mode not in MODEL_MODES:
        return HeuristicHints()
    from netops_bench_netheal.model_hints import ModelHints  # it imports the agent's settings

    return ModelHints(mode, model or None)
