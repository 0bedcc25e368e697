"""The process that `serve` starts. It reads its key, reports a line of JSON, and ends when stdin does."""

import json
import os
import sys
import threading
from pathlib import Path
from typing import Any

from agent.models.local import LocalModelError, default_file, is_cached

PROMPT_CACHE_MIB = 512  # keeps the prompts of threads that take turns; llama.cpp's default is 8 GiB


def main(context_tokens: str, port: str, path: str) -> None:
    key = sys.stdin.buffer.readline().decode().strip()  # an argument would be visible to other users
    parent = threading.Thread(target=_exit_with_parent, daemon=True)
    parent.start()
    report = os.fdopen(os.dup(sys.stdout.fileno()), "w", buffering=1)
    _silence(sys.stdout.fileno())
    try:
        llama = _llama_cpp()
        gguf = Path(path) if path else _default_model()
        _silence(sys.stderr.fileno())  # the progress bars are done, and llama.cpp's log is noise
        server = _start(llama, gguf, int(context_tokens), int(port), key)
    except LocalModelError as error:
        report.write(json.dumps({"error": str(error)}) + "\n")
    else:
        endpoint = {"base_url": f"{server.listening_address}/v1", "name": gguf.stem}
        report.write(json.dumps(endpoint) + "\n")
    parent.join()


def _exit_with_parent() -> None:
    """Exit when stdin closes. It does however the parent ends, so `kill -9` leaves no model in memory."""
    sys.stdin.buffer.read()
    os._exit(0)


def _silence(descriptor: int) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def _llama_cpp() -> Any:
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")  # busy-waiting is very slow on a loaded machine
    try:
        import xllamacpp  # type: ignore[import-untyped]
    except ImportError as error:
        raise LocalModelError(
            f"llama.cpp cannot be loaded ({error}): install the system library that it needs, "
            "such as with `apt install libgomp1`."
        ) from error
    return xllamacpp


def _default_model() -> Path:
    gguf = default_file()
    if not is_cached():
        from agent.models.local.install import install  # slow to import, and needed once

        install(gguf)
    return gguf


def _start(llama: Any, gguf: Path, context_tokens: int, port: int, key: str) -> Any:
    params = llama.CommonParams()
    params.model.path = str(gguf)
    params.model_alias = {gguf.stem}
    params.n_ctx = context_tokens
    params.hostnames = ["127.0.0.1"]
    params.port = port
    params.api_keys = [key]
    params.ui = False
    params.endpoint_slots = False
    params.cache_prompt = True
    params.cache_ram_mib = PROMPT_CACHE_MIB
    try:
        return llama.Server(params)
    except RuntimeError as error:
        raise LocalModelError(
            f"llama.cpp cannot load {gguf}: if it is damaged, delete it and fetch it again; "
            "otherwise free some memory or choose another model."
        ) from error


if __name__ == "__main__":
    main(*sys.argv[1:])
