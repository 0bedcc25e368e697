"""A loopback server for OpenAI's transcription API. It hears `words` in any recording."""

from aiohttp import web

from tests.servers.web import Loopback

FORMATS = {"flac", "m4a", "mp3", "mp4", "mpeg", "mpga", "oga", "ogg", "wav", "webm"}
HINTS = {"ears": "language", "gpt-transcribe": "languages[]"}


class Transcription(Loopback):
    """`transcription.base_url` is its `url`, and the model's name is `ears` or `gpt-transcribe`."""

    def __init__(self, words):
        self.words = words
        self.usage = None  # many servers report none
        self.fail_with = None
        self.languages = []  # that the last request named

    async def handle(self, request):
        if (request.method, request.path) != ("POST", "/audio/transcriptions"):
            return _error(404, "Not found.")
        form = await request.post()
        if self.fail_with:
            return _error(self.fail_with, "The request cannot be served.")
        if form.get("model") not in HINTS:
            return _error(404, "The model does not exist.")
        if set(form) - {"model", "file", HINTS[form["model"]]}:
            return _error(400, "That parameter is not supported with this model.")
        self.languages = form.getall(HINTS[form["model"]], [])
        if form["file"].filename.rpartition(".")[2] not in FORMATS:
            return _error(400, "Invalid file format.")
        return web.json_response({"text": self.words} | ({"usage": self.usage} if self.usage else {}))


def _error(status, sentence):
    return web.json_response({"error": {"message": sentence}}, status=status)
