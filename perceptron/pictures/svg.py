"""Shapes and text as SVG elements, in pixels.

There are no ids, classes or style sheets, so pictures on one page cannot affect each
other. An element's `role` says what it shows, and is written as its `data-part`.
"""

import re
from collections.abc import Sequence
from html import escape
from math import inf

from perceptron.pictures.coordinates import Point
from perceptron.pictures.style import CLASS_COLORS, FOREGROUND_COLOR

INVALID_XML_PATTERN = r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"
SECONDS_PER_FRAME = 1.25
LAST_FRAME_REPEATS = 3
MARKER_RADIUS = 6

type Attribute = str | float | None  # None omits the attribute


def render_element(
    tag: str, content: str = "", role: str | None = None, **attributes: Attribute
) -> str:
    """Return one element. In the names of `attributes`, _ stands for -."""
    start_tag = tag
    for name, value in {**attributes, "data_part": role}.items():
        if type(value) is float:
            value = _format_coordinate(value)
        if value is not None:
            start_tag += f' {name.replace("_", "-")}="{value}"'
    return f"<{start_tag}>{content}</{tag}>\n" if content else f"<{start_tag}/>\n"


def translate_group(offset: Point, content: str, role: str | None = None) -> str:
    """Return `content` as a group that is translated by `offset`."""
    transform = f"translate({_format_points([offset])})"
    return render_element("g", content, role, transform=transform)


def animate_frames(frames: Sequence[str]) -> str:
    """Return an animation of `frames`. It pauses on the last, which is also the still."""
    last_index = len(frames) - 1
    frame_sequence = [*range(last_index), *[last_index] * LAST_FRAME_REPEATS]
    duration = SECONDS_PER_FRAME * len(frame_sequence)
    groups = []
    for index, frame in enumerate(frames):
        values = ["inline" if current == index else "none" for current in frame_sequence]
        animation = render_element(
            "animate",
            attributeName="display",
            values=";".join(values),
            dur=f"{duration}s",
            repeatCount="indefinite",
        )
        groups.append(render_element("g", animation + frame, display=values[-1]))
    return "".join(groups)


def escape_text(text: str) -> str:
    """Escape users' `text`, so that it stays text in SVG or HTML."""
    return escape(re.sub(INVALID_XML_PATTERN, "\ufffd", text))


def estimate_text_width(text: str, font_size: float) -> float:
    """Return an upper estimate of the width of `text`."""
    return font_size * sum(map(_estimate_character_width, text))


def _estimate_character_width(character: str) -> float:
    if character in "MWmw@%" or character > "\u2000":
        return 1
    return 0.7 if character.isupper() else 0.55


def render_text(
    position: Point,
    text: str,
    font_size: float,
    role: str | None = None,
    max_width: float = inf,
    **style: Attribute,
) -> str:
    """Return `text`, in a smaller font if it would exceed `max_width`."""
    if text:
        font_size = min(font_size, max_width / estimate_text_width(text, 1))
    content = escape_text(text)
    return render_element(
        "text", content, role, x=position.x, y=position.y, font_size=font_size, **style
    )


def render_polyline(
    points: Sequence[Point],
    color: str,
    width: float,
    role: str | None = None,
    dashes: str | None = None,
) -> str:
    """Return a line through `points`, or nothing if there are none."""
    if not points:
        return ""
    return render_element(
        "polyline",
        role=role,
        points=_format_points(points),
        fill="none",
        stroke=color,
        stroke_width=width,
        stroke_dasharray=dashes,
        stroke_linejoin="round",
    )


def render_polygon(
    corners: Sequence[Point], color: str, role: str | None = None, **style: Attribute
) -> str:
    """Return a filled polygon, or nothing if there are no `corners`."""
    if not corners:
        return ""
    distinct_corners = [
        corner for index, corner in enumerate(corners) if corner not in corners[:index]
    ]
    points = _format_points(distinct_corners)
    return render_element("polygon", "", role, points=points, fill=color, **style)


def render_arrow(tail: Point, tip: Point, color: str, width: float, role: str) -> str:
    """Return an arrow; one of less than a pixel is a dot."""
    length = abs(tip - tail)
    if length < 1:
        return render_circle(tip, width + 1, role, fill=color)
    head_length = min(length, 8 + 2 * width)
    tip_to_base = (tail - tip) / length * head_length
    base = tip + tip_to_base
    half_base = tip_to_base.perpendicular * 0.4
    shaft = render_polyline([tail, base], color, width)
    head = render_polygon([tip, base + half_base, base - half_base], color)
    return render_element("g", shaft + head, role)


def render_circle(
    center: Point, radius: float, role: str | None = None, **style: Attribute
) -> str:
    """Return a circle."""
    return render_element("circle", "", role, cx=center.x, cy=center.y, r=radius, **style)


def render_marker(
    center: Point, label: int, radius: float = MARKER_RADIUS, role: str | None = None
) -> str:
    """Return a circle for the `label` +1, or a square for -1."""
    color = CLASS_COLORS[label]
    if label > 0:
        return render_circle(center, radius, role, fill=color)
    left = center.x - radius
    top = center.y - radius
    side = 2 * radius
    return render_element(
        "rect", "", role, x=left, y=top, width=side, height=side, fill=color
    )


def render_ring(center: Point, radius: float, role: str | None = None) -> str:
    """Return a ring around a marker of `radius`."""
    return render_circle(
        center,
        1.8 * radius,
        role,
        fill="none",
        stroke=FOREGROUND_COLOR,
        stroke_width=radius / 4,
    )


def _format_points(points: Sequence[Point]) -> str:
    return " ".join(f"{_format_coordinate(p.x)},{_format_coordinate(p.y)}" for p in points)


def _format_coordinate(value: float) -> str:
    return f"{round(value, 2):zg}"  # z writes -0.0 as 0
