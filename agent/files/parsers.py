"""The child process in which untrusted files and pages are parsed. `agent.files.documents` starts it.

It takes a job as JSON in its argument and the bytes on stdin, and prints JSON. A parser imports its library
itself, since a job needs only one.
"""

import base64
import io
import json
import math
import re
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
RST_SETTINGS = {
    "_disable_config": True,
    "file_insertion_enabled": False,  # or `include` would read any file of this machine
    "raw_enabled": False,
    "halt_level": 5,
    "warning_stream": False,
    "doctitle_xform": False,
    "docinfo_xform": False,
    "syntax_highlight": "none",
    "initial_header_level": 1,
    "stylesheet_path": [],
}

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
    pages: dict[int, str] = {}
    length, rest = 0, (last + 1, 0) if last < total else None
    for number in range(page, last + 1):
        sheet = reader.pages[number - 1]
        words = "\n".join([sheet.extract_text().strip(), *_form_entries(sheet)]).strip()[start:]
        room = max(max_chars - length, 0)
        if len(words) > room:
            pages |= {number: words[:room]} if room else {}
            rest = (number, start + room)
            break
        pages[number], start = words, 0
        length += len(words) + 2 * bool(words)  # an empty line parts the pages
    if not any(pages.values()) and page == 1:
        return {"problem": "has no text in it, as with a scan, so I need the text or pictures of its pages"}
    left_out = []
    if scans := [str(number) for number, words in pages.items() if not words]:
        which = ", ".join(scans[:10]) + (f" and {len(scans) - 10} more" if scans[10:] else "")
        left_out.append(f"page{'s' * (len(scans) > 1)} {which} (no text, as with a scan)")
    if any(_has_pictures(reader.pages[number - 1]) for number, words in pages.items() if words):
        left_out.append("its pictures")
    return {
        "pages": [(number, words) for number, words in pages.items() if words],
        "rest": rest,
        "title": str((reader.metadata and reader.metadata.title) or ""),
        "total": total,
        "left_out": left_out,
    }


def _form_entries(page: Any) -> list[str]:
    """What was typed into a page's form fields and text boxes, which is no part of its text."""
    lines = []
    for reference in page.annotations or ():
        box: Any = reference.get_object()
        if not hasattr(box, "get_inherited"):  # a reference to nothing
            continue
        if box.get("/Subtype") == "/FreeText" and "/Contents" in box:
            lines.append(str(box["/Contents"]))
        elif (value := box.get_inherited("/V")) and not isinstance(value, dict):  # a signature is a dict
            shown = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
            shown = shown.removeprefix("/") if box.get_inherited("/FT") == "/Btn" else shown
            lines.append(f"{box.get_inherited('/TU') or box.get_inherited('/T', 'Field')}: {shown}")
    return list(dict.fromkeys(lines))  # each of a group's radio buttons has the group's value


def _has_pictures(page: Any) -> bool:
    try:
        return len(page.images) > 0
    except Exception:  # a damaged picture must not cost the text
        return True


def parse_sitemap(data: bytes) -> Result:
    from defusedxml import ElementTree

    if data.startswith(b"\x1f\x8b"):
        data = zlib.decompressobj(wbits=31).decompress(data, MAX_SITEMAP_BYTES + 1)
    if len(data) > MAX_SITEMAP_BYTES:
        return {"problem": f"unpacks to over {MAX_SITEMAP_BYTES >> 20} MB"}
    if data.count(b"<") - data.count(b"</") > MAX_SITEMAP_TAGS:
        return {"problem": f"has over {MAX_SITEMAP_TAGS:,} elements"}
    data = data.removeprefix(b"\xef\xbb\xbf").strip()
    if data.startswith((b"http://", b"https://")):  # plain text, an address a line
        return {"url": data.decode(errors="replace").splitlines()[:MAX_SITEMAP_TAGS], "sitemap": []}
    root = ElementTree.fromstring(data)
    pages = [one.text for path in ("{*}url/{*}loc", ".//{*}item/{*}link") for one in root.findall(path)]
    atom = root.findall("{*}entry/{*}link")
    pages += [one.get("href") for one in atom if one.get("rel", "alternate") == "alternate"]
    return {
        "url": [one for one in pages if one and one != "None"],  # as MkDocs writes without `site_url`
        "sitemap": [one.text or "" for one in root.findall("{*}sitemap/{*}loc")],
    }


def parse_links(data: bytes, charset: str | None) -> Result:
    """All of a page's links, those in its navigation too."""
    from html.parser import HTMLParser

    found: Result = {"base": "", "links": []}

    class Links(HTMLParser):
        def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
            given = {name: value or "" for name, value in attrs}
            if tag == "base":
                found["base"] = found["base"] or given.get("href", "")
            elif tag in ("a", "area") and "href" in given and "nofollow" not in given.get("rel", ""):
                found["links"].append(given["href"])
            elif tag == "meta" and given.get("http-equiv", "").lower() == "refresh":
                found["links"].append(given.get("content", "").partition("=")[2].strip("'\" "))

    try:
        text = data.decode(charset or "utf-8", "replace")
    except LookupError:
        text = data.decode(errors="replace")
    Links().feed(text)
    return found


def parse_rst(data: bytes) -> Result:
    """Convert reStructuredText to HTML. Markup unknown to docutils, such as Sphinx's, stays as words."""
    from docutils import nodes
    from docutils.core import publish_doctree, publish_from_doctree

    tree = publish_doctree(data.decode(), settings_overrides=RST_SETTINGS)
    included = 0
    for unknown in list(tree.findall(nodes.problematic)):
        role = re.fullmatch(r":[\w:.+-]+:`~?([^`<]+)(?:<[^`]*>)?`", unknown.astext())
        unknown.parent.replace(unknown, nodes.Text(role[1].strip() if role else unknown.astext()))
    for error in list(tree.findall(nodes.system_message)):
        quoted = [one.astext() for one in error.children if isinstance(one, nodes.literal_block)]
        included += any(re.match(r"\.\. (?:literal)?include::", one) for one in quoted)
        is_lost = error["level"] > 2  # after a mere warning, the text is in the tree too
        error.parent.replace(error, [nodes.literal_block(one, one) for one in quoted if is_lost])
    tree.transform_messages.clear()
    html = publish_from_doctree(tree, writer="html5", settings_overrides=RST_SETTINGS | {"report_level": 5})
    return {"html": html.decode(), "included": included}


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
        "sitemap": parse_sitemap,
        "links": parse_links,
        "rst": parse_rst,
        "image": parse_image,
        "audio": parse_audio,
    }
    if script := {"office": "office.py", "html": "webpage.py"}.get(job["kind"]):
        # By its path, since this script runs outside its package.
        parsers[job["kind"]] = runpy.run_path(str(Path(__file__).with_name(script)))[f"parse_{job['kind']}"]
    json.dump(parsers[job["kind"]](sys.stdin.buffer.read(), **job["options"]), sys.stdout)


if __name__ == "__main__":
    main()
