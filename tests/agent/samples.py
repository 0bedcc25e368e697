"""Small PDFs and pictures, made on the spot."""

import io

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


def _names(**entries):
    return DictionaryObject({NameObject(f"/{name}"): value for name, value in entries.items()})
