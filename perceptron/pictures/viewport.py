"""The part of feature space that a plot shows, and its mapping to pixels."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import hypot, ulp
from typing import NamedTuple

from perceptron._formatting.formulas import format_significant
from perceptron._numeric.floats import MAX_SAFE_INTEGER
from perceptron.geometry import Hyperplane
from perceptron.pictures.axes import Axis, render_axes
from perceptron.pictures.coordinates import Box, DataPoint, Line, Point, Size
from perceptron.vector import Scalar, exact, to_fraction

NUMBER_LINE_HEIGHT = 110
MIN_PLOT_SIDE = 240  # the pixels that the captions need
PADDING_FACTOR = 1.25
MAX_EQUAL_ASPECT_RATIO = 8  # data that is more elongated gets a scale for each axis
MAX_LIMITS_ASPECT_RATIO = 3  # limits set the plot's shape, up to this elongation
MAX_PIXEL_DISTANCE = 10**6  # a more distant boundary is drawn at this distance


class Scale(NamedTuple):
    """The data units per pixel, along each axis."""

    x1: float
    x2: float


class Extent(NamedTuple):
    """The bounding box of some data points."""

    center: DataPoint
    width: float
    height: float


class Viewport:
    """A plot of `size` around `center`. With one of `axis_labels`, it is a number line."""

    def __init__(
        self, size: Size, center: DataPoint, scale: Scale, axis_labels: list[str]
    ) -> None:
        if len(axis_labels) == 1:
            size = Size(size.width, NUMBER_LINE_HEIGHT)
        self.size = size
        self.has_unequal_aspect = scale.x1 != scale.x2  # it distorts right angles
        self._center = center
        self._scale = scale
        self._axis_labels = axis_labels
        self._frame = Box(size.center, size.width / 2, size.height / 2)
        self._tolerant_frame = self._frame.add_padding(0.001, 0.001)

    def render_axes(self) -> str:
        """Return the empty plot."""
        axes = list(map(Axis, self._axis_labels, self._center, self._scale, self.size))
        y_axis = axes[1] if len(axes) == 2 else None
        return render_axes(self.size, axes[0], y_axis)

    def to_pixel(self, point: DataPoint) -> Point:
        """Convert data coordinates to pixels."""
        x_offset = (point.x1 - self._center.x1) / self._scale.x1
        y_offset = (point.x2 - self._center.x2) / self._scale.x2
        return Point(self._frame.center.x + x_offset, self._frame.center.y - y_offset)

    def to_data(self, pixel: Point) -> DataPoint:
        """Convert pixels to data coordinates."""
        offset = pixel - self._frame.center
        x1 = self._center.x1 + offset.x * self._scale.x1
        x2 = self._center.x2 - offset.y * self._scale.x2
        return DataPoint(x1, x2)

    def contains_point(self, pixel: Point) -> bool:
        """Return whether `pixel` is inside the plot, or on its frame."""
        return self._tolerant_frame.contains_point(pixel)

    def locate_boundary(self, hyperplane: Hyperplane) -> Line:
        """Return `hyperplane` in pixels, with its normal toward +1. w must not be 0."""
        # In Fractions, because w·x may overflow a float even when w and x do not.
        w1, w2, *_ = map(to_fraction, [*hyperplane.w, 0])  # with one feature, w2 is 0
        x1, x2 = map(Fraction, self._center)
        a = w1 * x1 + w2 * x2 + to_fraction(hyperplane.b)
        x_slope = w1 * Fraction(self._scale.x1)  # the change in a per pixel
        y_slope = -w2 * Fraction(self._scale.x2)
        max_slope = max(abs(x_slope), abs(y_slope))
        gradient = Point(float(x_slope / max_slope), float(y_slope / max_slope))
        max_a = Fraction(MAX_PIXEL_DISTANCE)
        scaled_a = float(min(max(a / max_slope, -max_a), max_a))
        anchor = self._frame.center - gradient * scaled_a / abs(gradient) ** 2
        return Line(anchor, gradient / abs(gradient))

    def clip_path(self, path: list[Point]) -> list[Point]:
        """Return the part of `path` that is inside the plot, if any."""
        if all(map(self._frame.contains_point, path)):
            return path
        top_left, _, bottom_right, _ = self.size.corners
        path = Line(top_left, Point(1, 0)).clip_path(path)
        path = Line(top_left, Point(0, 1)).clip_path(path)
        path = Line(bottom_right, Point(-1, 0)).clip_path(path)
        return Line(bottom_right, Point(0, -1)).clip_path(path)

    def find_boundary_endpoints(self, hyperplane: Hyperplane) -> list[Point]:
        """Return where `hyperplane` meets the frame; nowhere if out of view or w = 0."""
        if not any(hyperplane.w):
            return []
        anchor, normal = self.locate_boundary(hyperplane)
        half_segment = normal.perpendicular * hypot(*self.size)
        return self.clip_path([anchor - half_segment, anchor + half_segment])


def to_data_points(rows: Sequence[Iterable[Scalar]]) -> list[DataPoint]:
    """Convert `rows` of one or two numbers, or raise if floats cannot represent them."""
    for column in zip(*rows):
        low = exact(min(column))
        high = exact(max(column))
        magnitude = max(-low, high)
        is_out_of_range = magnitude > 1e300 or 0 < magnitude < 1e-300
        has_narrow_range = 0 < (high - low) * 10**13 < magnitude
        if is_out_of_range or (has_narrow_range and magnitude > MAX_SAFE_INTEGER):
            raise ValueError(
                f"numbers from {format_significant(low, 30)} to "
                f"{format_significant(high, 30)} cannot be drawn, as they exceed the range "
                "or the precision of floats; center and rescale them"
            )
    return [DataPoint(*map(float, row)) for row in rows]


def fit_viewport_to_points(
    size: Size, points: list[DataPoint], axis_labels: list[str], equal_aspect: bool = True
) -> Viewport:
    """Return a viewport that shows `points`, with some padding."""
    center, width, height = _compute_extent(points)
    x1_scale = PADDING_FACTOR * width / size.width
    x2_scale = PADDING_FACTOR * height / size.height
    if equal_aspect:
        x1_scale = x2_scale = max(x1_scale, x2_scale) or 0.01  # 0 for a single point
    return Viewport(size, center, Scale(x1_scale, x2_scale), axis_labels)


def fit_viewport_to_limits(
    size: Size, corners: list[DataPoint], axis_labels: list[str]
) -> Viewport:
    """Return a viewport that has two opposite `corners`."""
    center, width, height = _compute_extent(corners)
    x1_scale = width / size.width
    x2_scale = height / size.height
    short_side, long_side = sorted([width, height])
    if len(axis_labels) == 1:
        x2_scale = x1_scale
    elif long_side <= MAX_LIMITS_ASPECT_RATIO * short_side:
        max_scale = short_side / min(MIN_PLOT_SIDE, size.height)
        x1_scale = x2_scale = min(max(x1_scale, x2_scale), max_scale)
        size = Size(width / x1_scale, height / x2_scale)
    return Viewport(size, center, Scale(x1_scale, x2_scale), axis_labels)


def autoscale_viewport(
    size: Size,
    points: list[DataPoint],
    hyperplanes: list[Hyperplane],
    axis_labels: list[str],
    mistake_rows: Sequence[int] = (),
) -> Viewport:
    """Return a viewport that shows `points`, and the origin and `hyperplanes` if near.

    To show a hyperplane is to show the projections onto it of the points' center and of
    the `mistake_rows`.
    """
    center, width, height = _compute_extent(points)
    short_side, long_side = sorted([width, height])
    is_elongated = 0 < MAX_EQUAL_ASPECT_RATIO * short_side < long_side
    side = long_side or hypot(*center) or 1
    scale = Scale(width, height) if is_elongated else Scale(side, side)
    # Here the points span one pixel around (0, 0), so distances are relative to their size.
    normalized = Viewport(Size(0, 0), center, scale, ["x1", "x2"])
    zero = Point(0, 0)
    unit = 1.0001  # 1, with a tolerance of 1e-4
    max_distance = 4 if long_side else MAX_PIXEL_DISTANCE / 10  # one point sets no scale
    origin_region = Box(zero, unit, unit)
    boundary_region = Box(zero, max_distance * unit, max_distance * unit)

    visible_points = points.copy()
    origin = DataPoint(0, 0)
    if origin_region.contains_point(normalized.to_pixel(origin)):
        visible_points.append(origin)
    pixels = [zero, *(normalized.to_pixel(points[row]) for row in mistake_rows)]
    for hyperplane in hyperplanes:
        if any(hyperplane.w):
            boundary = normalized.locate_boundary(hyperplane)
            for projection in map(boundary.project_point, pixels):
                if boundary_region.contains_point(projection):
                    visible_points.append(normalized.to_data(projection))
    return fit_viewport_to_points(size, visible_points, axis_labels, not is_elongated)


def _compute_extent(points: list[DataPoint]) -> Extent:
    x1_values, x2_values = zip(*points)
    x1_center, width = _compute_interval(x1_values)
    x2_center, height = _compute_interval(x2_values)
    return Extent(DataPoint(x1_center, x2_center), width, height)


def _compute_interval(values: Sequence[float]) -> tuple[float, float]:
    """Return the midpoint of `values`, and a length that covers its rounding error."""
    low = min(values)
    high = max(values)
    length = max(high - low, 8 * ulp(high)) if low < high else 0
    return (low + high) / 2, length
