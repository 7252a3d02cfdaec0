"""Ticks and axis labels."""

from itertools import pairwise

from perceptron import Hyperplane, Perceptron, draw
from tests.pictures.support import draw_all_pictures, generate_extreme_datasets
from tests.pictures.svg_parser import get_texts, parse_panels, parse_svg
from tests.support import THREE_POINT_DATASET, TestCase


class TestTicks(TestCase):
    def assertTicksReadable(self, ticks):
        """Assert that `ticks` are 40 pixels apart, in steps of 1, 2 or 5 times 10**n."""
        self.assertGreater(len(ticks), 1)
        for tick, next_tick in pairwise(ticks):
            self.assertGreater(abs(next_tick.pixel - tick.pixel), 39.9)
            mantissa, _ = f"{next_tick.value - tick.value:.3e}".split("e")
            self.assertIn(mantissa, ["1.000", "2.000", "5.000"])

    def test_ticks_for_extreme_data_are_short_and_round(self):
        for X, y in generate_extreme_datasets():
            for name, picture in draw_all_pictures(X, y).items():
                with self.subTest(X=X, y=y, picture=name):
                    for panel in parse_panels(picture):
                        self.assertTicksReadable(panel.x_ticks)
                        if panel.y_ticks:  # a number line has none
                            self.assertTicksReadable(panel.y_ticks)
                        labels = panel.get_texts("x-tick") + panel.get_texts("y-tick")
                        self.assertLessEqual(max(map(len, labels)), 5)


class TestAxisLabels(TestCase):
    def test_label_shows_positive_offset(self):
        X = [[1_700_000_001, -0.50000003], [1_700_000_004, -0.5]]
        (panel,) = parse_panels(draw(Hyperplane([1, 0], 0), X, [1, 1]))
        self.assertEqual(panel.get_texts("name")[0], "x1 - 1.7e+9")
        self.assertEqual([round(point.x, 2) for point in panel.get_points("point")], [1, 4])

    def test_label_shows_negative_offset(self):
        X = [[-7_000_004], [-7_000_001]]
        (panel,) = parse_panels(draw(Hyperplane([1], 0), X, [1, 1]))
        self.assertEqual(panel.get_texts("name"), ["x1 + 7000000"])

    def test_label_shows_unit(self):
        X = [[-2e-200], [3e-200]]
        (panel,) = parse_panels(draw(Hyperplane([1], 0), X, [1, 1]))
        unit = float(panel.get_texts("name")[0].removeprefix("x1, in units of "))
        second_point = panel.get_points("point")[1]
        self.assertAlmostEqual(second_point.x * unit * 1e200, 3, places=2)

    def test_label_markup_is_escaped(self):
        picture = draw(Perceptron(2), *THREE_POINT_DATASET, names=["<b>", "&amp;"])
        self.assertEqual(get_texts(parse_svg(picture), "name"), ["<b>", "&amp;"])
