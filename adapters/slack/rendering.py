"""Markdown for Slack, made unable to notify anyone or to load a preview."""

import re

from adapters.markdown import outside_code, split
from adapters.text import storable

LIMIT = 4000
MOST_BLOCKS = 50  # Slack expands Markdown into blocks, and refuses a message that has more
_LONGEST_LABEL = 100
_ZERO_WIDTH = "\N{ZERO WIDTH SPACE}"

# Slack does not document whether these ping from inside code, so they are escaped there too.
_PING = re.compile(r"<(?=\\?!(?:channel|here|everyone|group|subteam)|\\?@[SUW][A-Z0-9]+[|>])", re.IGNORECASE)
_BARE_PING = re.compile(r"(@|&lt;!)(?=channel|here|everyone|subteam)|(&lt;@)", re.IGNORECASE)
_LOOSE_PING = re.compile(r"@(?=channel|here|everyone)", re.IGNORECASE)

_STEP = r"(?:[^\s<>()\[\]|\\`]|\([^\s<>()]*\))"  # a URL may hold balanced brackets
_URL = rf"https?://{_STEP}+"

# A bare URL has no mark at its end, and some scripts put no space after it. Letters of any script belong to
# it, and so do the signs that page titles hold: the middle dots and 々.
_PUNCTUATION = (
    '"¡«»¿،؛؟۔।॥'
    r"\u2012-\u2027\u2039\u203a\u203c\u2047-\u2049"  # dashes, curly quotes, the ellipsis
    r"\u3001-\u3003\u3008-\u301f\ufe10-\ufe19\ufe30-\ufe6b"  # CJK stops and brackets
    r"\uff01-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff64"  # full-width punctuation
    r"\u2190-\u2bff\U0001f000-\U0001faff"  # arrows, symbols and emoji
)
_CJK = r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]"
_KOREAN_PARTICLE = (
    "(?:[은는이가을를의와과도만]|(?:에서?|으?로|부터|까지|처럼|보다|[와과])(?:부터|[는도만의])?"
    "|이?(?:나|랑|라는|라고|며|고|다|니|므로|지만)|입니다|이에요|예요|인데요?)"
)
_WORDS_RESUME = (
    rf"(?<=[!-~])[,;!]{_CJK}"
    rf"|(?<=[a-z0-9/)]){_KOREAN_PARTICLE}(?![\w/-]|\.\w)"  # but /2024년 and /A와_B are titles
    r"|(?<=[a-z0-9/)])(?:を|です)"
    r"|(?<=(?-i:[a-z0-9]))(?:[はがにでとのへも的里]|から|まで)"  # but /Xの悲劇 is a title
    r"|--(?:an?|and|but|i|it|or|read|see|so|that|the|there|this|we|which|you)[ '’]"  # two hyphens as a dash
)
_DASH_IN_TITLE = (  # an en dash after a name, between numbers or non-Latin words, or before more of a path
    r"(?<=[/_(#–])(?-i:[A-Z][a-zà-ÿ]*+)–(?=\w)|(?<=\d)–(?=\d)|(?<=[^ -~])–(?=[^\W_a-z])|–(?=[^\W_]*+[_/])"
)
_BARE_STEP = (
    rf"{_DASH_IN_TITLE}"
    rf"|(?!{_WORDS_RESUME})[^\s<>()\[\]|\\`{_PUNCTUATION}]"
    rf"|\((?:–|[^\s<>(){_PUNCTUATION}])*+\)"
    r"|(?<=[a-zà-ÿ])’(?=[a-zà-ÿ])"  # an apostrophe, not a closing quote
)
_HOST_BEFORE_WORDS = rf"[a-z0-9.-]++(?<=[a-z0-9])(?={_CJK}\w*+(?![./-][\w-]))"
_BARE_URL = rf"https?://(?:(?=[a-z0-9-]++\.){_HOST_BEFORE_WORDS}|(?:{_BARE_STEP})+)"
_LINK = re.compile(
    rf"""!?\[(?P<label>[^\[\]\n]*)\]\(\s*<?(?P<target>{_URL})>?(?:\s+"[^"\n]*")?\s*\)"""
    rf"|<(?P<angled>{_URL})(?:\|[^<>\n]*)?>"
    rf"""|(?P<bang>!?)(?P<bare>{_BARE_URL}(?<![.,:;!?'"*_~]))""",
    re.IGNORECASE,
)
_LITERAL = re.compile(r"(?:[^\W_]|[./:?=#%@+,-]|(?<=[^\W_])_(?=[^\W_]))+")  # Markdown shows it as written
_LINK_OR_SCHEME = re.compile(
    r"(?<![!\\])\[([^\[\]\n]+)\]\((https?://[^\s<>()\\]+)\)|https?://", re.IGNORECASE
)


def mention_of(ping: str | None) -> str:
    """The markup that notifies a user, or a user group, whose id starts with S."""
    if not ping:
        return ""
    return f"<!subteam^{ping}>" if ping.startswith("S") else f"<@{ping}>"


def render(markdown: str, ping: str | None = None) -> list[str]:
    """The parts of an answer. The first begins with a mention of `ping`, if there is one."""
    text = outside_code(_PING.sub(f"<{_ZERO_WIDTH}", storable(markdown)), _suppress_pings_and_previews)
    mention = mention_of(ping)
    limit, most_blocks = (LIMIT - len(mention) - 2, MOST_BLOCKS - 1) if ping else (LIMIT, MOST_BLOCKS)
    parts = split(text, limit, most_blocks)
    parts = [outside_code(part, _break_loose_links) if "://" in part else part for part in parts]
    parts = [outside_code(part, _break_loose_pings) if _LOOSE_PING.search(part) else part for part in parts]
    if ping and parts:
        # A fence, a table or a heading must start its own line.
        parts[0] = mention + (" " if parts[0][0].isalpha() else "\n\n") + parts[0]
    return parts


def _suppress_pings_and_previews(prose: str) -> str:
    return _LINK.sub(_self_labelled, _BARE_PING.sub(rf"\g<0>{_ZERO_WIDTH}", prose))


def _self_labelled(link: re.Match[str]) -> str:
    """`chat.update` has no switch for previews, but Slack unfurls no link whose label is part of its URL."""
    written, label = link["target"] or link["angled"] or link["bare"], link["label"]
    url = written.replace("(", "%28").replace(")", "%29")
    if label and "." in label and _hides_preview(label, url):
        return f"[{label}]({url})"
    address = url.partition("://")[2]
    host = found[0] if (found := _LITERAL.search(address.partition("/")[0])) else address
    host = host[:_LONGEST_LABEL].rstrip("_") or host
    if label and label != written:
        return f"{label} ([{host}]({url}))"
    lead = link["bang"] + _ZERO_WIDTH if link["bang"] else ""  # or the link would become an image
    whole = len(address) <= _LONGEST_LABEL and _hides_preview(address, url)
    return f"{lead}[{address if whole else host}]({url})"


def _hides_preview(label: str, url: str) -> bool:
    return _LITERAL.fullmatch(label) is not None and label in url.partition("://")[2]


def _break_loose_pings(prose: str) -> str:
    """Break each ping that was in code until a split left it in prose. The length is unchanged."""
    return _LOOSE_PING.sub("\N{FULLWIDTH COMMERCIAL AT}", prose)


def _break_loose_links(prose: str) -> str:
    """Break each URL that a split or odd markup left bare, so it cannot unfurl. The length is unchanged."""

    def disarm(found: re.Match[str]) -> str:
        safe = found[1] and _hides_preview(found[1], found[2])
        return found[0] if safe else found[0].replace("//", "/\N{DIVISION SLASH}")

    return _LINK_OR_SCHEME.sub(disarm, prose)
