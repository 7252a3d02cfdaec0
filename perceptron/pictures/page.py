"""The finished picture: its legend, its title, and its output formats."""

import os
from base64 import b64encode
from collections.abc import Sequence
from typing import NamedTuple

import perceptron.pictures.svg as svg
from perceptron.pictures.coordinates import Point, Size
from perceptron.pictures.style import (
    DASHED,
    DOTTED,
    FOREGROUND_COLOR,
    SECONDARY_COLOR,
    get_model_style,
)

TITLE_HEIGHT = 36
LINE_HEIGHT = 22
LEGEND_FONT_SIZE = 13
BASELINE_OFFSET = 4.5  # centers a line of the legend vertically
SHORT_SEGMENT = [Point(-11, 0), Point(11, 0)]
LONG_SEGMENT = [Point(-13, 0), Point(13, 0)]
CLASS_LEGEND_KEYS = ["+1", "−1"]
LEGEND_HANDLES = {
    "+1": svg.render_marker(Point(0, 0), 1),
    "−1": svg.render_marker(Point(0, 0), -1),
    "mistake": svg.render_ring(Point(0, 0), 5),
    "distance": svg.render_polyline(SHORT_SEGMENT, FOREGROUND_COLOR, 1.5, dashes=DOTTED),
    "before": svg.render_polyline(LONG_SEGMENT, SECONDARY_COLOR, 2, dashes=DASHED),
    "after": svg.render_polyline(SHORT_SEGMENT, FOREGROUND_COLOR, 2),
}


class Fragment(NamedTuple):
    """Some SVG elements, and the size that they occupy."""

    size: Size
    content: str


def render_model_line(index: int, endpoints: list[Point], role: str) -> str:
    """Return a line in the style of the model at `index`."""
    color, dashes = get_model_style(index)
    return svg.render_polyline(endpoints, color, 2.5, role, dashes)


def add_legend(
    fragment: Fragment,
    keys: Sequence[str],
    footnotes: Sequence[str] = (),
    model_labels: Sequence[str] = (),
) -> Fragment:
    """Add the handles for the classes and `keys`, then `model_labels` and `footnotes`."""
    (width, height), content = fragment
    y = height + 12
    content += _render_handles([*CLASS_LEGEND_KEYS, *keys], Point(width / 2, y))
    y += LINE_HEIGHT
    max_width = width - 10
    for index, label in enumerate(model_labels):
        content += render_model_line(index, [Point(20, y), Point(68, y)], "key")
        start = Point(76, y + BASELINE_OFFSET)
        content += svg.render_text(
            start, label, LEGEND_FONT_SIZE, "line-name", max_width - 76, text_anchor="start"
        )
        y += LINE_HEIGHT
    for footnote in footnotes:
        center = Point(width / 2, y + BASELINE_OFFSET)
        content += svg.render_text(center, footnote, LEGEND_FONT_SIZE, "note", max_width)
        y += LINE_HEIGHT
    return Fragment(Size(width, y), content)


def _render_handles(keys: list[str], center: Point) -> str:
    """Return one line of the legend, with a labelled handle for each of `keys`."""
    widths = [svg.estimate_text_width(key, LEGEND_FONT_SIZE) + 44 for key in keys]
    x = center.x - sum(widths) / 2 + 20
    label_start = Point(17, BASELINE_OFFSET)
    groups = []
    for key, width in zip(keys, widths):
        label = svg.render_text(label_start, key, LEGEND_FONT_SIZE, text_anchor="start")
        groups.append(svg.translate_group(Point(x, center.y), LEGEND_HANDLES[key] + label))
        x += width
    return "".join(groups)


def _add_title(fragment: Fragment, title: str) -> Fragment:
    (width, height), content = fragment
    heading = svg.render_text(Point(width / 2, 28), title, 19, "title", width - 20)
    body = svg.translate_group(Point(0, TITLE_HEIGHT), content)
    return Fragment(Size(width, height + TITLE_HEIGHT), heading + body)


class Picture:
    """An image: `str()` is its SVG, `save` writes it, and notebooks display it."""

    def __init__(self, fragment: Fragment, title: object) -> None:
        self._alt_text = "A perceptron picture"
        if title is not None:
            self._alt_text = str(title)
            fragment = _add_title(fragment, str(title))
        width, height = map(round, fragment.size)
        # A white background makes it look the same on light and dark pages.
        background = svg.render_element(
            "rect", width=width, height=height, rx=8, fill="white"
        )
        document = svg.render_element(
            "svg",
            f"\n{background}{fragment.content}",
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {width} {height}",
            width=width,
            height=height,
            font_family="Helvetica, Arial, sans-serif",
            text_anchor="middle",
            fill=FOREGROUND_COLOR,
        )
        self._document = document.encode("ascii", "xmlcharrefreplace")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture to an SVG file at `path`."""
        _, extension = os.path.splitext(path)
        if extension.lower() not in (".svg", ""):
            raise ValueError(
                f"path is {str(path)!r}, but must end in .svg; for PDF, PNG or EPS, "
                "convert that file: rsvg-convert -f pdf -o a.pdf a.svg"
            )
        with open(path, "wb") as file:
            file.write(self._document)

    def __str__(self) -> str:
        return self._document.decode()

    _repr_svg_ = __str__  # for nbconvert's PDF, which cannot use HTML

    def _repr_html_(self) -> str:
        # Jupyter hides SVG until a notebook is trusted, but it shows an <img>.
        source = f"data:image/svg+xml;base64,{b64encode(self._document).decode()}"
        return f'<img src="{source}" alt="{svg.escape_text(self._alt_text)}">'

    def __repr__(self) -> str:
        return "<Picture: .save('name.svg') writes it, for any browser to open>"
