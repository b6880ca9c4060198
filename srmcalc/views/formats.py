"""A document in any format, and text made safe to print. A writer is imported only if used."""

import re

from srmcalc.files.fields import known_name
from srmcalc.working.document import Document

FORMATS = ("text", "markdown", "html", "latex")


def rendered(document: Document, form: str) -> str:
    match known_name(form, FORMATS, "format", ""):
        case "markdown":
            from srmcalc.views.markdown import markdown as write
        case "html":
            from srmcalc.views.html import html_fragment as write
        case "latex":
            from srmcalc.views.latex import latex_fragment as write
        case _:
            from srmcalc.views.terminal import as_plain_text as write
    return write(document)


_CONTROL = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """The text without the control characters by which it could drive a terminal."""
    return _CONTROL.sub(lambda found: " " if found[0].isspace() else "?", text)
