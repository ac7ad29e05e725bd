"""All the text in a response, whatever kind of file it is."""

import io
import zipfile

from tests.matches.steps import pdf_text


def text_of(response):
    return f"{dict(response.headers)} {text_in(response.getvalue())}".lower()


def text_in(content):
    if content.startswith(b"%PDF"):
        return pdf_text(content)
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return " ".join(f"{name} {text_in(archive.read(name))}" for name in archive.namelist())
    return content.decode(errors="replace")
