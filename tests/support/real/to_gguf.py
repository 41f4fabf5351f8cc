"""`python to_gguf.py MODEL FILE`: a Llama-shaped model from Hugging Face, as the 16-bit GGUF that llama.cpp reads.

It runs in an environment of its own, which has gguf, huggingface_hub, ml_dtypes and safetensors.
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 (it teaches numpy the weights' type)
from huggingface_hub import snapshot_download
from safetensors import safe_open

SHAPE = {
    "add_block_count": "num_hidden_layers",
    "add_context_length": "max_position_embeddings",
    "add_embedding_length": "hidden_size",
    "add_feed_forward_length": "intermediate_size",
    "add_head_count": "num_attention_heads",
    "add_head_count_kv": "num_key_value_heads",
    "add_layer_norm_rms_eps": "rms_norm_eps",
    "add_rope_freq_base": "rope_theta",
    "add_bos_token_id": "bos_token_id",
    "add_eos_token_id": "eos_token_id",
}
HEADS = {"q_proj": "num_attention_heads", "k_proj": "num_key_value_heads"}


def add_tokenizer(writer, tokenizer):
    controls = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    tokens = [token for token, _ in sorted(tokenizer["model"]["vocab"].items(), key=lambda pair: pair[1])]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_add_bos_token(False)
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType["CONTROL" if token in controls else "NORMAL"] for token in tokens])
    writer.add_token_merges(
        [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
    )


def add_weights(writer, file, config):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    with safe_open(file, "numpy") as tensors:
        for name in tensors.keys():  # noqa: SIM118
            weights = tensors.get_tensor(name)
            weights = weights.astype("float16" if weights.ndim > 1 else "float32")
            if key := HEADS.get(name.split(".")[-2]):
                # llama.cpp rotates neighbouring rows of a head, where the original pairs its two halves.
                halves = weights.reshape(config[key], 2, -1, weights.shape[1])
                weights = halves.transpose(0, 2, 1, 3).reshape(weights.shape)
            writer.add_tensor(names.get_name(name, [".weight"]), weights)


def convert(model, target):
    folder = Path(
        snapshot_download(model, allow_patterns=["config.json", "tokenizer.json", "model.safetensors"])
    )
    config, writer = json.loads((folder / "config.json").read_text()), gguf.GGUFWriter(target, "llama")
    for method, key in SHAPE.items():
        getattr(writer, method)(config[key])
    add_tokenizer(writer, json.loads((folder / "tokenizer.json").read_text()))
    add_weights(writer, folder / "model.safetensors", config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    convert(*sys.argv[1:])
