"""Small PDFs, pictures, Office files and recordings, made on the spot."""

import io
import wave

from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject


def pdf(*pages, title=None, password=None, algorithm="AES-256", repeat=1):
    """A page for each text. With a large `repeat`, a small file that takes very long to read."""
    writer = PdfWriter()
    font = _names(Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    for text in pages:
        page = writer.add_blank_page(600, 800)
        page[NameObject("/Resources")] = _names(Font=_names(F1=font))
        stream = DecodedStreamObject()
        stream.set_data(f"BT /F1 12 Tf 50 700 Td ({text}) Tj ET\n".encode() * repeat)
        page.replace_contents(stream.flate_encode())
    if title:
        writer.add_metadata({"/Title": title})
    if password is not None:
        writer.encrypt(password, "owner", algorithm=algorithm)
    writer.write(output := io.BytesIO())
    return output.getvalue()


def picture(kind="PNG", size=(64, 48), **options):
    Image.radial_gradient("L").resize(size).convert("RGB").save(output := io.BytesIO(), kind, **options)
    return output.getvalue()


def word(text, row=(), comment=None):
    import docx

    document = docx.Document()
    paragraph = document.add_paragraph(text)
    if row:
        for cell, words in zip(document.add_table(1, len(row)).rows[0].cells, row, strict=True):
            cell.text = words
    if comment:
        document.add_comment(paragraph.runs, comment)
    return saved(document)


def excel(row):
    import openpyxl

    book = openpyxl.Workbook()
    book.active.append(row)
    return saved(book)


def powerpoint(title, row, notes):
    import pptx

    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[0])
    slide.shapes.title.text = title
    table = slide.shapes.add_table(1, len(row), 0, 0, 900, 900).table
    for cell, words in zip(table.rows[0].cells, row, strict=True):
        cell.text = words
    slide.notes_slide.notes_text_frame.text = notes
    return saved(deck)


def recording(seconds):
    with wave.open(output := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(8000 * seconds))
    return output.getvalue()


def saved(document):
    document.save(output := io.BytesIO())
    return output.getvalue()


def _names(**entries):
    return DictionaryObject({NameObject(f"/{name}"): value for name, value in entries.items()})
