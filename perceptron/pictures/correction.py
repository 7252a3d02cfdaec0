"""The two panels of `draw_update`: what one update does to w, and to the boundary."""

from collections.abc import Iterator
from math import atan2, cos, degrees, remainder, sin, tau
from typing import NamedTuple

import perceptron.pictures.svg as svg
from perceptron._formatting.formulas import format_short, format_vector
from perceptron._recording.rate import estimate_rate, get_rtol
from perceptron.geometry import is_mistake
from perceptron.pictures.axes import render_captions
from perceptron.pictures.coordinates import Box, DataPoint, Point, Size
from perceptron.pictures.page import Fragment
from perceptron.pictures.scatter import ScatterPlot
from perceptron.pictures.style import (
    CLASS_COLORS,
    FOREGROUND_COLOR,
    OLD_WEIGHT_COLOR,
    SECONDARY_COLOR,
    UPDATE_COLOR,
)
from perceptron.pictures.viewport import (
    autoscale_viewport,
    fit_viewport_to_points,
    to_data_points,
)
from perceptron.step import Step
from perceptron.vector import vector

PLOT_SIZE = Size(340, 340)
SEGMENT_COUNT = 24  # of an arc, and of an arrow when labels are kept clear of it
LABEL_FONT_SIZE = 16
ORIGIN = DataPoint(0, 0)
# Positions for a label, as fractions of its arrow's length, in order of preference.
NEAR_TIP = 0.9, 0.7, 1, 0.5
NEAR_MIDDLE = 0.5, 0.7, 0.3


class Arrow(NamedTuple):
    """An arrow, and its label."""

    tail: Point
    tip: Point
    color: str
    width: float
    label: str
    label_color: str
    label_positions: tuple[float, ...] = NEAR_TIP


def render_vector_plot(step: Step, axis_labels: list[str]) -> Fragment:
    """Return w, its change and the new w head to tail, with their angles to x."""
    points = [ORIGIN, *to_data_points([step.x, step.before.w, step.after.w])]
    _, x, old_w, new_w = points
    viewport = fit_viewport_to_points(PLOT_SIZE, points, axis_labels)
    origin, x_tip, old_tip, new_tip = map(viewport.to_pixel, points)
    elements = [viewport.render_axes()]

    angle_labels = []
    for w, radius, color in [(old_w, 30, SECONDARY_COLOR), (new_w, 44, FOREGROUND_COLOR)]:
        if w == ORIGIN or x == ORIGIN:
            angle_labels.append("none")
            continue
        x_angle = atan2(x.x2, x.x1)
        sweep = remainder(atan2(w.x2, w.x1) - x_angle, tau)  # from -180 to 180 degrees
        angle_labels.append(f"{round(abs(degrees(sweep)), 1):g}°")
        if len(axis_labels) == 2:
            elements.append(_render_arc(origin, radius, x_angle, sweep, color))

    effect = _describe_update(step)
    change_label = "change" if effect is None else "rate·y·x"
    x_color = CLASS_COLORS[step.y]
    arrows = [  # from thick to thin, so that collinear arrows are all visible
        Arrow(origin, old_tip, OLD_WEIGHT_COLOR, 7, "w", SECONDARY_COLOR),
        Arrow(origin, new_tip, FOREGROUND_COLOR, 4, "new w", FOREGROUND_COLOR),
        Arrow(origin, x_tip, x_color, 2.5, "x", x_color),
        Arrow(old_tip, new_tip, UPDATE_COLOR, 2, change_label, UPDATE_COLOR, NEAR_MIDDLE),
    ]
    for tail, tip, color, width, label, *_ in arrows:
        elements.append(svg.render_arrow(tail, tip, color, width, label))
    elements.append(_render_arrow_labels(viewport.size, arrows))

    heading = f"y = {step.y:+}: {effect or 'w changes by another rule'}"
    old_weights = format_vector(step.before.weights, format_short)
    new_weights = format_vector(step.after.weights, format_short)
    captions = [
        f"w: {old_weights} → {new_weights}",
        f"angle between w and x: {' → '.join(angle_labels)}",
    ]
    elements.append(render_captions(viewport.size, heading, captions))
    return Fragment(viewport.size, "".join(elements))


def render_boundary_plot(step: Step, axis_labels: list[str]) -> Fragment:
    """Return the point, with the decision boundary before and after the update."""
    points = to_data_points([step.x])
    viewport = autoscale_viewport(PLOT_SIZE, points, [step.before, step.after], axis_labels)
    plot = ScatterPlot(viewport, points, [step.y])
    a = step.after.activation(step.x)
    is_wrong = is_mistake(step.y, a, step.after.at_zero)
    adverb = "still" if is_wrong == step.mistake else "now"
    status = "wrong" if is_wrong else "right"
    heading = (
        f"x = {format_vector(step.x, format_short)} is {adverb} {status}; "
        f"a: {format_short(step.activation)} → {format_short(a)}"
    )
    captions = [
        f"before: {plot.format_boundary_label(step.before)}",
        f"after: {plot.format_boundary_label(step.after)}",
    ]
    elements = [
        plot.axes,
        plot.render_decision_regions(step.after),
        render_captions(viewport.size, heading, captions),
        plot.markers,
        plot.render_update(step, row=0),
    ]
    return Fragment(viewport.size, "".join(elements))


def _render_arc(
    center: Point, radius: float, start: float, sweep: float, color: str
) -> str:
    """Return an arc from the angle `start`, counterclockwise through `sweep` radians."""
    angles = [start + sweep * i / SEGMENT_COUNT for i in range(SEGMENT_COUNT + 1)]
    points = [center + Point(cos(angle), -sin(angle)) * radius for angle in angles]
    return svg.render_polyline(points, color, 1.5, "angle")


def _describe_update(step: Step) -> str | None:
    """Say what adding rate·y·x does to w, or return None if w changed in another way."""
    w = step.before.w
    x = vector(step.x)
    if not any(x):
        return "x is 0, so w stays" if step.after.w == w else None
    has_floats = any(isinstance(weight, float) for weight in step.after.weights)
    rate = estimate_rate(w, step.after.w, step.y * x, get_rtol(has_floats))
    if rate is None or rate.value < 0:
        return None
    is_collinear = w[0] * x[-1] == w[-1] * x[0]  # then w cannot turn
    if step.y > 0:
        return "adding x raises w·x" if is_collinear else "adding x turns w toward x"
    return (
        "subtracting x lowers w·x" if is_collinear else "subtracting x turns w away from x"
    )


def _render_arrow_labels(size: Size, arrows: list[Arrow]) -> str:
    """Return each arrow's label, at the first position where it overlaps nothing."""
    frame = Box(size.center, size.width / 2, size.height / 2)
    occupied_boxes = [
        Box(arrow.tail + (arrow.tip - arrow.tail) * i / SEGMENT_COUNT, 3, 3)
        for arrow in arrows
        for i in range(SEGMENT_COUNT + 1)
    ]

    def is_free(box: Box) -> bool:
        center, half_width, half_height = box
        if not frame.add_padding(-half_width, -half_height).contains_point(center):
            return False
        padded_boxes = (
            other.add_padding(half_width, half_height) for other in occupied_boxes
        )
        return not any(other.contains_point(center) for other in padded_boxes)

    elements = []
    for arrow in arrows:
        preferred_box = next(_iter_label_boxes(arrow))
        box = next(filter(is_free, _iter_label_boxes(arrow)), preferred_box)
        occupied_boxes.append(box)
        elements.append(
            svg.render_text(
                box.center + Point(0, 5),
                arrow.label,
                LABEL_FONT_SIZE,
                "label",
                fill=arrow.label_color,
                font_style="italic",
            )
        )
    return "".join(elements)


def _iter_label_boxes(arrow: Arrow) -> Iterator[Box]:
    """Yield the boxes that the label of `arrow` could occupy, the nearest first."""
    half_width = svg.estimate_text_width(arrow.label, LABEL_FONT_SIZE) / 2 + 2
    half_height = 9
    shaft = arrow.tip - arrow.tail
    normal = shaft.perpendicular / abs(shaft) if abs(shaft) > 0 else Point(0, 1)
    clearance = abs(normal.x) * half_width + abs(normal.y) * half_height + 8
    for extra_distance in range(0, 100, 12):
        offset = normal * (clearance + extra_distance)
        for position in arrow.label_positions:
            anchor = arrow.tail + shaft * position
            yield Box(anchor + offset, half_width, half_height)
            yield Box(anchor - offset, half_width, half_height)
