"""Documents are read as people see them, and what is left out is said."""

import io
import zipfile

import docx
import openpyxl
import pptx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl.comments import Comment
from pypdf import PdfWriter
from pypdf.generic import NameObject, TextStringObject

from agent.files.documents import read_html
from tests.agent.samples import excel, pdf, picture, powerpoint, saved
from tests.agent.test_attachments import attached, read

W = nsdecls("w", "m") + ' xmlns:v="urn:schemas-microsoft-com:vml"'


async def seen(name, content, **limits):
    reading = await read(attached(name, content), **limits)
    assert reading.documents, reading.problems
    return reading.documents[0].text, " ".join(reading.problems)


async def test_cells_read_as_they_are_shown():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Prices"
    sheet.append(["VAT", "Price", "Gap", "Postcode", "Sum"])
    sheet.append([0.075, 1234.5, None, 1067, "=A2*B2"])
    for cell, shown in {"A2": "0.0%", "B2": '"€"#,##0.00', "D2": "00000"}.items():
        sheet[cell].number_format = shown
    sheet.row_dimensions[2].hidden = sheet.column_dimensions["B"].hidden = True
    sheet["A1"].comment = Comment("Check", "Ann")
    book.create_sheet("Wages").append(["secret"])
    book["Wages"].sheet_state = "hidden"
    text, said = await seen("a.xlsx", saved(book))
    assert text.startswith("## Sheet: Prices\n\n| VAT | Price | Gap | Postcode |")
    assert "| 7.5% | €1,234.50 |  | 01067 |" in text
    assert "secret" not in text
    assert said == "In a.xlsx I left out 1 uncalculated formula; 1 cell note; 1 hidden sheet."


@pytest.mark.slow
async def test_a_large_sheet_gives_its_beginning_and_the_next_sheet_is_read():
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Log")
    for number in range(1, 3100):
        sheet.append([f"row{number}", *[1] * 49])
    book.create_sheet("Totals").append(["Tea", 5])
    text, said = await seen("a.xlsx", saved(book), max_chars=2_000_000, timeout=100)
    assert [word in text for word in ("row1 ", "row3000 ", "row3001 ", "Tea | 5")] == [
        True,
        True,
        False,
        True,
    ]
    assert said == "In a.xlsx I left out the sheet Log from row 3,001 on (too large)."


async def test_a_table_under_a_title_has_its_column_names_as_its_header():
    book = openpyxl.Workbook()
    for row in [["Report"], [], ["Item", "Price"], *[["Tea", 5]] * 10]:
        book.active.append(row)
    text, _ = await seen("a.xlsx", saved(book))
    assert text == "## Sheet: Sheet\n\nReport\n\n| Item | Price |\n| --- | --- |" + "\n| Tea | 5 |" * 10


async def test_a_word_file_reads_as_it_is_seen():
    document = docx.Document()
    style = document.styles.add_style("Nadpis 1", WD_STYLE_TYPE.PARAGRAPH)
    style.element.get_or_add_pPr().append(parse_xml(f'<w:outlineLvl {W} w:val="0"/>'))
    document.add_paragraph("Smlouva", style)
    clauses = [document.add_paragraph(words, "List Number") for words in ("Rent", "Notice")]
    document.add_comment(clauses[0].runs, "Too dear")
    table = document.add_table(2, 3)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Both"
    for place, words in {(0, 2): "Last", (1, 0): "a", (1, 1): "b", (1, 2): "c"}.items():
        table.cell(*place).text = words
    lines = "".join(f"<w:p><w:r><w:t>{words}</w:t></w:r></w:p>" for words in ("Boxed", "words"))
    box = f"<w:pict><v:shape><v:textbox><w:txbxContent>{lines}</w:txbxContent></v:textbox></v:shape></w:pict>"
    document.add_paragraph("Before")._p.append(parse_xml(f"<w:r {W}>{box}</w:r>"))
    document.add_paragraph()._p.append(parse_xml(f"<m:oMath {W}><m:r><m:t>E=mc</m:t></m:r></m:oMath>"))
    document.add_picture(io.BytesIO(picture()))
    document.sections[0].header.paragraphs[0].text = "Draft"
    document.sections[0].footer.paragraphs[0].text = "Acme"
    text, said = await seen("a.docx", saved(document))
    wanted = ["# Smlouva", "1. Rent", "2. Notice", "| Both |  | Last |", "| a | b | c |", "E=mc"]
    wanted += ["Before\n\nBoxed\n\nwords", "Header\n\nDraft", "Footer\n\nAcme", "Comments\n\nToo dear"]
    assert [words for words in wanted if words not in text] == [], text
    assert said == "In a.docx I left out 1 picture."


async def test_slides_keep_their_numbers_and_notes():
    deck = pptx.Presentation(io.BytesIO(powerpoint("Plan", ["May", "Launch"], "Smile")))
    deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_picture(io.BytesIO(picture()), 0, 0)
    hidden = deck.slides.add_slide(deck.slide_layouts[6])
    hidden.shapes.add_textbox(0, 0, 9, 9).text = "Thanks"
    hidden.element.set("show", "0")
    text, said = await seen("a.pptx", saved(deck))
    assert text.startswith("## Slide 1: Plan\n")
    assert "> Notes: Smile" in text
    assert text.endswith("## Slide 3\n\nThanks")
    assert said == "In a.pptx I left out 1 picture."


async def test_a_pdf_gives_its_filled_fields_by_page_and_names_a_scanned_page():
    writer = PdfWriter(clone_from=io.BytesIO(pdf("Cover", "Application")))
    field = {"/Subtype": NameObject("/Widget"), "/FT": NameObject("/Tx")}
    field |= {"/T": TextStringObject("Tenant"), "/V": TextStringObject("Zoë Adler")}
    writer.add_annotation(1, field)
    writer.merge(1, io.BytesIO(picture("PDF")))
    writer.write(form := io.BytesIO())
    reading = await read(attached("a.pdf", form.getvalue()))
    assert reading.documents[0].pages == {1: "Cover", 3: "Application\nTenant: Zoë Adler"}
    assert reading.problems == ("In a.pdf I left out page 2 (no text, as with a scan).",)


@pytest.mark.parametrize(
    ("page", "text"),
    [
        (
            "<nav>Home</nav><form><h1>Tea</h1><ul><li>Green<li>Black</ul></form><footer>Cookies</footer>",
            "# Tea\n\n- Green\n- Black",
        ),
        (
            "<table><tr><th>Plan<th>Seats<th>Price<tr><td colspan=2>Free<td>0</table>",
            "| Plan | Seats | Price |\n| --- | --- | --- |\n| Free | | 0 |",
        ),
        ("Menu<main><ol start=42><li>Stop<li>Drain</ol></main>", "42. Stop\n43. Drain"),
        ("<ol><li>Stop<li value=7>Drain<li>Fill</ol>", "- (1) Stop\n- (7) Drain\n- (8) Fill"),
        (
            "<p><a href=/x>10<sup>2</sup></a> <img src=a alt=Map></p><p role=tabpanel hidden>On macOS</p>",
            "10^2^ [Picture: Map]\n\nOn macOS",
        ),
        ("<table><tr><td><h1>Tea</h1><ul><li>Green</ul><td>Aside</table>", "# Tea\n\n- Green\n\nAside"),
        ("<script>start()</script>", "<script>start()</script>"),
    ],
    ids=["no main", "table", "list from 42", "own numbers", "inline", "layout table", "only code"],
)
async def test_a_web_page_reads_as_it_is_seen(page, text):
    assert await seen("a.html", page.encode()) == (text, "")


async def test_a_heading_keeps_its_anchor_without_the_permalink():
    page = "<section id=fees><h2>Café fees<a href=#fees>¶</a></h2><p>5 €</section>".encode("cp1252")
    found = await read_html(page, charset="iso-8859-1", max_chars=100, seconds=30)
    assert (found.text, found.anchors) == ("## Café fees\n\n5 €", {"Café fees": "fees"})


async def test_strings_are_found_in_the_shared_table_where_excel_keeps_them():
    with zipfile.ZipFile(io.BytesIO(excel([0, 1]))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    parts["xl/worksheets/sheet1.xml"] = parts["xl/worksheets/sheet1.xml"].replace('t="n"', 't="s"')
    parts["xl/sharedStrings.xml"] = """<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">
        <si><t>Tea</t><rPh><t>tee</t></rPh></si><si><r><t>Earl </t></r><r><t>Grey</t></r></si></sst>"""
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/sharedStrings"
    link, links = (
        f'<Relationship Id="s" Type="{kind}" Target="sharedStrings.xml"/>',
        "xl/_rels/workbook.xml.rels",
    )
    parts[links] = parts[links].replace("</Relationships>", f"{link}</Relationships>")
    with zipfile.ZipFile(book := io.BytesIO(), "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    assert "| Tea | Earl Grey |" in (await seen("a.xlsx", book.getvalue()))[0]
