"""The part of feature space that a plot shows, with and without `limits`."""

from fractions import Fraction
from functools import partial

from perceptron import Hyperplane, draw, draw_run
from tests.pictures.support import (
    NON_FINITE_PATTERN,
    PictureTestCase,
    draw_all_pictures,
    generate_extreme_datasets,
)
from tests.pictures.svg_parser import (
    find_elements,
    get_pixel_coordinates,
    get_texts,
    parse_panels,
    parse_svg,
)
from tests.support import (
    AND_DATASET,
    THREE_POINT_DATASET,
    XOR_DATASET,
    TestCase,
    train_model,
)

# Intervals whose magnitude or length a float cannot represent.
UNREPRESENTABLE_INTERVALS = {
    "overflow": (0, 10**400),
    "underflow": (0, Fraction(1, 10**400)),
    "below float precision": (10**18, 10**18 + 1),
}


class TestViewportLimits(PictureTestCase):
    def test_axes_end_at_limits(self):
        _, run = train_model(*THREE_POINT_DATASET)
        for limits, has_equal_aspect in [
            ([(0, 5), (0, 5)], True),
            ([(-1, 4.5), (-6, 9)], True),
            ([(-20, 20), (0, 15)], True),
            ([(0, 5), (-10, 20)], False),
        ]:
            (left, right), (bottom, top) = limits
            pictures = {
                "no model": draw(None, *THREE_POINT_DATASET, limits=limits),
                "one model": draw(run, *THREE_POINT_DATASET, limits=limits),
                "named models": draw({"a": run}, *THREE_POINT_DATASET, limits=limits),
                "run": draw_run(run, animate=False, limits=limits),
                "animation": draw_run(run, animate=True, limits=limits),
            }
            for name, picture in pictures.items():
                with self.subTest(limits=limits, picture=name):
                    panel = parse_panels(picture)[-1]
                    expected_corners = [(left, bottom), (right, top)]
                    self.assertPointsClose(panel.get_corners(), expected_corners)
                    x_scale, y_scale = panel.measure_scales()
                    self.assertEqual(abs(x_scale - y_scale) < 0.01, has_equal_aspect)
                    self.assertEqual("own scale" in str(picture), not has_equal_aspect)

    def test_equal_limits_give_equal_layout(self):
        _, run = train_model(*THREE_POINT_DATASET)
        models = [*(step.after for step in run.steps()), None]
        layouts = []
        for model in models:
            root = parse_svg(draw(model, *THREE_POINT_DATASET, limits=[(0, 5), (0, 4)]))
            positions = list(map(get_pixel_coordinates, find_elements(root, "point")))
            layouts.append({"positions": positions, "viewBox": root.get("viewBox")})
        for model, layout in zip(models, layouts):
            with self.subTest(model=model):
                self.assertEqual(layout, layouts[0])

    def test_points_outside_limits_are_counted(self):
        and_X, and_y = AND_DATASET
        X = [*and_X, [-40, 50], [1e300, 0]]
        y = [*and_y, 1, -1]
        limits = [(0, 1), (0, 1)]
        _, run = train_model(X[::-1], y[::-1], 1)
        pictures = {
            "one model": draw(Hyperplane([1, 1], -20), X, y, limits=limits),
            "run": draw_run(run, limits=limits),
            "no model": draw(None, X, y, limits=limits),
        }
        for name, picture in pictures.items():
            with self.subTest(picture=name):
                notes = get_texts(parse_svg(picture), "note")
                self.assertEqual(notes, ["2 points out of view."])
                self.assertEqual(len(parse_panels(picture)[0].get_paths("point")), 4)
                self.assertNotRegex(str(picture), NON_FINITE_PATTERN)

    def test_limits_may_exclude_all_points(self):
        _, run = train_model(*XOR_DATASET, 1)
        self.assertIn("4 points", str(draw(run, *XOR_DATASET, limits=[(5, 6)] * 2)))

    def test_limits_apply_to_number_line(self):
        picture = draw(Hyperplane([2], -7), [[3], [4]], [-1, 1], limits=[(2, 6)])
        (panel,) = parse_panels(picture)
        self.assertPointsClose(panel.get_corners(), [(2, 0), (6, 0)])
        self.assertPointsClose(panel.get_paths("line")[0], [(3.5, 0), (3.5, 0)])

    def test_limits_unrepresentable_as_floats_raise(self):
        for name, interval in UNREPRESENTABLE_INTERVALS.items():
            with self.subTest(interval=name):
                call = partial(draw, None, [[1]], [1], limits=[interval])
                self.assertRaisesWithMessage(ValueError, call, "floats")


class TestViewportAutoscale(TestCase):
    def assertShapesInFrame(self, panel):
        for role in ["point", "line", "old-line", "distance", "curve"]:
            for path in panel.get_pixel_paths(role):
                for point in path:
                    self.assertTrue(0 <= point.x <= panel.width, (role, point))
                    self.assertTrue(0 <= point.y <= panel.height, (role, point))

    def test_extreme_data_stays_in_frame(self):
        for X, y in generate_extreme_datasets():
            for name, picture in draw_all_pictures(X, y).items():
                with self.subTest(X=X, y=y, picture=name):
                    self.assertNotRegex(str(picture), NON_FINITE_PATTERN)
                    for panel in parse_panels(picture):
                        self.assertShapesInFrame(panel)

    def test_column_constant_up_to_rounding_error_keeps_all_points(self):
        X = [[1 / 3, 1], [1 - 2 / 3, 2], [1 / 3, 3]]
        (panel,) = parse_panels(draw(None, X, [-1, 1, 1]))
        self.assertEqual(len(panel.find_elements("point")), 3)

    def test_data_unrepresentable_as_floats_raises(self):
        for name, (low, high) in UNREPRESENTABLE_INTERVALS.items():
            with self.subTest(interval=name):
                call = partial(draw, None, [[low], [high]], [1, -1])
                self.assertRaisesWithMessage(ValueError, call, "floats", "rescale")
