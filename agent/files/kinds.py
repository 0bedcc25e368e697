"""What kind of file something is, by its name and media type."""

from pathlib import PurePosixPath
from typing import Literal

Kind = Literal["text", "html", "pdf", "image", "audio", "word", "excel", "powerpoint", "old office"]

_TEXT = """
    adoc asm bash bat bib c cc cfg cjs clj cmake conf cpp cs css csv dart diff dockerfile editorconfig eml env
    erl ex exs fish gd gitignore go gradle graphql h hcl hpp hs ics ini ipynb java javascript jl js pl
    json jsonl jsx kt kts less license lock log lua m makefile markdown md mdx mjs ml ndjson nix org patch php
    properties proto ps1 py pyi r rb readme rs rst scala scss sh sql srt svelte svg swift tex tf toml ts tsv
    tsx txt vb vtt vue x-httpd-php x-ndjson x-sh x-yaml xml yaml yml zig zsh
"""
_OFFICE = "vnd.openxmlformats-officedocument"
# Endings of names, and the second halves of media types.
_ENDINGS: dict[Kind, str] = {
    "text": _TEXT,
    "html": "htm html xhtml",
    "pdf": "pdf",
    "image": "gif jpeg jpg png webp",
    "audio": "aac flac m4a mp3 mpga oga ogg opus wav",
    "word": f"docx {_OFFICE}.wordprocessingml.document",
    "excel": f"xlsx xlsm {_OFFICE}.spreadsheetml.sheet",
    "powerpoint": f"pptx {_OFFICE}.presentationml.presentation",
    "old office": "doc xls ppt",
}
_KINDS = {ending: kind for kind, endings in _ENDINGS.items() for ending in endings.split()}
_FAMILIES: dict[str, Kind] = {"text": "text", "audio": "audio"}


def kind_of(name: str, media_type: str | None) -> Kind | None:
    """Tell a file's kind, by its name first: platforms guess media types, and take TypeScript for video."""
    family, subtype = _halves(media_type)
    return _KINDS.get(_ending(name)) or _KINDS.get(subtype.rpartition("+")[2]) or _FAMILIES.get(family)


def audio_ending(name: str, media_type: str | None) -> str:
    """The ending by which a transcription server knows the format."""
    ending = _ending(name) if _KINDS.get(_ending(name)) == "audio" else _halves(media_type)[1]
    return "ogg" if ending in ("oga", "opus") else ending.removeprefix("x-")


def _ending(name: str) -> str:
    return PurePosixPath(name).name.rpartition(".")[2].lower()


def _halves(media_type: str | None) -> tuple[str, str]:
    family, _, subtype = (media_type or "").partition(";")[0].strip().lower().partition("/")
    return family, subtype
