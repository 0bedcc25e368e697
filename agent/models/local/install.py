"""Downloads the default model once, and converts its BF16 safetensors to a 4-bit GGUF file, without torch.

Only this file uses gguf. Its safetensors reader is undocumented, but unlike the safetensors package it reads
BF16 with numpy alone. So pyproject.toml caps the minor version, and tests/agent/test_local.py runs it.
"""

import json
import logging
import os
import shutil
import sys
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from filelock import FileLock, Timeout
from gguf.utility import LocalTensor, SafetensorsLocal
from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url
from huggingface_hub.utils import tqdm  # type: ignore[attr-defined]
from numpy.typing import NDArray

from agent.models.local import DEFAULT_MODEL, LocalModelError

SOURCE_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")


def install(gguf: Path) -> None:
    """Put the default model at `gguf`, unless another process does so first."""
    try:
        gguf.parent.mkdir(parents=True, exist_ok=True)
        _fetch_once(gguf)
    except OSError as error:
        raise LocalModelError(
            f"Cannot write the embedded model to {gguf.parent} ({error.strerror or error}): "
            "it needs 5 GB free there, so make room, or set XDG_CACHE_HOME to a writable folder."
        ) from error


def _fetch_once(gguf: Path) -> None:
    lock = FileLock(gguf.with_suffix(".lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        _say("Waiting for another process that is fetching the embedded model.")
        lock.acquire()
    try:
        if not gguf.exists():
            _fetch(gguf)
    finally:
        lock.release()


def _fetch(gguf: Path) -> None:
    """Download and convert. Whole files survive an interruption, and `gguf` appears only when complete."""
    source = gguf.with_suffix(".source")
    for leftover in source.rglob("*.incomplete"):
        leftover.unlink()
    _say(f"Downloading {DEFAULT_MODEL} (3.4 GB, once) into {gguf.parent}")
    _download(source)
    _say("Converting it to 4 bits (1 GB)")
    converted = source / gguf.name
    convert(source, converted)
    converted.replace(gguf)
    shutil.rmtree(source)


def _download(folder: Path) -> None:
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        for name in SOURCE_FILES:
            if not (folder / name).exists():
                # Fails at once with no connection, where the download would retry in silence.
                get_hf_file_metadata(hf_hub_url(DEFAULT_MODEL, name))
                hf_hub_download(DEFAULT_MODEL, name, local_dir=folder)
    except Exception as error:  # the hub's client, its HTTP library and its Xet library share no base class
        if isinstance(error, OSError) and error.errno:
            raise
        raise LocalModelError(
            f"Cannot download {DEFAULT_MODEL} from {constants.ENDPOINT} ({type(error).__name__}): "
            "check the connection and the free disk space, or set `model.local` to a GGUF file."
        ) from error


def _say(line: str) -> None:
    sys.stderr.write(line + "\n")


def convert(source: Path, target: Path) -> None:
    """Write the model whose `SOURCE_FILES` are in the folder `source` to `target`."""
    config = json.loads((source / "config.json").read_bytes())
    writer = gguf.GGUFWriter(target, "llama")
    try:
        _add_shape(writer, config)
        _add_tokenizer(writer, source)
        _add_weights(writer, source, config)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
    finally:
        writer.close()
    with target.open("rb+") as file:
        os.fsync(file.fileno())  # or a power cut could leave half a model under the final name


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def _add_tokenizer(writer: gguf.GGUFWriter, source: Path) -> None:
    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens]
    )
    gguf.SpecialVocab(source, load_merges=True).add_to_gguf(writer, quiet=True)


def _add_weights(writer: gguf.GGUFWriter, source: Path, config: dict[str, Any]) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    head_size = config["hidden_size"] // config["num_attention_heads"]
    tensors = SafetensorsLocal(source / "model.safetensors").tensors
    # Not rich's bar: it hides the cursor, which stays hidden when Ctrl-C has this process killed.
    for original, tensor in tqdm(tensors.items(), unit="tensor", disable=None):  # type: ignore[no-untyped-call]
        name = names[original.removesuffix(".weight")] + ".weight"
        weights = _widen(tensor)
        if name.endswith(("attn_q.weight", "attn_k.weight")):
            weights = interleave_halves(weights, head_size)
        kind = _precision(name, weights.ndim)
        writer.add_tensor(name, gguf.quantize(weights, kind), raw_dtype=kind)


def _widen(tensor: LocalTensor) -> NDArray[np.float32]:
    """Convert a tensor from BF16, which is the upper half of a float32."""
    halves = np.asarray(tensor.mmap_bytes()).view(np.uint16)
    return (halves.astype(np.uint32) << 16).view(np.float32).reshape(tensor.shape)


def interleave_halves(weights: NDArray[np.float32], head_size: int) -> NDArray[np.float32]:
    """Reorder a head's rows: Hugging Face rotates row i with row i + half, and llama.cpp with the next."""
    return weights.reshape(-1, 2, head_size // 2, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def _precision(name: str, dimensions: int) -> gguf.GGMLQuantizationType:
    if dimensions == 1:
        return gguf.GGMLQuantizationType.F32
    if name == "token_embd.weight":  # it is also the output layer, where rounding hurts most
        return gguf.GGMLQuantizationType.Q8_0
    return gguf.GGMLQuantizationType.Q4_0
