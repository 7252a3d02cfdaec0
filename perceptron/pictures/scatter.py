"""A scatter plot: labelled points, decision boundaries and mistakes."""

from collections.abc import Iterable, Sequence
from math import dist

import perceptron.pictures.svg as svg
from perceptron._formatting.formulas import format_equation, format_short
from perceptron._formatting.text import format_count
from perceptron.geometry import Hyperplane, predict_label
from perceptron.pictures.coordinates import DataPoint, Line, Point
from perceptron.pictures.style import (
    CLASS_COLORS,
    DASHED,
    DOTTED,
    FOREGROUND_COLOR,
    SECONDARY_COLOR,
)
from perceptron.pictures.viewport import Viewport
from perceptron.step import Step

DENSE_POINT_THRESHOLD = 200  # past this, markers shrink and overlapped ones are omitted
ARROW_POSITIONS = 0.3, 0.7, 0.15, 0.85, 0.5  # along the boundary, in order of preference
ARROW_CLEARANCE = 24  # the pixels from any marker that are enough
UNEQUAL_ASPECT_NOTE = "Each axis has its own scale, so angles and distances are distorted."


class ScatterPlot:
    """Labelled `points` in a `viewport`. `axes` and `markers` are the SVG of each."""

    def __init__(
        self, viewport: Viewport, points: list[DataPoint], labels: Sequence[int]
    ) -> None:
        self.viewport = viewport
        self._labels = labels
        self._pixel_by_row = {
            row: pixel
            for row, pixel in enumerate(map(viewport.to_pixel, points))
            if viewport.contains_point(pixel)
        }
        self._radius = _choose_marker_radius(len(self._pixel_by_row))
        self.footnotes = []
        if hidden_count := len(points) - len(self._pixel_by_row):
            self.footnotes.append(f"{format_count(hidden_count, 'point')} out of view.")
        if viewport.has_unequal_aspect:
            self.footnotes.append(UNEQUAL_ASPECT_NOTE)
        self.axes = viewport.render_axes()
        self.markers = "".join(
            svg.render_marker(self._pixel_by_row[row], labels[row], self._radius, "point")
            for row in self._select_visible_rows(self._pixel_by_row)
        )

    def _select_visible_rows(self, rows: Iterable[int]) -> Iterable[int]:
        """Return those of `rows` that are in view and not covered, in drawing order."""
        rows = [row for row in rows if row in self._pixel_by_row]
        if len(self._pixel_by_row) <= DENSE_POINT_THRESHOLD:
            # Squares first, since a circle on top leaves their corners visible.
            return sorted(rows, key=self._labels.__getitem__)
        bin_size = 2 * self._radius
        top_row_by_bin = {}
        for row in rows:
            pixel = self._pixel_by_row[row]
            top_row_by_bin[pixel.x // bin_size, pixel.y // bin_size, self._labels[row]] = (
                row
            )
        return top_row_by_bin.values()

    def format_boundary_label(self, hyperplane: Hyperplane) -> str:
        """Return the equation of `hyperplane`, with a note if it is out of view."""
        equation = format_equation(hyperplane.weights, hyperplane.bias, format_short)
        if any(hyperplane.w) and not self.viewport.find_boundary_endpoints(hyperplane):
            return f"{equation} (out of view)"
        return equation

    def render_decision_regions(self, hyperplane: Hyperplane) -> str:
        """Return a tint for each region, in the color of its predicted label."""
        frame = self.viewport.size.corners
        regions = {}
        if any(hyperplane.w):
            anchor, normal = self.viewport.locate_boundary(hyperplane)
            for label in (1, -1):
                regions[label] = Line(anchor, normal * label).clip_path([*frame, frame[0]])
        else:
            regions[predict_label(hyperplane.b, hyperplane.at_zero)] = frame
        return "".join(
            svg.render_polygon(region, CLASS_COLORS[label], f"side{label:+}", opacity=0.12)
            for label, region in regions.items()
        )

    def render_boundary(self, hyperplane: Hyperplane) -> str:
        """Return the decision boundary, and w as an arrow if it looks perpendicular."""
        endpoints = self.viewport.find_boundary_endpoints(hyperplane)
        boundary = svg.render_polyline(endpoints, FOREGROUND_COLOR, 2, "line")
        if not endpoints or self.viewport.has_unequal_aspect:
            return boundary
        normal = self.viewport.locate_boundary(hyperplane).normal
        return boundary + self._render_weight_arrow(endpoints[0], endpoints[-1], normal)

    def _render_weight_arrow(self, start: Point, end: Point, normal: Point) -> str:
        """Return w, on the segment from `start` to `end`, where it avoids the markers."""
        shaft = normal * (16 + self.viewport.size.width / 16)
        label_offset = shaft + normal * 10
        pixels = list(self._pixel_by_row.values())[:DENSE_POINT_THRESHOLD]
        markers = [(pixel.x, pixel.y) for pixel in pixels]

        def is_in_view(tail: Point) -> bool:
            return self.viewport.contains_point(tail + shaft + normal * 18)

        def measure_clearance(tail: Point) -> float:
            samples = [tail + shaft / 4, tail + shaft * 0.7, tail + label_offset]
            distances = [dist((p.x, p.y), marker) for p in samples for marker in markers]
            return min([ARROW_CLEARANCE, *distances])

        tails = [start + (end - start) * position for position in ARROW_POSITIONS]
        if visible_tails := list(filter(is_in_view, tails)):
            tail = max(visible_tails, key=measure_clearance)
        else:  # the arrow would leave the plot, so it ends on the boundary instead
            tail = tails[0] - shaft
            label_offset = normal * -10
        arrow = svg.render_arrow(tail, tail + shaft, FOREGROUND_COLOR, 2, "w")
        baseline = tail + label_offset + Point(0, 5)
        return arrow + svg.render_text(baseline, "w", 16, font_style="italic")

    def render_update(self, step: Step, row: int) -> str:
        """Return the boundaries after and before `step`, and its point, at `row`."""
        old_endpoints = self.viewport.find_boundary_endpoints(step.before)
        elements = [
            self.render_boundary(step.after),
            svg.render_polyline(old_endpoints, SECONDARY_COLOR, 2, "old-line", DASHED),
        ]
        if row in self._pixel_by_row:
            pixel = self._pixel_by_row[row]
            elements.append(svg.render_marker(pixel, step.y))  # full size, even if dense
            if step.mistake:
                elements.append(svg.render_ring(pixel, svg.MARKER_RADIUS, "mistake"))
        return "".join(elements)

    def render_mistakes(self, rows: Iterable[int], hyperplane: Hyperplane) -> str:
        """Return a ring around each of `rows`, and its perpendicular to `hyperplane`."""
        pixels = [self._pixel_by_row[row] for row in self._select_visible_rows(rows)]
        elements = [svg.render_ring(pixel, self._radius, "mistake") for pixel in pixels]
        if any(hyperplane.w) and not self.viewport.has_unequal_aspect:
            boundary = self.viewport.locate_boundary(hyperplane)
            width = self._radius / 4
            for pixel in pixels:
                path = self.viewport.clip_path([pixel, boundary.project_point(pixel)])
                elements.append(
                    svg.render_polyline(path, FOREGROUND_COLOR, width, "distance", DOTTED)
                )
        return "".join(elements)


def _choose_marker_radius(point_count: int) -> float:
    if point_count > DENSE_POINT_THRESHOLD:
        return 2.5
    return 4 if point_count > 30 else svg.MARKER_RADIUS
