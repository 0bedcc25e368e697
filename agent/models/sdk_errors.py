"""Turns the SDKs' exceptions into our faults. They are read by shape, so that no extra is imported."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import aiohttp
import httpx2
from langchain_core.exceptions import ModelConnectionError

from agent.models.faults import TIMED_OUT, UNREACHABLE, ModelFault, Outage, classify, unsent

_statuses: ContextVar[list[int]] = ContextVar("statuses")


async def note_response(response: httpx2.Response) -> None:
    """Record that a response came. Each HTTP client needs this hook for `catching_unsent` to work."""
    _statuses.get([]).append(response.status_code)


@contextmanager
def catching_unsent() -> Iterator[None]:
    """Blame our own client for an error that came before any response, and not from the network."""
    statuses: list[int] = []
    token = _statuses.set(statuses)
    try:
        yield
    except Exception as error:
        invalid = next(filter(_is_invalid_request, _causes(error)), None)
        if not statuses and (invalid or not (is_connection_error(error) or _is_timeout(error))):
            raise unsent(invalid or error) from None
        raise
    finally:
        _statuses.reset(token)


def _is_invalid_request(error: BaseException) -> bool:
    """Whether our own request is at fault, as with a bad header, which SDKs call a connection error.

    A bad certificate is a ValueError too, but also an OSError.
    """
    return isinstance(error, ValueError | httpx2.LocalProtocolError) and not isinstance(error, OSError)


def fault_of(error: Exception, key_name: str) -> ModelFault:
    if isinstance(error, ModelFault):
        return error
    for cause in _causes(error):
        headers = getattr(getattr(cause, "response", None), "headers", None) or {}
        if isinstance(status := getattr(cause, "status_code", None), int):  # OpenAI and Anthropic
            return classify(status, getattr(cause, "body", None) or str(cause), headers, key_name)
        if isinstance(status := getattr(cause, "code", None), int) and hasattr(cause, "details"):  # Google
            return classify(status, cause.details, headers, key_name)
    if is_connection_error(error):
        return Outage(UNREACHABLE)
    if _is_timeout(error):
        return Outage(TIMED_OUT)
    return classify(200, getattr(error, "body", None) or str(error), {}, key_name)


def is_connection_error(error: Exception) -> bool:
    """Whether the connection was refused or dropped, as opposed to slow."""
    kinds = (ModelConnectionError, httpx2.TransportError, aiohttp.ClientError, ConnectionError)
    return any(isinstance(cause, kinds) for cause in _causes(error)) and not _is_timeout(error)


def _is_timeout(error: Exception) -> bool:
    """Whether any SDK's error is a timeout. Over aiohttp, `timed_out` decides."""
    if any(isinstance(cause, aiohttp.ClientError) for cause in _causes(error)):
        return timed_out(error)
    return any(isinstance(cause, TimeoutError | httpx2.TimeoutException) for cause in _causes(error))


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__


def timed_out(error: BaseException) -> bool:
    """Whether a TimeoutError caused the error. OpenAI's aiohttp transport calls a refusal a timeout too."""
    return any(isinstance(cause, TimeoutError) for cause in _causes(error))
