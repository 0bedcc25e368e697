"""The ways in which a model call fails, each with the sentence that the person is told."""

import json
import re
from collections.abc import Mapping
from typing import Literal

Feature = Literal[
    "tools", "images", "stream_options", "max_tokens", "cache_breakpoints", "encrypted_reasoning"
]
"""A part of a request that some servers refuse, and that a call can do without."""

CUT_OFF = "The model's answer was cut off before its end. Send me `!retry` to ask again."
EMPTY = "The model returned an empty answer. Send me `!retry` to ask again."
TIMED_OUT = "The model did not answer in time (model.timeout). Send me `!retry` to ask again."
UNREACHABLE = "I cannot reach the model: check that its server is running and model.base_url is right."
GARBLED = "The model garbled a tool call. Send me `!retry` to ask again."
BROKEN_STREAM = "The model's server sent an error in place of an answer. Send me `!retry` to ask again."


class ModelFault(Exception):
    """A model call failed. The message is ours, since the provider's may repeat a key or a person's text."""

    code: str | None = None  # the provider's status and short name for the error, fit for a log
    detail: str = ""  # the provider's own words: only for `doctor`, which sends nobody's message


class Outage(ModelFault):
    """A failure that is worth another try, after `wait` seconds if the provider says so."""

    def __init__(self, sentence: str, wait: float = 0) -> None:
        super().__init__(sentence)
        self.wait = wait

    @property
    def is_server_error(self) -> bool:
        return (self.code or "").startswith("500")


class Overflow(ModelFault):
    def __init__(self) -> None:
        super().__init__("That is too long for the model to read. Please send a shorter message.")


class Rejected(ModelFault):
    """The provider will not take something in this request. What it is must be found by asking again."""

    def __init__(self, status: int) -> None:
        super().__init__(
            f"The model's provider rejected that message (HTTP {status}), so I have left it out of our "
            "conversation. Try wording it differently."
        )
        self.status = status


class Unsupported(Rejected):
    """The provider's words point at something that the request can do without: a feature, or one tool."""

    def __init__(self, status: int, feature: Feature, tool: str | None = None) -> None:
        super().__init__(status)
        self.feature = feature
        self.tool = tool  # its name, or its position in the list


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_LINK = _pattern(r"https?://[^\s\"']+")  # to documents, whose paths hold words like "tools"
_OVERFLOW = _pattern(
    r"context_length_exceeded|exceed_context_size_error|prompt is too long|maximum context length"
    r"|context (window|size|length)|too[ _]many[ _](input |prompt_)?tokens|input is too long"
    r"|exceeds the maximum number of tokens|reduce the length|maximum prompt length|token limit reached"
)
_NO_CREDIT = _pattern(
    r"insufficient[ _](quota|balance|credits?|funds)|credit balance|out of credits?|arrearage"
    r"|(balance|credits?) (is |are )?(too low|insufficient|exhausted)|(no|more|purchase) credits"
    r"|billing_(hard_limit|not_active)"
)
_BAD_KEY = _pattern(
    r"(invalid|incorrect|expired)[ _-](x-)?api[ _-]?key|api[ _-]?key[ _](is )?(not valid|invalid|expired)"
)
_NO_MODEL = _pattern(
    r"model_not_found|(unknown|invalid|no such) model|not a valid model|DeploymentNotFound"
    r"|model\b[^\n]{0,120}(not found|does not exist|not exist|decommissioned)"
)
_GARBLED_CALL = _pattern(r"failed_generation|tool_use_failed")
_BAD_TOOL = _pattern(
    r"schema for (?:function|tool) \W?([\w-]+)"
    r"|(?:tools|function_?declarations)[.\[](\d+)\b(?!\]?\.function_?decl)"
)
_FEATURES: dict[Feature, re.Pattern[str]] = {
    "cache_breakpoints": _pattern(r"cache[_ ]breakpoint"),
    "encrypted_reasoning": _pattern(r"encrypted content is not supported"),
    "stream_options": _pattern(r"stream_options|include_usage"),
    "max_tokens": _pattern(r"max_(completion_|output_)?tokens"),
    "images": _pattern(
        r"support\w*\W[^.]{0,30}\b(images?|vision|multi-?modal)"
        r"|(image|vision|multi-?modal)\w*\W[^.]{0,40}support"
        r"|not a (multi-?modal|vision)|unknown variant .image_url"
    ),
    "tools": _pattern(
        r"support\w*\W[^.]{0,30}\b(tools?|function)"
        r"|(tool|function)\w*\W[^.]{0,40}(support|not enabled|requires)"
        r"|(unrecognized|unknown)[^.]{0,40}\btools\b"
    ),
}
_SETTING = _pattern(r"\b(temperature|top_p|reasoning[_.]effort|effort(?= level)|thinking[_ ]?(level|budget))")


def classify(status: int, body: object, headers: Mapping[str, str], key_name: str) -> ModelFault:
    """Make the fault for an HTTP error. For an error inside a stream, pass the status it states, or 200."""
    words = body if isinstance(body, str) else json.dumps(body, default=str, ensure_ascii=False)
    fault = _by_cause(status, _LINK.sub("", words[:4000]), headers, key_name)
    fault.code, fault.detail = _code(status, words), words[:500]
    return fault


def _by_cause(status: int, words: str, headers: Mapping[str, str], key_name: str) -> ModelFault:
    if status == 413 or (status != 429 and _OVERFLOW.search(words)):
        return Overflow()
    if status == 402 or _NO_CREDIT.search(words):
        return Outage("The model's provider says that the account is out of credit: top it up.")
    if _GARBLED_CALL.search(words):
        return Outage(GARBLED)
    if status not in (401, 408, 429) and (unsupported := _unsupported(status, words)):
        return unsupported
    if status in (200, 408, 409, 429) or status >= 500:
        return _outage(status, headers.get("retry-after", ""))
    return _refusal(status, words, key_name)


def _unsupported(status: int, words: str) -> Unsupported | None:
    if tool := _BAD_TOOL.search(words):
        return Unsupported(status, "tools", tool[1] or tool[2])
    feature = next((feature for feature, pattern in _FEATURES.items() if pattern.search(words)), None)
    return Unsupported(status, feature) if feature else None


def _outage(status: int, retry_after: str) -> Outage:
    if status == 200:
        return Outage(BROKEN_STREAM)
    problem = "is busy" if status == 429 else "failed"
    return Outage(
        f"The model's provider {problem} (HTTP {status}). Send me `!retry` in a moment to ask again.",
        float(retry_after) if re.fullmatch(r"\d+(\.\d+)?", retry_after) else 0,
    )


def _refusal(status: int, words: str, key_name: str) -> ModelFault:
    if status == 403 and re.search("flagged|moderation", words):
        return Rejected(status)
    if status in (401, 403) or _BAD_KEY.search(words):
        return ModelFault(f"The model's provider refused the key (HTTP {status}): check {key_name}.")
    if status in (404, 405) or _NO_MODEL.search(words):
        return ModelFault(f"The model was not found (HTTP {status}): check model.name and model.base_url.")
    if found := _SETTING.search(words):
        return _bad_setting(found[1].lower(), f"HTTP {status}")
    return Rejected(status)


def _bad_setting(name: str, evidence: str) -> ModelFault:
    setting = {"temperature": name, "top_p": "extra_body", "thinking": "extra_body"}.get(
        name, "reasoning_effort"
    )
    return ModelFault(f"The model does not take that {name} ({evidence}): change model.{setting}.")


def unsent(error: BaseException) -> ModelFault:
    """The fault for an error that an SDK raised before it sent the request."""
    summary = str(error).partition("\n")[0]  # later lines can quote the prompt
    if isinstance(error, UnicodeEncodeError) or "header" in summary.lower():
        # This fault gets no detail, which could quote the key.
        return ModelFault(
            "I sent the model nothing: its key or model.headers has a character that HTTP forbids."
        )
    if found := re.match("`(thinking)", summary) or _SETTING.search(summary):
        fault = _bad_setting(found[1].lower(), "nothing was sent")
    else:
        fault = ModelFault(
            "I could not build the request, so I sent the model nothing: run `threadkeep doctor`."
        )
    fault.code, fault.detail = type(error).__name__, str(error)[:500]
    return fault


def _code(status: int, words: str) -> str:
    """Return the status and the error's short identifier, which can hold neither a sentence nor a key."""
    for field in ("reason", "code", "status", "type"):
        names = re.findall(rf"""["']{field}["']: ?["']([A-Za-z_.]{{3,48}})["']""", words)
        if name := next((name for name in names if name != "error"), None):
            return f"{status} {name}"
    return str(status)


def without_retry_hint(sentence: str) -> str:
    """Remove the advice to send `!retry`, for where there is no question to repeat, or no chat command."""
    return re.sub(r" Send me `!retry`[^.]*\.", "", sentence)
