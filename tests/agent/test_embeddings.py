import asyncio
import os
import sys
from contextlib import aclosing
from pathlib import Path

import numpy as np
import openai
import pytest
from aiohttp import web

from agent.models import embeddings
from agent.models.embeddings import EmbedderUnavailable, EmbeddingSettings, local, server
from bot.app.embedder import make_embedder
from bot.errors import SetupError
from tests.servers.embeddings import MODEL, Embeddings
from tests.servers.web import Site

needs_fastembed = pytest.mark.skipif(not embeddings.is_installed(), reason="the extra `semantic` is missing")

START = """
import asyncio, sys
from agent.models.embeddings import EmbedderUnavailable, EmbeddingSettings
from bot.app.embedder import make_embedder
"""


def embedder(environ=None, **settings):
    return aclosing(make_embedder(EmbeddingSettings(**settings), environ or {}))


async def python(code, **environ):
    """All that a new process prints. The hub's client reads its variables at import."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", START + code),
        cwd=Path(__file__).parents[2],
        env={name: value for name, value in os.environ.items() if not name.startswith("HF_")} | environ,
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        async with asyncio.timeout(60):
            return (await process.communicate())[0].decode().strip()
    finally:
        if process.returncode is None:
            process.kill()


async def hang(request):
    await asyncio.Event().wait()


@pytest.fixture
async def meanings():
    async with Embeddings({"car": "vehicle", "truck": "vehicle"}) as meanings:
        yield meanings


@pytest.fixture
async def site():
    async with Site() as site:
        yield site


async def test_nothing_heavy_is_imported_before_it_is_needed():
    code = """
print(make_embedder(EmbeddingSettings(enabled=False), {}), "numpy" in sys.modules)
make_embedder(EmbeddingSettings(), {})
print({"fastembed", "huggingface_hub"} & set(sys.modules))
"""
    assert await python(code) == "None False\nset()"


def test_only_a_local_model_needs_the_extra(monkeypatch):
    monkeypatch.setattr(embeddings, "is_installed", lambda: False)
    assert make_embedder(EmbeddingSettings(), {}) is None
    assert make_embedder(EmbeddingSettings(base_url="http://127.0.0.1/v1"), {})


def test_the_name_holds_no_credentials():
    settings = EmbeddingSettings(model="m", base_url="http://me:secret@127.0.0.1:81/v1/?key=secret")
    assert make_embedder(settings, {}).name == "m at 127.0.0.1:81/v1"


async def test_a_server_embeds_any_number_of_any_texts(meanings):
    texts = ["", "\ud83d", "long " * 9000, *(f"note {n}" for n in range(40)), "The truck"]
    async with embedder(**meanings.settings) as remote:
        rows, question = await remote.passages(texts), await remote.question("Which car?")
        assert len(await remote.passages([])) == 0
    assert (rows.shape, rows.dtype) == ((44, 256), np.float32)
    assert np.allclose(np.linalg.norm(rows, axis=1), 1)
    assert rows[-1] @ question == pytest.approx(1)
    assert max(map(len, meanings.texts)) == server.MAX_CHARS


async def test_the_test_server_suits_openais_own_client(meanings):
    async with openai.AsyncOpenAI(base_url=meanings.settings["base_url"], api_key="any") as client:
        reply = await client.embeddings.create(model=MODEL, input="a red car")
        assert reply.data[0].embedding == pytest.approx(meanings.vector("red truck"))
        with pytest.raises(openai.BadRequestError):
            await client.embeddings.create(model=MODEL, input=[""])


async def test_only_the_named_key_is_sent(meanings):
    meanings.key, environ = "right", {"OPENAI_API_KEY": "right", "OTHER_KEY": "sk-wrong"}
    for name in (None, "OTHER_KEY"):
        async with embedder(environ, api_key_env=name, **meanings.settings) as remote:
            with pytest.raises(EmbedderUnavailable, match="HTTP 401: check the key") as refusal:
                await remote.question("hello")
            assert "sk-wrong" not in str(refusal.value)
    async with embedder(environ, api_key_env="OPENAI_API_KEY", **meanings.settings) as remote:
        await remote.question("hello")


@pytest.mark.parametrize("key", ["", "“quoted”"])
def test_a_missing_or_mangled_key_stops_the_start(key):
    with pytest.raises(SetupError, match="MY_KEY"):
        embedder({"MY_KEY": key}, base_url="http://127.0.0.1/v1", api_key_env="MY_KEY")


async def test_only_the_passage_that_a_server_finds_too_long_is_shortened(meanings):
    meanings.most_bytes, texts = 512, ["a red car " * 40, "假期 " * 300, "a truck"]
    async with embedder(**meanings.settings) as remote:
        rows = await remote.passages(texts)
    for row, text in zip(rows, (texts[0], "假期", texts[2]), strict=True):
        assert row @ meanings.vector(text) == pytest.approx(1, abs=0.01)


async def test_a_server_is_used_again_as_soon_as_it_is_back(meanings):
    async with embedder(**meanings.settings) as remote:
        meanings.down = True
        with pytest.raises(EmbedderUnavailable, match="HTTP 503"):
            await remote.question("hello")
        meanings.down = False
        await remote.question("hello")


async def test_a_hung_server_delays_only_one_question(site, monkeypatch):
    monkeypatch.setattr(server, "QUESTION_SECONDS", 0.5)
    site.handlers["/embeddings"] = hang
    async with embedder(base_url=site.url) as remote:
        for _ in range(2):
            with pytest.raises(EmbedderUnavailable, match="too long"):
                await remote.question("hello")
    assert len(site.requests) == 1


async def test_vectors_are_put_in_order_and_scaled_and_keep_their_size(site):
    site.page(
        "/embeddings", '{"data": [{"index": 1, "embedding": [0, 2]}, {"index": 0, "embedding": [3, 0]}]}'
    )
    async with embedder(base_url=site.url) as remote:
        assert (await remote.passages(["a", "b"])).tolist() == [[1, 0], [0, 1]]
        site.page("/embeddings", '{"data": [{"embedding": [1, 2, 3]}]}')
        with pytest.raises(EmbedderUnavailable, match="changed size"):
            await remote.question("a")


@pytest.mark.parametrize(
    "reply",
    ["<html>", "[]", '{"data": []}', '{"data": [1]}', '{"data": [{"index": 4, "embedding": [1]}]}']
    + [f'{{"data": [{{"embedding": {bad}}}]}}' for bad in ("[]", "[null]", "[NaN]", "[[1]]", '"AAAA"')],
)
async def test_a_reply_of_the_wrong_shape_is_refused(site, reply):
    site.page("/embeddings", reply)
    async with embedder(base_url=site.url) as remote:
        with pytest.raises(EmbedderUnavailable, match="no usable vectors"):
            await remote.question("hello")


@pytest.mark.slow
@needs_fastembed
async def test_a_failed_download_is_shared_and_tried_again_only_later(site, tmp_path):
    code = """
from agent.models.embeddings import local
async def main():
    embedder, download = make_embedder(EmbeddingSettings(), {}), local.download
    local.RETRY_SECONDS, local.download = 1, lambda files: (print("try"), download(files))
    for pause in (0, 0, 1.1):
        await asyncio.sleep(pause)
        calls = embedder.question("a"), embedder.passages(["b"])
        errors = await asyncio.gather(*calls, return_exceptions=True)
        print(*(str(error).partition(" Xenova")[0] for error in errors), sep=", ")
asyncio.run(main())
"""
    printed = await python(code, HF_ENDPOINT=site.url, HOME=str(tmp_path), XDG_CACHE_HOME=str(tmp_path))
    failed = "Cannot download, Cannot download"
    assert printed.splitlines() == ["try", failed, failed, "try", failed]


@pytest.mark.slow
@needs_fastembed
async def test_a_stalled_download_does_not_keep_the_process_alive(site, tmp_path):
    asked = tmp_path / "asked"

    async def stall(request):
        if request.method == "HEAD":
            return web.Response(body=b"{}", headers={"ETag": "1", "X-Repo-Commit": "0" * 40})
        asked.touch()
        return await hang(request)

    site.handle = stall
    code = f"""
import os
async def main():
    embedder = make_embedder(EmbeddingSettings(), {{}})
    waiting = asyncio.create_task(embedder.question("hello"))
    while not os.path.exists({str(asked)!r}):
        await asyncio.sleep(0.05)
    await embedder.aclose()
asyncio.run(main())
"""
    folders = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    assert await python(code, HF_ENDPOINT=site.url, HF_HUB_DOWNLOAD_TIMEOUT="600", **folders) == ""


@needs_fastembed
async def test_an_unknown_model_is_explained():
    async with embedder(model="no/such-model") as unknown:
        with pytest.raises(EmbedderUnavailable, match="no model named no/such-model"):
            await unknown.question("hello")


@pytest.mark.slow
@needs_fastembed
@pytest.mark.skipif(not local.DEFAULT_FILES.are_cached(), reason="the default embedding model is not cached")
async def test_the_real_model_matches_meanings_offline_and_in_silence(site):
    code = """
async def main():
    embedder = make_embedder(EmbeddingSettings(), {})
    texts = ["Lunch is at noon.", "Reset your password to sign in again.", "", "\\ud83d", "long " * 9000]
    batch = asyncio.create_task(embedder.passages(texts * 10))
    question = await embedder.question("I can't log in to my account")
    print("waited" if batch.done() else "first")
    rows = await batch
    print(rows.shape, rows.dtype, (rows @ question).argmax(), abs((rows * rows).sum(axis=1) - 1).max() < 1e-5)
asyncio.run(main())
"""
    assert await python(code, HF_ENDPOINT=site.url) == "first\n(50, 384) float32 1 True"
    assert not site.requests
