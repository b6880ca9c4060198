"""A document in any format. A format's writer is imported only if it is used."""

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
