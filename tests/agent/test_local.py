import asyncio
import json
import subprocess
import sys
from hashlib import sha256
from urllib.parse import urlsplit

import gguf
import numpy as np
import openai
import platformdirs
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from gguf.vocab import bytes_to_unicode
from structlog.testing import capture_logs

from agent.models.local import LocalModelError, is_cached
from agent.models.local.install import convert
from agent.models.local.server import serve
from tests.servers.platform import until

WIDTH = 64
TOKENS = ["<|im_end|>", *bytes_to_unicode().values(), "hi"]
CONFIG = {
    "hidden_size": WIDTH,
    "intermediate_size": WIDTH,
    "max_position_embeddings": 512,
    "num_attention_heads": 2,
    "num_hidden_layers": 1,
    "num_key_value_heads": 2,
    "rms_norm_eps": 1e-5,
    "rope_theta": 10000,
    "eos_token_id": 0,
}
MATRICES = [f"self_attn.{name}_proj" for name in "qkvo"] + [f"mlp.{n}_proj" for n in ("gate", "up", "down")]
SHAPES = {
    "model.embed_tokens": (len(TOKENS), WIDTH),
    "model.norm": (WIDTH,),
    "model.layers.0.input_layernorm": (WIDTH,),
    "model.layers.0.post_attention_layernorm": (WIDTH,),
    **{f"model.layers.0.{name}": (WIDTH, WIDTH) for name in MATRICES},
}


def weights(name):
    return np.random.default_rng(list(name.encode())).uniform(-1, 1, SHAPES[name]).astype(np.float32)


def safetensors():
    index, data = {}, b""
    for name, shape in SHAPES.items():
        start = len(data)
        data += (weights(name).view(np.uint32) >> 16).astype(np.uint16).tobytes()
        index[f"{name}.weight"] = {"dtype": "BF16", "shape": shape, "data_offsets": [start, len(data)]}
    header = json.dumps(index).encode()
    return len(header).to_bytes(8, "little") + header + data


def tiny_model():
    tokenizer = {
        "added_tokens": [{"id": 0, "content": TOKENS[0], "special": True}],
        "model": {"vocab": {token: number for number, token in enumerate(TOKENS)}, "merges": ["h i"]},
    }
    template = "{% for message in messages %}{{ message.content }}<|im_end|>{% endfor %}"
    return {
        "config.json": json.dumps(CONFIG).encode(),
        "tokenizer.json": json.dumps(tokenizer).encode(),
        "tokenizer_config.json": json.dumps({"chat_template": template}).encode(),
        "model.safetensors": safetensors(),
    }


class Hub:
    """Serves the tiny model under any repository's name."""

    def __init__(self):
        self.files = tiny_model()
        self.downloads = []
        self.stall = False
        self.stalled = asyncio.Event()

    async def handle(self, request):
        name = request.match_info["name"]
        body = self.files[name]
        headers = {"ETag": sha256(body).hexdigest(), "X-Repo-Commit": "0" * 40}
        if request.method == "GET":
            if self.stall and name == "model.safetensors":
                self.stalled.set()
                await asyncio.Event().wait()
            self.downloads.append(name)
        return web.Response(body=body, headers=headers)


@pytest.fixture(autouse=True)
async def hub(tmp_path, monkeypatch):
    hub = Hub()
    app = web.Application()
    app.router.add_get("/{owner}/{model}/resolve/main/{name}", hub.handle)
    async with TestServer(app) as hub.server:
        monkeypatch.setenv("HF_ENDPOINT", str(hub.server.make_url("")))
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
        monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "1")
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        monkeypatch.setenv("HOME", str(tmp_path))
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        yield hub


@pytest.fixture
def cache(hub):
    return platformdirs.user_cache_path("threadkeep")


@pytest.fixture
def tiny(tmp_path):
    for name, content in tiny_model().items():
        (tmp_path / name).write_bytes(content)
    convert(tmp_path, tmp_path / "tiny.gguf")
    return tmp_path / "tiny.gguf"


async def ask(endpoint, text, key=None):
    async with openai.AsyncOpenAI(base_url=endpoint.base_url, api_key=key or endpoint.api_key) as client:
        return await client.chat.completions.create(
            model=endpoint.name,
            messages=[{"role": "user", "content": text}],
            max_completion_tokens=3,
            logit_bias={str(TOKENS.index("hi")): 100},
        )


async def is_listening(base_url):
    address = urlsplit(base_url)
    try:
        _, writer = await asyncio.open_connection(address.hostname, address.port)
    except OSError:
        return False
    writer.close()
    return True


async def start_and_stop(path=None):
    async with serve(path, 256) as endpoint:
        return endpoint.name


def test_conversion_keeps_the_weights_and_pairs_the_rotary_rows(tiny):
    stored = {t.name: gguf.dequantize(t.data, t.tensor_type) for t in gguf.GGUFReader(tiny).tensors}
    paired = [head + row + half for head in (0, 32) for row in range(16) for half in (0, 16)]
    for name, rows in {"q": paired, "k": paired, "v": range(WIDTH)}.items():
        original = weights(f"model.layers.0.self_attn.{name}_proj")
        assert np.allclose(stored[f"blk.0.attn_{name}.weight"], original[rows], atol=0.14)


async def test_a_gguf_file_is_served_quietly_on_loopback_behind_a_key(tiny, capfd):
    capfd.readouterr()
    async with serve(tiny, 256) as endpoint:
        assert urlsplit(endpoint.base_url).hostname == "127.0.0.1"
        assert endpoint.api_key not in repr(endpoint)
        assert (await ask(endpoint, "Hello there")).choices[0].message.content == "hihihi"
        assert (await ask(endpoint, "Hello there, again")).usage.prompt_tokens_details.cached_tokens
        with pytest.raises(openai.AuthenticationError):
            await ask(endpoint, "Hello", key="wrong")
        with pytest.raises(openai.BadRequestError) as overflow:
            await ask(endpoint, "word " * 100)
        assert overflow.value.type == "exceed_context_size_error"
    assert not await is_listening(endpoint.base_url)
    assert capfd.readouterr() == ("", "")


async def test_a_process_that_dies_comes_back_at_the_same_address(tiny, monkeypatch):
    children, spawn = [], asyncio.create_subprocess_exec

    async def noting(*arguments, **options):
        children.append(await spawn(*arguments, **options))
        return children[-1]

    monkeypatch.setattr(asyncio, "create_subprocess_exec", noting)
    with capture_logs() as logs:
        async with serve(tiny, 256) as endpoint:
            await ask(endpoint, "Hello")
            children[-1].kill()
            await until(lambda: logs)
            await endpoint.ready()
            assert (await ask(endpoint, "Hello")).choices[0].message.content == "hihihi"

            away = tiny.rename(tiny.with_suffix(".away"))
            children[-1].kill()
            await until(lambda: logs[-1]["event"] == "embedded_model_down", 30)
            await endpoint.ready()  # a turn does not wait for a model that cannot load
            away.rename(tiny)
            async with asyncio.timeout(30):
                while not await is_listening(endpoint.base_url):
                    await asyncio.sleep(0.05)
    assert all(child.returncode is not None for child in children)


@pytest.mark.slow
async def test_the_default_model_is_fetched_once_and_then_needs_no_hub(hub, cache, capfd):
    assert await asyncio.gather(start_and_stop(), start_and_stop()) == ["SmolLM2-1.7B-Instruct"] * 2
    assert sorted(hub.downloads) == sorted(hub.files)
    assert {path.suffix for path in cache.iterdir()} <= {".gguf", ".lock"}
    out, err = capfd.readouterr()
    assert (out, err.count("Downloading"), err.count("Converting")) == ("", 1, 1)

    await hub.server.close()
    assert is_cached()
    assert await start_and_stop() == "SmolLM2-1.7B-Instruct"
    assert capfd.readouterr() == ("", "")


@pytest.mark.slow
async def test_an_interrupted_download_carries_on_with_the_files_it_lacks(hub, cache):
    hub.stall = True
    starting = asyncio.create_task(start_and_stop())
    await hub.stalled.wait()
    starting.cancel()
    with pytest.raises(asyncio.CancelledError):
        await starting
    assert not list(cache.glob("*.gguf"))

    hub.stall = False
    assert await start_and_stop() == "SmolLM2-1.7B-Instruct"
    assert sorted(hub.downloads) == sorted(hub.files)


@pytest.mark.slow
async def test_the_model_does_not_outlive_a_killed_bot(tiny):
    program = (
        "import asyncio, pathlib, sys\n"
        "from agent.models.local.server import serve\n"
        "async def main():\n"
        "    async with serve(pathlib.Path(sys.argv[1]), 256) as endpoint:\n"
        "        print(endpoint.base_url, flush=True)\n"
        "        await asyncio.Event().wait()\n"
        "asyncio.run(main())"
    )
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", program, tiny, stdout=subprocess.PIPE)
    base_url = (await bot.stdout.readline()).decode().strip()
    assert await is_listening(base_url)
    bot.kill()
    await bot.communicate()
    async with asyncio.timeout(30):
        while await is_listening(base_url):
            await asyncio.sleep(0.01)


async def test_an_unreachable_hub_is_named(hub):
    await hub.server.close()
    with pytest.raises(LocalModelError, match=r"Cannot download .* from http://127\.0\.0\.1.*connection"):
        await start_and_stop()


async def test_an_unwritable_cache_is_named(cache):
    cache.parent.mkdir(parents=True)
    cache.touch()
    with pytest.raises(LocalModelError, match=r"Cannot write the embedded model to .*threadkeep"):
        await start_and_stop()


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "Cannot read"), (b"<html>", "is not a GGUF file"), (b"GGUF and no more", "cannot load")],
)
async def test_a_bad_file_is_named(tmp_path, content, cause):
    path = tmp_path / "mine.gguf"
    if content:
        path.write_bytes(content)
    with pytest.raises(LocalModelError, match=cause) as raised:
        await start_and_stop(path)
    assert str(path) in str(raised.value)


async def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "xllamacpp", None)
    with pytest.raises(LocalModelError, match=r"pip install ..\[local\]"):
        await start_and_stop()
