"""A loopback server for OpenAI's embeddings API. Texts are near when they share words, or `synonyms`."""

import base64
import math
import re
import struct
import zlib

from aiohttp import web

from tests.servers.web import Loopback

MODEL = "meanings"
DIMENSIONS = 256
MOST_INPUTS = 2048
STOP_WORDS = re.compile(
    "a|about|an|and|any|are|as|at|be|but|by|can|did|do|does|for|from|had|has|have|how|i|if|in|is|it|me|my|"
    "of|on|or|our|s|so|t|that|the|there|they|this|to|was|we|were|what|when|where|which|who|why|will|with|"
    "you|your"
)


class Embeddings(Loopback):
    """Its `settings` are those of `search.embeddings`."""

    def __init__(self, synonyms=None, key=None):
        self.synonyms = synonyms or {}  # a lower-case word, and the concept that it counts as
        self.key = key
        self.texts = []  # all that it was sent, even while down
        self.down = False
        self.most_bytes = math.inf  # of one text

    @property
    def settings(self):
        return {"base_url": f"{self.url}/v1", "model": MODEL}

    def vector(self, text):
        words = [word for word in re.findall(r"\w+", text.lower()) if not STOP_WORDS.fullmatch(word)]
        counts = [0] * DIMENSIONS
        for word in words or [text]:
            counts[zlib.crc32(self.synonyms.get(word, word).encode()) % DIMENSIONS] += 1
        length = math.hypot(*counts)
        return [count / length for count in counts]

    async def handle(self, request):
        if (request.method, request.path) != ("POST", "/v1/embeddings"):
            return _error(404, "Not found.")
        body = await request.json()
        texts = [body["input"]] if isinstance(body.get("input"), str) else body.get("input") or []
        self.texts += texts
        if self.down:
            return _error(503, "The server is overloaded.")
        if self.key and request.headers.get("Authorization") != f"Bearer {self.key}":
            return _error(401, f"Incorrect API key provided: {request.headers.get('Authorization')}.")
        if body.get("model") != MODEL:
            return _error(404, "The model does not exist.")
        if not (0 < len(texts) <= MOST_INPUTS and all(text and isinstance(text, str) for text in texts)):
            return _error(400, "'$.input' is invalid.")
        if any(len(text.encode()) > self.most_bytes for text in texts):
            return _error(400, "The input is longer than the model's context.")
        if (encode := ENCODINGS.get(body.get("encoding_format", "float"))) is None:
            return _error(400, "'$.encoding_format' is invalid.")
        data = [
            {"object": "embedding", "index": index, "embedding": encode(self.vector(text))}
            for index, text in enumerate(texts)
        ]
        tokens = sum(len(text.split()) for text in texts)
        usage = {"prompt_tokens": tokens, "total_tokens": tokens}
        return web.json_response({"object": "list", "data": data, "model": MODEL, "usage": usage})


def _base64(vector):
    return base64.b64encode(struct.pack(f"<{len(vector)}f", *vector)).decode()


ENCODINGS = {"float": list, "base64": _base64}


def _error(status, sentence):
    return web.json_response({"error": {"message": sentence}}, status=status)
