"""Positions and sizes. `DataPoint` is in the data's units; the rest are in pixels."""

from dataclasses import dataclass
from math import hypot
from typing import NamedTuple


class DataPoint(NamedTuple):
    """A point in feature space. With one feature, x2 is 0."""

    x1: float
    x2: float = 0.0


@dataclass(slots=True)
class Point:
    """A position or a displacement in pixels, with y increasing downward."""

    x: float
    y: float

    def __add__(self, other: Point) -> Point:
        return Point(self.x + other.x, self.y + other.y)

    def __sub__(self, other: Point) -> Point:
        return Point(self.x - other.x, self.y - other.y)

    def __mul__(self, factor: float) -> Point:
        return Point(self.x * factor, self.y * factor)

    def __truediv__(self, divisor: float) -> Point:
        return Point(self.x / divisor, self.y / divisor)

    def __matmul__(self, other: Point) -> float:
        return self.x * other.x + self.y * other.y

    def __abs__(self) -> float:
        return hypot(self.x, self.y)

    @property
    def perpendicular(self) -> Point:
        """This displacement, rotated clockwise on the screen by 90 degrees."""
        return Point(-self.y, self.x)


class Size(NamedTuple):
    """A width and a height in pixels."""

    width: float
    height: float

    @property
    def center(self) -> Point:
        """The center of a rectangle of this size at the origin."""
        return Point(self.width / 2, self.height / 2)

    @property
    def corners(self) -> list[Point]:
        """The corners of that rectangle, clockwise from the origin."""
        width, height = self
        return [Point(0, 0), Point(width, 0), Point(width, height), Point(0, height)]


class Box(NamedTuple):
    """A rectangle that extends `half_width` and `half_height` from its `center`."""

    center: Point
    half_width: float
    half_height: float

    def contains_point(self, point: Point) -> bool:
        """Return whether `point` is strictly inside."""
        is_within_width = abs(point.x - self.center.x) < self.half_width
        return is_within_width and abs(point.y - self.center.y) < self.half_height

    def add_padding(self, x_padding: float, y_padding: float) -> Box:
        """Return a box that is larger on each side; smaller, for negative padding."""
        return Box(self.center, self.half_width + x_padding, self.half_height + y_padding)


class Line(NamedTuple):
    """The line through `anchor` that is perpendicular to the unit vector `normal`."""

    anchor: Point
    normal: Point

    def compute_signed_distance(self, point: Point) -> float:
        """Return the distance to `point`: positive on the side that `normal` points to."""
        return (point - self.anchor) @ self.normal

    def project_point(self, point: Point) -> Point:
        """Return the point of the line that is nearest to `point`."""
        return point - self.normal * self.compute_signed_distance(point)

    def clip_path(self, path: list[Point]) -> list[Point]:
        """Return the part of `path` on the positive side (a Sutherland-Hodgman step)."""
        distances = list(map(self.compute_signed_distance, path))
        clipped_path = []
        for index, (point, distance) in enumerate(zip(path, distances)):
            if index > 0 and distances[index - 1] * distance < 0:  # the segment crosses
                start = path[index - 1]
                start_distance = distances[index - 1]
                offset = (point - start) * start_distance / (start_distance - distance)
                clipped_path.append(start + offset)
            if distance >= 0:
                clipped_path.append(point)
        return clipped_path
