"""Figures as files in a question, since Moodle's editor strips or deletes an inline <svg>."""

import re
from base64 import b64encode
from xml.etree.ElementTree import Element

_FIGURE = re.compile(
    r'<div class="figure">(?P<svg><svg role="img" aria-label="(?P<description>[^"]*)" '
    r'width="(?P<width>\d+)".*?</svg>)</div>',
    re.DOTALL,
)
_AS_A_FILE = '<svg xmlns="http://www.w3.org/2000/svg" color="#111"'
# A file takes no font or colour from the page round it, which may be dark.
_LOOK = 'style="font-family: sans-serif; background: #fff"'


def with_figures_as_files(markup: str) -> tuple[str, list[Element]]:
    files: list[Element] = []

    def as_an_image(figure: re.Match[str]) -> str:
        name = f"f{len(files) + 1}.svg"
        svg = re.sub(r'style="[^"]*"', _LOOK, figure["svg"].replace("<svg", _AS_A_FILE), count=1)
        files.append(Element("file", name=name, path="/", encoding="base64"))
        files[-1].text = b64encode(svg.encode()).decode()
        about = f'alt="{figure["description"]}" width="{figure["width"]}" class="img-fluid"'
        return f'<div><img src="@@PLUGINFILE@@/{name}" {about}></div>'

    return _FIGURE.sub(as_an_image, markup), files


def as_a_report_may_have_it(markup: str) -> list[str]:
    """The forms that HTML may take in a report: figures as descriptions, as labels, or left out."""
    described = _FIGURE.sub(lambda figure: f" {figure['description']} ", markup)
    return list(dict.fromkeys([described, markup, _FIGURE.sub(" ", markup)]))
