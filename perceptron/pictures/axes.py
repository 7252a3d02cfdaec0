"""What surrounds a plot: its frame, ticks, axis labels, heading and captions."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor, log10
from typing import NamedTuple

from perceptron._formatting.formulas import (
    format_significant,
    needs_exponent,
    round_significant,
)
from perceptron.pictures.coordinates import Point, Size
from perceptron.pictures.style import GRID_COLOR, SECONDARY_COLOR
from perceptron.pictures.svg import (
    render_polygon,
    render_polyline,
    render_text,
    translate_group,
)

AXES_OFFSET = Point(74, 34)  # from a panel's top left corner to its plot's
HORIZONTAL_MARGINS = 94  # in total, around a plot
VERTICAL_MARGINS = 82  # in total, without captions
CAPTION_HEIGHT = 20
TICK_SPACING = 48  # the pixels that the longest tick label needs
MAX_TICK_LABEL_LENGTH = 5
MAX_TICK_DIGITS = 700  # enough for any tick in the range of floats


class Tick(NamedTuple):
    """A tick's distance in pixels from the low end of its axis, and its label."""

    position: float
    label: str


class Axis(NamedTuple):
    """An axis of `length` pixels, with the data value `center` at its midpoint."""

    label: str
    center: float
    units_per_pixel: float
    length: float
    min_tick_step: float = 0

    def build_ticks(self) -> tuple[str, list[Tick]]:
        """Return the axis label and the ticks.

        Tick labels stay short: a common offset or power of ten moves into the axis label.
        """
        power_of_ten, step = self._choose_tick_step()
        center = Fraction(repr(self.center))  # Fractions keep the labels round
        half_range = Fraction(self.units_per_pixel * (self.length / 2 + 0.001))
        first_index = ceil((center - half_range) / step)
        last_index = floor((center + half_range) / step)
        values = [index * step for index in range(first_index, last_index + 1)]
        positions = [
            self.length / 2 + (value - center) / self.units_per_pixel for value in values
        ]
        label = self.label
        is_far_from_zero = max(abs(first_index), abs(last_index)) > 1000
        if is_far_from_zero and any(map(_has_long_label, values)):
            offset = round(values[0] / power_of_ten, -2) * power_of_ten
            sign = "-" if offset > 0 else "+"
            label += f" {sign} {format_significant(abs(offset), MAX_TICK_DIGITS)}"
            values = [value - offset for value in values]
        if any(map(_has_long_label, values)):
            label += f", in units of {format_significant(power_of_ten)}"
            values = [value / power_of_ten for value in values]
        return label, list(map(Tick, positions, map(format_significant, values)))

    def _choose_tick_step(self) -> tuple[Fraction, Fraction]:
        """Return a power of ten, and the round multiple of it that separates ticks."""
        min_pixels = min(TICK_SPACING, self.length / 5)  # so that there are two ticks
        min_distance = max(self.min_tick_step, self.units_per_pixel * min_pixels)
        min_step = Fraction(f"{min_distance:.13g}")  # drops rounding error
        power_of_ten = Fraction(10) ** floor(log10(min_step))
        steps = (factor * power_of_ten for factor in (1, 2, 5, 10, 20))
        return power_of_ten, next(step for step in steps if step >= min_step)


def _has_long_label(value: Fraction) -> bool:
    decimal = round_significant(value, MAX_TICK_DIGITS)
    return needs_exponent(decimal) or len(f"{decimal:f}") > MAX_TICK_LABEL_LENGTH


def render_axes(size: Size, x_axis: Axis, y_axis: Axis | None) -> str:
    """Return the frame, grid, ticks and axis labels; with no `y_axis`, a number line."""
    svg = _render_x_axis(size, x_axis)
    if y_axis is None:
        endpoints = [Point(0, size.height / 2), Point(size.width, size.height / 2)]
        svg += render_polyline(endpoints, SECONDARY_COLOR, 1.5, "number-line")
    else:
        svg += _render_y_axis(size, y_axis)
    return svg + render_polygon(size.corners, "none", "frame", stroke=SECONDARY_COLOR)


def _render_x_axis(size: Size, axis: Axis) -> str:
    width, height = size
    label, ticks = axis.build_ticks()
    svg = render_text(Point(width / 2, height + 37), label, 14, "name", width)
    for x, tick_label in ticks:
        svg += render_polyline([Point(x, 0), Point(x, height)], GRID_COLOR, 1)
        svg += render_text(Point(x, height + 17), tick_label, 12, "x-tick")
    return svg


def _render_y_axis(size: Size, axis: Axis) -> str:
    width, height = size
    label, ticks = axis.build_ticks()
    tick_label_width = 6.5 * max(len(tick.label) for tick in ticks)
    position = Point(-height / 2, -18 - tick_label_width)  # before the rotation
    svg = render_text(position, label, 14, "name", height, transform="rotate(-90)")
    for tick_position, tick_label in ticks:
        y = height - tick_position
        svg += render_polyline([Point(0, y), Point(width, y)], GRID_COLOR, 1)
        svg += render_text(Point(-6, y + 4), tick_label, 12, "y-tick", text_anchor="end")
    return svg


def render_captions(size: Size, heading: str, captions: Sequence[str] = ()) -> str:
    """Return `heading` above a plot of `size`, and `captions` below it."""
    x = size.width / 2
    max_width = size.width + 30
    svg = render_text(Point(x, -11), heading, 15, "heading", max_width)
    for index, caption in enumerate(captions):
        y = size.height + 59 + CAPTION_HEIGHT * index
        svg += render_text(Point(x, y), caption, 14, "caption", max_width)
    return svg


def compute_panel_size(plot_size: Size, caption_count: int) -> Size:
    """Return the size of a panel: a plot with its margins and captions."""
    height = plot_size.height + VERTICAL_MARGINS + CAPTION_HEIGHT * caption_count
    return Size(plot_size.width + HORIZONTAL_MARGINS, height)


def render_panel(content: str, left: float = 0, top: float = 0) -> str:
    """Return a plot's `content`, in a panel whose corner is at (`left`, `top`)."""
    return translate_group(Point(left, top) + AXES_OFFSET, content, "panel")
