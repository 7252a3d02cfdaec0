"""Parse a picture's geometry from its SVG. It shares no code with the library.

A role is the value of an element's `data-part` attribute, such as "point" or "line".
"""

import re
from typing import NamedTuple
from xml.etree import ElementTree

Y_TICK_BASELINE_OFFSET = 4  # pixels from a y tick down to the baseline of its label


class Point(NamedTuple):
    x: float
    y: float


class Tick(NamedTuple):
    pixel: float
    value: float


def parse_svg(picture):
    """Return the root element of `picture`, without its XML namespace."""
    return ElementTree.fromstring(re.sub(' xmlns="[^"]*"', "", str(picture), count=1))


def find_elements(node, role):
    return node.findall(f".//*[@data-part='{role}']")


def get_texts(node, role):
    return [element.text for element in find_elements(node, role)]


def get_position(element):
    """Return the `x` and `y` attributes of `element`, in pixels."""
    return Point(float(element.get("x")), float(element.get("y")))


def get_pixel_coordinates(shape):
    """Return a path's vertices, an arrow's tail and tip, or a marker's center."""
    if shape.tag == "g":
        return [get_pixel_coordinates(child)[0] for child in shape]
    if shape.tag == "circle":
        return [Point(float(shape.get("cx")), float(shape.get("cy")))]
    if shape.tag == "rect":
        corner = get_position(shape)
        half_width = float(shape.get("width")) / 2
        return [Point(corner.x + half_width, corner.y + half_width)]
    pairs = [pair.split(",") for pair in shape.get("points").split()]
    return [Point(float(x), float(y)) for x, y in pairs]


def interpolate_ticks(ticks, pixel):
    """Return the data value at `pixel`, on the axis that has `ticks`."""
    first = ticks[0]
    last = ticks[-1]
    scale = (last.value - first.value) / (last.pixel - first.pixel)
    return first.value + (pixel - first.pixel) * scale


class PanelParser:
    """One panel, whose tick labels define the mapping from pixels to data coordinates."""

    def __init__(self, element):
        self.element = element
        frame_corners = self.get_pixel_paths("frame")[0]
        self.width, self.height = frame_corners[2]
        self.x_ticks = [
            Tick(get_position(label).x, float(label.text))
            for label in self.find_elements("x-tick")
        ]
        self.y_ticks = [
            Tick(get_position(label).y - Y_TICK_BASELINE_OFFSET, float(label.text))
            for label in self.find_elements("y-tick")
        ]

    def find_elements(self, role):
        return find_elements(self.element, role)

    def get_texts(self, role):
        return get_texts(self.element, role)

    def convert_pixel(self, pixel):
        """Return `pixel` in data coordinates. On a number line, y is 0."""
        pixel_x, pixel_y = pixel
        x = interpolate_ticks(self.x_ticks, pixel_x)
        y = interpolate_ticks(self.y_ticks, pixel_y) if self.y_ticks else 0
        return Point(x, y)

    def get_pixel_paths(self, role):
        """Return a list of points for each shape with `role`, in pixels."""
        return list(map(get_pixel_coordinates, self.find_elements(role)))

    def get_paths(self, role):
        """Return a list of points for each shape with `role`, in data coordinates."""
        return [list(map(self.convert_pixel, path)) for path in self.get_pixel_paths(role)]

    def get_points(self, role):
        """Return the points of all shapes with `role`, in data coordinates."""
        return [point for path in self.get_paths(role) for point in path]

    def get_corners(self):
        """Return the frame's lower left and upper right corners, in data coordinates."""
        return [self.convert_pixel((0, self.height)), self.convert_pixel((self.width, 0))]

    def measure_scales(self):
        """Return the data units per 100 pixels, on the x axis and on the y axis."""
        lower_left = self.convert_pixel((0, 100))
        upper_right = self.convert_pixel((100, 0))
        return upper_right.x - lower_left.x, upper_right.y - lower_left.y


def parse_panels(picture):
    return [PanelParser(element) for element in find_elements(parse_svg(picture), "panel")]
