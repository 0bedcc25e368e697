"""Turns a recording into words, with a server that speaks OpenAI's transcription API."""

import asyncio
import math
from dataclasses import dataclass, field
from typing import Any

import structlog

from adapters.text import storable
from agent.models.call import Usage
from agent.prompt import tokens
from agent.settings import OPENAI_URL, TranscriptionSettings

log = structlog.get_logger()

FORMATS = ("flac", "m4a", "mp3", "mp4", "mpeg", "mpga", "ogg", "wav", "webm")  # all that the API takes


class NotTranscribed(Exception):
    """A recording could not be transcribed. The message is the cause, in words for the person."""


@dataclass(frozen=True)
class Transcriber:
    settings: TranscriptionSettings
    headers: dict[str, str] = field(repr=False)  # with the key
    usage: list[Usage] = field(default_factory=list)  # each turn makes a copy with its own list

    async def words(self, data: bytes, ending: str, seconds: float) -> str:
        """Transcribe a recording. Servers tell its format by the `ending` of the file's name."""
        try:
            answer = await self._post(data, ending)
        except NotTranscribed as error:
            log.warning("transcription_failed", cause=str(error))
            raise
        words = storable(answer["text"]).strip()
        self.usage.append(self._used(answer.get("usage") or {}, seconds, words))
        return words

    async def _post(self, data: bytes, ending: str) -> dict[str, Any]:
        import httpx2

        if ending not in FORMATS:
            raise NotTranscribed("I need it as MP3, M4A, Ogg, WAV, FLAC or WebM")
        settings = self.settings
        url = f"{(settings.base_url or OPENAI_URL).rstrip('/')}/audio/transcriptions"
        hint = "languages[]" if "gpt-transcribe" in str(settings.name) else "language"
        form = {"model": settings.name} | ({hint: settings.language} if settings.language else {})
        try:
            async with asyncio.timeout(settings.timeout), httpx2.AsyncClient(headers=self.headers) as client:
                files = {"file": (f"audio.{ending}", data)}
                response = await client.post(url, data=form, files=files, timeout=None)
            if not response.is_success:
                raise NotTranscribed(f"the transcription server answered with HTTP {response.status_code}")
            answer = response.json()
        except TimeoutError:
            raise NotTranscribed("the transcription server took too long") from None
        except (UnicodeEncodeError, httpx2.LocalProtocolError):
            raise NotTranscribed(
                "my key or headers for transcription have a character that HTTP forbids"
            ) from None
        except httpx2.HTTPError:
            raise NotTranscribed("the transcription server could not be reached") from None
        except ValueError:
            answer = None
        if not (isinstance(answer, dict) and isinstance(answer.get("text"), str)):
            raise NotTranscribed("the transcription server sent no transcript")
        return answer

    def _used(self, reported: dict[str, Any], seconds: float, words: str) -> Usage:
        """Count a transcription in tokens, as budgets do, though many servers report seconds or nothing."""
        estimate = math.ceil(float(reported.get("seconds") or seconds) * self.settings.tokens_per_second)
        heard = int(reported.get("input_tokens") or estimate)
        return Usage(
            str(self.settings.name), heard, int(reported.get("output_tokens") or tokens.count(words))
        )
