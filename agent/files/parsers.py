"""The child process in which untrusted files and pages are parsed. `agent.files.documents` starts it.

It takes a job as JSON in its argument and the bytes on stdin, and prints JSON. A parser imports its library
itself, since a job needs only one.
"""

import base64
import io
import json
import math
import runpy
import sys
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

MAX_MEMORY = 1 << 30
MAX_PIXELS = 64_000_000
LONGEST_SIDE = 2048  # providers scale down to about this, and some refuse much more
MAX_SITEMAP_BYTES = 50 * 2**20  # unpacked, as the sitemap protocol allows
MAX_SITEMAP_TAGS = 1_000_000  # twenty for each of the 50,000 pages that it allows
IMAGE_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")

Result = dict[str, Any]


def parse_pdf(data: bytes, max_pages: int, max_chars: int, page: int, start: int) -> Result:
    from pypdf import PdfReader

    reader = PdfReader(io.BytesIO(data))
    # Many PDFs are encrypted only to restrict printing, and open with an empty password.
    if reader.is_encrypted and not reader.decrypt(""):
        return {"problem": "is protected by a password, so I need a copy without one"}
    total = len(reader.pages)
    if page > max(total, 1):
        return {"problem": f"ends at page {total:,}"}
    last = min(page + max_pages - 1, total)
    text, rest = "", (last + 1, 0) if last < total else None
    for number in range(page, last + 1):
        words = reader.pages[number - 1].extract_text().strip()[start:]
        text += "\n\n" if text and words else ""
        room = max(max_chars - len(text), 0)
        text += words
        if len(words) > room:
            rest = (number, start + room)
            break
        start = 0
    if not text and page == 1:
        return {"problem": "has no text in it, as with a scan, so I need the text or pictures of its pages"}
    return {
        "text": text[: max_chars + 1],
        "rest": rest,
        "title": str((reader.metadata and reader.metadata.title) or ""),
        "pages": total,
    }


def parse_html(data: bytes, charset: str | None, max_chars: int) -> Result:
    import trafilatura

    # Given bytes, trafilatura works the encoding out for itself.
    tree = trafilatura.load_html(data.decode(charset, "replace") if charset else data)
    title = "" if tree is None else tree.findtext(".//title", "")
    anchors = {} if tree is None else _anchors(tree)
    text = trafilatura.extract(tree, output_format="markdown", include_comments=False)
    if not text:
        return {"problem": "has no text that could be found, and may need a browser"}
    return {"text": text[: max_chars + 1], "title": title, "anchors": anchors}


def _anchors(tree: Any) -> dict[str, str]:
    """A heading's id is on itself, on a link inside it, or on the section that it opens."""
    ids = "@id | .//a/@id | .//a/@name | parent::section/@id | parent::div[@class='section']/@id"
    return {
        " ".join(heading.text_content().split()).strip(" ¶#\u200b"): str(found[-1])
        for heading in reversed(tree.xpath("//h1 | //h2 | //h3 | //h4 | //h5 | //h6"))
        if (found := heading.xpath(ids))
    }


def parse_sitemap(data: bytes) -> Result:
    from defusedxml import ElementTree

    if data.startswith(b"\x1f\x8b"):
        data = zlib.decompressobj(wbits=31).decompress(data, MAX_SITEMAP_BYTES + 1)
    if len(data) > MAX_SITEMAP_BYTES:
        return {"problem": f"unpacks to over {MAX_SITEMAP_BYTES >> 20} MB"}
    if data.count(b"<") - data.count(b"</") > MAX_SITEMAP_TAGS:
        return {"problem": f"has over {MAX_SITEMAP_TAGS:,} elements"}
    root = ElementTree.fromstring(data.strip())
    return {
        tag: [one.text or "" for one in root.findall(f"{{*}}{tag}/{{*}}loc")] for tag in ("url", "sitemap")
    }


def parse_image(data: bytes) -> Result:
    from PIL import Image, ImageOps

    Image.MAX_IMAGE_PIXELS = None  # checked below, with a clearer answer
    Image.open(io.BytesIO(data), formats=IMAGE_FORMATS).verify()
    image = Image.open(io.BytesIO(data), formats=IMAGE_FORMATS)
    if image.width * image.height > MAX_PIXELS:
        return {"problem": f"has over {MAX_PIXELS // 1_000_000} megapixels, so I need a smaller copy"}
    image.load()  # only decoding shows that a file is cut short
    kind = "JPEG" if image.format == "MPO" else str(image.format)  # MPO is a phone's JPEG with extra frames
    # Providers refuse animations, and ignore the EXIF tag that says which way is up.
    if max(image.size) > LONGEST_SIDE or getattr(image, "is_animated", False) or image.getexif():
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        ImageOps.exif_transpose(image).save(still := io.BytesIO(), kind, quality=90)
        data = still.getvalue()
    return {"data_url": f"data:image/{kind.lower()};base64,{base64.b64encode(data).decode()}"}


def parse_audio(data: bytes) -> Result:
    from tinytag import TinyTag

    return {"seconds": TinyTag.get(file_obj=io.BytesIO(data), tags=False).duration}


def limit_resources(seconds: float) -> None:
    """Set CPU and memory limits, so that the OS ends a runaway parser even if the bot has died."""
    if sys.platform != "win32":
        import resource

        limits = {
            resource.RLIMIT_CPU: math.ceil(seconds) + 1,
            resource.RLIMIT_AS: MAX_MEMORY,
            resource.RLIMIT_CORE: 0,
        }
        for kind, limit in limits.items():
            with suppress(ValueError, OSError):  # already lower, or macOS, which has no limit on memory
                resource.setrlimit(kind, (limit, limit))


def main() -> None:
    job = json.loads(sys.argv[1])
    limit_resources(job["seconds"])
    parsers: dict[str, Any] = {
        "pdf": parse_pdf,
        "html": parse_html,
        "sitemap": parse_sitemap,
        "image": parse_image,
        "audio": parse_audio,
    }
    if job["kind"] == "office":  # by its path, since this script runs outside its package
        parsers["office"] = runpy.run_path(str(Path(__file__).with_name("office.py")))["parse_office"]
    json.dump(parsers[job["kind"]](sys.stdin.buffer.read(), **job["options"]), sys.stdout)


if __name__ == "__main__":
    main()
