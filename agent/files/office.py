"""Word, Excel and PowerPoint files as Markdown. This runs in the child process: see `parsers.py`.

anydoc converts them. It names no slide, and loads a workbook whole, so it gets one slide or sheet at a time.
"""

import io
import posixpath
import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import anydoc
from lxml import etree

MAX_UNPACKED = 200_000_000
MAX_CELLS = 150_000  # of one sheet; anydoc needs over a kilobyte for each
OLE = bytes.fromhex("d0cf11e0a1b11ae1")  # how the old formats begin, and encrypted files of the new ones
# A long table is split for search, and each piece needs the column names, which anydoc does not always find.
HEADLESS_TABLE = re.compile(r"(?m)^\|(?:  \|)+\n(?P<rule>\|(?: --- \|)+\n)(?P<top>(?:\|.*\n){8})")
UNREAD_PARTS = {
    "picture": r"media/.*\.(png|jpe?g|gif|bmp|tiff?|emf|wmf|webp)$",
    "recording": r"media/media",
    "embedded file": r"embeddings/(?!Microsoft_Excel)",  # a chart keeps its data in a workbook
    "chart": r"^xl/charts/chart[^/]*\.xml$",
}


class Package:
    """An Office file: a zip archive of XML parts, which name each other through relationships."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        (self.main,) = self.related("", "officeDocument").values()
        self.too_large: list[str] = []
        self.unread = Counter(
            what
            for what, path in UNREAD_PARTS.items()
            for name in archive.namelist()
            if re.search(path, name)
        )

    def xml(self, part: str) -> Any:
        return etree.fromstring(self.archive.read(part), etree.XMLParser(resolve_entities=False))

    def stream(self, part: str, tag: str) -> Iterator[Any]:
        for _, element in etree.iterparse(self.archive.open(part), tag=f"{{*}}{tag}", resolve_entities=False):
            yield element

    def related(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one kind that a part refers to, by the ids that it uses for them."""
        folder, name = posixpath.split(part)
        if (listing := posixpath.join(folder, "_rels", f"{name}.rels")) not in self.archive.namelist():
            return {}
        return {
            link.get("Id"): posixpath.normpath(posixpath.join("/", folder, link.get("Target")))[1:]
            for link in self.xml(listing)
            if link.get("Type", "").endswith(f"/{kind}")
        }

    def without(self, *parts: str) -> bytes:
        """Copy the archive without these parts, and with its pictures and embedded files emptied."""
        with zipfile.ZipFile(copy := io.BytesIO(), "w") as archive:
            for name in set(self.archive.namelist()) - set(parts):
                archive.writestr(
                    name, b"" if re.search("media/|embeddings/", name) else self.archive.read(name)
                )
        return copy.getvalue()


def parse_office(data: bytes, program: str, start: int, max_chars: int) -> dict[str, Any]:
    if data.startswith(OLE):
        return {"problem": "is protected by a password or in an old format, so I need an open, newer copy"}
    archive = zipfile.ZipFile(io.BytesIO(data))  # it never unpacks more than the size that is stated
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
        return {"problem": f"unpacks to over {MAX_UNPACKED // 1_000_000} MB, so I need a smaller file"}
    package, text = Package(archive), ""
    try:
        for section in {"word": _word, "excel": _excel, "powerpoint": _powerpoint}[program](package):
            text = f"{text}\n\n{section}".strip()
            if len(text) > start + max_chars:
                break
    except anydoc.ResourceLimitError:
        return {"problem": "is too large or complex for me, so I need a smaller file"}
    unread = [f"{count:,} {what}{'s' * (count > 1)}" for what, count in package.unread.items() if count]
    left_out = [*package.too_large, *unread]
    if not text:
        return {"problem": "has no text in it" + (f", only {', '.join(left_out)}" if left_out else "")}
    return {"text": text[start : start + max_chars + 1], "left_out": left_out}


def _markdown(base: bytes, kind: anydoc.Format, added: Mapping[str, Any]) -> str:
    """Convert the archive `base`, with the XML trees in `added` as further parts."""
    with zipfile.ZipFile(file := io.BytesIO(base), "a") as archive:
        for name, tree in added.items():
            archive.writestr(name, etree.tostring(tree))
    text = anydoc.to_markdown_bytes(file.getvalue(), kind, ocr="reject")  # "hosted" would upload the file
    return HEADLESS_TABLE.sub(_with_header, text).strip()


def _with_header(table: re.Match[str]) -> str:
    """Take the first of the fullest rows at a table's top for its column names. Titles go above the table."""
    rows = table["top"].splitlines(keepends=True)
    header = rows.index(min(rows, key=lambda row: row.count("|  ")))
    titles = "".join(f"{title}\n\n" for row in rows[:header] if (title := row.strip("| \n")))
    return "".join([titles, rows[header], table["rule"], *rows[header + 1 :]])


def _each_alone(listing: Any) -> Iterator[Any]:
    """Yield each child of an element in turn, having removed all the others from it."""
    for child in listing.findall("*"):
        listing[:] = [child]
        yield child


def _word(package: Package) -> Iterator[str]:
    yield _markdown(package.without(), "docx", {})
    words = ".//*[local-name()='t' or local-name()='tab'][not(ancestor::*[local-name()='Fallback'])]"
    for kind in ("header", "footer", "comments"):  # anydoc drops these
        lines = (
            "".join(run.text or " " for run in paragraph.xpath(words)).strip()
            for part in package.related(package.main, kind).values()
            for paragraph in package.xml(part).xpath(
                "//*[local-name()='p'][not(ancestor::*[local-name()='p'])]"
            )
        )
        if text := "\n\n".join(filter(None, lines)):
            yield f"# {kind.capitalize()}\n\n{text}"


def _powerpoint(package: Package) -> Iterator[str]:
    deck, base = package.xml(package.main), package.without(package.main)
    for slides in deck.findall("{*}sldIdLst"):
        for number, _ in enumerate(_each_alone(slides), 1):
            if text := _markdown(base, "pptx", {package.main: deck}):
                text = re.sub("(?m)^> ", "> Notes: ", text, count=1)  # anydoc quotes the speaker's notes
                yield f"## Slide {number}" + (f": {text[3:]}" if text.startswith("## ") else f"\n\n{text}")


def _excel(package: Package) -> Iterator[str]:
    book, parts = package.xml(package.main), package.related(package.main, "worksheet")
    strings_part = next(iter(package.related(package.main, "sharedStrings").values()), None)
    base = package.without(package.main, strings_part or "", *parts.values())
    strings = []
    for string in package.stream(strings_part, "si") if strings_part else ():
        strings.append(
            "".join(one.text or "" for one in string.findall("{*}t") + string.findall("{*}r/{*}t"))
        )
        string.clear()
    for entry in _each_alone(book.find("{*}sheets")):
        name, part = entry.get("name"), parts.get(entry.xpath("string(@*[local-name()='id'])"))
        if entry.get("state", "visible") != "visible":
            package.unread["hidden sheet"] += 1
        elif part and (sheet := _sheet_xml(package, part, name, strings)) is not None:
            for notes in package.related(part, "comments").values():
                package.unread["cell note"] += len(package.xml(notes).findall(".//{*}comment"))
            try:
                if text := _markdown(base, "xlsx", {package.main: book, part: sheet}):
                    yield f"## Sheet: {name}\n\n{text}"
            except anydoc.ResourceLimitError:
                package.too_large.append(f"the sheet {name} (too large)")


def _sheet_xml(package: Package, part: str, name: str, strings: list[str]) -> Any:
    """A sheet's XML up to `MAX_CELLS`, with its strings inline and nothing hidden. None if it has no rows."""
    sheet, cells = None, 0
    for number, row in enumerate(package.stream(part, "row"), 1):
        sheet = row.getparent().getparent()
        row.attrib.pop("hidden", None)
        for cell in list(row):
            value = cell.findtext("{*}v")
            if value and cell.get("t") == "s":
                namespace = cell.tag.removesuffix("c")
                cell.set("t", "inlineStr")
                cell[:] = [inline := etree.Element(f"{namespace}is")]
                etree.SubElement(inline, f"{namespace}t").text = strings[int(value)]
            elif not value and cell.get("t") != "str" and cell.find("{*}f") is not None:
                package.unread["uncalculated formula"] += 1
            elif not len(cell) and row[-1].get("r"):
                # It is only formatted, and no other cell's place depends on it.
                row.remove(cell)
        if (cells := cells + len(row)) > MAX_CELLS:
            del row.getparent()[number - 1 :]
            package.too_large.append(
                f"the sheet {name} from row {int(row.get('r', number)):,} on (too large)"
            )
            break
    for column in () if sheet is None else sheet.iterfind("{*}cols/*"):
        column.attrib.pop("hidden", None)
    return sheet
