"""The learning curve of `draw_curve`: one count for each pass."""

from itertools import batched
from math import ceil

import perceptron.pictures.svg as svg
from perceptron.pictures.axes import Axis, render_axes, render_captions
from perceptron.pictures.coordinates import Point, Size
from perceptron.pictures.page import Fragment
from perceptron.pictures.style import FOREGROUND_COLOR

PLOT_SIZE = Size(480, 240)
MAX_PASSES_WITH_MARKERS = 60
MAX_PASSES_WITH_THICK_LINE = 200


def render_curve_plot(counts: list[int], y_label: str, heading: str) -> Fragment:
    """Return a plot of `counts` against the pass number."""
    width, height = PLOT_SIZE
    x_range = 1.05 * len(counts)
    max_count = max(1, *counts)
    y_center = 0.525 * max_count
    y_range = 1.15 * max_count
    x_axis = Axis("pass", x_range / 2, x_range / width, width, min_tick_step=1)
    y_axis = Axis(y_label, y_center, y_range / height, height, min_tick_step=1)
    points = []
    for index in _downsample_min_max(counts, width):
        x = (index + 1) / x_axis.units_per_pixel
        y = height / 2 - (counts[index] - y_center) / y_axis.units_per_pixel
        points.append(Point(x, y))
    line_width = 2 if len(counts) <= MAX_PASSES_WITH_THICK_LINE else 1
    elements = [
        render_axes(PLOT_SIZE, x_axis, y_axis),
        render_captions(PLOT_SIZE, heading),
        svg.render_polyline(points, FOREGROUND_COLOR, line_width, "curve"),
    ]
    if len(counts) <= MAX_PASSES_WITH_MARKERS:
        elements += [svg.render_circle(point, 3.5) for point in points]
    return Fragment(PLOT_SIZE, "".join(elements))


def _downsample_min_max(values: list[int], bin_count: float) -> list[int]:
    """Return the indices of both ends of `values`, and of each bin's extremes."""
    bin_size = ceil(len(values) / bin_count)
    indices = {0, len(values) - 1}
    for bin_indices in batched(range(len(values)), bin_size):
        indices.add(min(bin_indices, key=values.__getitem__))
        indices.add(max(bin_indices, key=values.__getitem__))
    return sorted(indices)
