"""Data, helpers and assertions that the picture tests share."""

from fractions import Fraction
from math import dist, hypot
from random import Random

from perceptron import draw, draw_curve, draw_run, draw_update
from tests.pictures.svg_parser import Point
from tests.run_support import get_update_steps
from tests.support import TestCase, make_gaussian_dataset, make_integer_dataset, train_model

TOLERANCE = 0.02  # in data units; the SVG's pixel coordinates are rounded
NON_FINITE_PATTERN = r"\b(nan|inf)\b"
# Age and salary, whose ranges are too different for one scale.
SALARY_DATASET = [[22, 21000], [25, 95000], [47, 30000], [52, 140000]], [-1, 1, -1, 1]


def draw_all_pictures(X, y, **options):
    """Train on `X` and `y`, and return each type of picture by its name."""
    model, run = train_model(X, y, 6)
    common_options = {name: value for name, value in options.items() if name != "names"}
    return {
        "draw": draw(model, X, y, **options),
        "draw_run": draw_run(run, **options),
        "draw_run animated": draw_run(run, animate=True, **options),
        "draw_update": draw_update(get_update_steps(run)[-1], **common_options),
        "draw_curve": draw_curve(run, **common_options),
    }


def generate_extreme_datasets():
    """Yield datasets with degenerate ranges, extreme scales and large offsets."""
    yield [[0, 0]], [1]
    yield [[0]], [-1]
    yield [[2, 2], [2, 2]], [1, -1]
    yield make_gaussian_dataset(0, 9, 2)
    rng = Random(13)
    for scale, offset in [
        (1, 0),
        (1e-200, 0),
        (1e200, 0),
        (1, 10**15),
        (10**9, 17 * 10**17),
        (Fraction(1, 7), -999),
    ]:
        for _ in range(4):
            X, y = make_integer_dataset(rng, max_features=2)
            yield [[element * scale + offset for element in x] for x in X], y


def normalize_vector(vector):
    x, y = vector
    norm = hypot(x, y)
    return Point(x / norm, y / norm)


class PictureTestCase(TestCase):
    def assertAllClose(self, actual, expected):
        for actual_value, expected_value in zip(actual, expected, strict=True):
            self.assertLess(
                abs(actual_value - expected_value), TOLERANCE, (actual, expected)
            )

    def assertPointsClose(self, actual, expected):
        for actual_point, expected_point in zip(actual, expected, strict=True):
            self.assertLess(
                dist(actual_point, expected_point), TOLERANCE, (actual, expected)
            )

    def assertOnBoundary(self, endpoints, hyperplane):
        distances = [hyperplane.distance(point) for point in endpoints]
        self.assertAllClose(distances, [0, 0])
