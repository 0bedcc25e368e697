"""A web page's content as Markdown. This runs in the child process: see `parsers.py`."""

from typing import Any

from html_to_markdown import ConversionOptions, PreprocessingOptions, convert
from lxml import etree, html

HEADINGS = "self::h1 or self::h2 or self::h3 or self::h4 or self::h5 or self::h6"
NOT_CONTENT = """
    .//script | .//style | .//template | .//svg | .//nav | .//*[@role='navigation' or @role='search']
    | .//*[@class='linenos']
    | .//noscript[string-length(normalize-space()) < 200]
    | .//a[starts-with(@href, '#')][not(translate(normalize-space(), '¶#§\u200b\uf0c1', ''))][not(.//img)]
"""  # a long <noscript> is a forum's posts, and not a plea for JavaScript; the links are headings' permalinks
AROUND_CONTENT = """
    .//footer[not(ancestor::article or ancestor::section or ancestor::blockquote)]
    | .//*[@role='contentinfo' or @role='complementary']
"""


def parse_html(data: bytes, max_chars: int) -> dict[str, Any]:
    """Extract a page's title, text and anchors. `data` is UTF-8, whatever the page says of itself."""
    # lxml drops what follows these end tags, and browsers show it.
    data = data.replace(b"</body>", b"").replace(b"</html>", b"")
    page = html.document_fromstring(data + b"<p>", html.HTMLParser(encoding="utf-8", huge_tree=True))
    title, has_code = page.findtext(".//title", ""), bool(page.xpath("//script | //style"))
    mains = page.xpath("(//main | //*[@role='main'])[not(@hidden)][normalize-space()]")
    mains = [main for main in mains if not set(mains) & set(main.iterancestors())]
    content = mains[0] if len(mains) == 1 else page.body
    unwanted = NOT_CONTENT if len(mains) == 1 else f"{NOT_CONTENT} | {AROUND_CONTENT}"
    ids = "@id | .//a/@id | .//a/@name | parent::section/@id | parent::div[@class='section']/@id"
    headings = [(heading, heading.xpath(ids)) for heading in content.xpath(f".//*[{HEADINGS}]")]
    for element in content.xpath(unwanted):
        element.drop_tree()
    _as_seen(content)
    options = ConversionOptions(
        extract_metadata=False,
        compact_tables=True,
        sup_symbol="^",  # or 10² would read as 102
        preprocessing=PreprocessingOptions(enabled=False, remove_forms=False),
    )
    text = (
        convert(html.tostring(content, encoding="unicode", with_tail=False), options).content or ""
    ).strip()
    if not text:
        return {"problem": "has no text that could be found, and may need a browser"}
    anchors = {" ".join(one.text_content().split()): str(found[-1]) for one, found in headings[::-1] if found}
    return {"text": text[: max_chars + 1], "title": title, "anchors": anchors, "has_code": has_code}


def _as_seen(content: Any) -> None:
    """Rewrite what the converter would drop, renumber, or fill with addresses."""
    for picture in content.xpath(".//img"):
        caption = picture.get("alt")  # an empty one marks a decoration
        if caption != "" and not picture.xpath(f"ancestor::*[{HEADINGS}]"):
            picture.text = f"[Picture: {caption}]" if caption else "[Picture]"
    for layout in content.xpath(".//table[not(tr/th | */tr/th)][.//table or .//h1 or .//h2 or .//pre]"):
        for part in layout.xpath(". | tbody | tr | tr/td | tbody/tr | tbody/tr/td"):
            part.tag = "div"
    for tab in content.xpath(".//*[@role='tabpanel']"):
        tab.attrib.clear()
    for numbered in content.xpath(".//ol[@reversed or li/@value]"):
        items, step = numbered.findall("li"), -1 if "reversed" in numbered.attrib else 1
        number = _number(numbered.get("start"), len(items) if step < 0 else 1)
        numbered.tag = "ul"
        for item in items:
            number = _number(item.get("value"), number)
            item.text, number = f"({number}) {item.text or ''}", number + step
    etree.strip_tags(content, "a", "img", "noscript")


def _number(written: str | None, default: int) -> int:
    return int(written) if written and written.isdecimal() else default
