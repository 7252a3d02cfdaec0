"""`draw`: points, decision boundaries, decision regions and mistakes."""

from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import NamedTuple

from perceptron import Hyperplane, Perceptron, draw, mistakes
from tests.pictures.support import (
    SALARY_DATASET,
    TOLERANCE,
    PictureTestCase,
    normalize_vector,
)
from tests.pictures.svg_parser import find_elements, get_texts, parse_panels, parse_svg
from tests.run_support import get_update_steps
from tests.support import THREE_POINT_DATASET, make_labels, train_model


class ScatterCase(NamedTuple):
    hyperplane: Hyperplane
    X: list
    y: list

    def get_drawing_order(self):
        """Return the row indices, with the negative class first."""
        return sorted(range(len(self.y)), key=self.y.__getitem__)


def generate_scatter_cases(count, seed):
    rng = Random(seed)
    for _ in range(count):
        X = [[rng.randint(-5, 5), rng.randint(-5, 5)] for _ in range(5)]
        X[:2] = [-2, 3], [1, -1]  # both axes have a range that allows an equal aspect
        y = make_labels(rng, len(X))
        scale = rng.choice([-3, -1, 2])
        direction = rng.choice([(1, 0), (0.0, 1.0), (1.0, 2.0), (3.0, -1.0)])
        weights = [scale * component for component in direction]
        yield ScatterCase(Hyperplane(weights, rng.randint(-6, 6)), X, y)


def compute_signed_area(vertices):
    """Return the area of a polygon, by the shoelace formula."""
    edges = pairwise([*vertices, vertices[0]])
    return sum(start.x * end.y - start.y * end.x for start, end in edges) / 2


def get_line_styles(root, role):
    elements = find_elements(root, role)
    return [
        (element.get("stroke-dasharray"), element.get("stroke")) for element in elements
    ]


class TestScatterGeometry(PictureTestCase):
    @classmethod
    def setUpClass(cls):
        cls.cases_and_panels = []
        for case in generate_scatter_cases(150, seed=12):
            (panel,) = parse_panels(draw(case.hyperplane, case.X, case.y))
            cls.cases_and_panels.append((case, panel))

    def test_axes_have_equal_aspect(self):
        for case, panel in self.cases_and_panels:
            with self.subTest(case=case):
                x_scale, y_scale = panel.measure_scales()
                self.assertAllClose([x_scale], [y_scale])

    def test_markers_show_position_and_class(self):
        for case, panel in self.cases_and_panels:
            with self.subTest(case=case):
                expected_points = [case.X[row] for row in case.get_drawing_order()]
                self.assertPointsClose(panel.get_points("point"), expected_points)
                tags = [marker.tag for marker in panel.find_elements("point")]
                expected_tags = ["rect"] * case.y.count(-1) + ["circle"] * case.y.count(1)
                self.assertEqual(tags, expected_tags)

    def test_boundary_ends_on_frame(self):
        for case, panel in self.cases_and_panels:
            with self.subTest(case=case):
                self.assertOnBoundary(panel.get_paths("line")[0], case.hyperplane)
                for x, y in panel.get_pixel_paths("line")[0]:
                    distance_to_frame = min(x, y, panel.width - x, panel.height - y)
                    self.assertEqual(distance_to_frame, 0)

    def test_decision_regions_partition_frame(self):
        for case, panel in self.cases_and_panels:
            with self.subTest(case=case):
                total_area = 0
                for label, role in [(1, "side+1"), (-1, "side-1")]:
                    (vertices,) = panel.get_paths(role)
                    margins = [label * case.hyperplane.distance(v) for v in vertices]
                    self.assertGreater(min(margins), -TOLERANCE, role)
                    total_area += compute_signed_area(panel.get_pixel_paths(role)[0])
                self.assertAlmostEqual(total_area, panel.width * panel.height, delta=10)

    def test_weight_arrow_has_direction_of_w(self):
        for case, panel in self.cases_and_panels:
            with self.subTest(case=case):
                ((tail, tip),) = panel.get_paths("w")
                actual = normalize_vector((tip.x - tail.x, tip.y - tail.y))
                expected = normalize_vector(case.hyperplane.weights)
                self.assertPointsClose([actual], [expected])

    def test_mistakes_have_rings_and_distance_segments(self):
        segment_count = 0
        for case, panel in self.cases_and_panels:
            with self.subTest(case=case):
                mistake_rows = mistakes(case.hyperplane, case.X, case.y)
                rows = [row for row in case.get_drawing_order() if row in mistake_rows]
                points = [case.X[row] for row in rows]
                self.assertPointsClose(panel.get_points("mistake"), points)
                normal = normalize_vector(case.hyperplane.weights)
                for point, segment in zip(points, panel.get_paths("distance"), strict=True):
                    distance = case.hyperplane.distance(point)
                    projection = [xi - distance * ni for xi, ni in zip(point, normal)]
                    self.assertPointsClose(segment, [point, projection])
                    segment_count += 1
        self.assertGreater(segment_count, 200)


class TestScatterEdgeCases(PictureTestCase):
    def test_boundary_is_independent_of_parameter_scale(self):
        for exponent, scale in [(-999, Fraction(1, 10**999)), (900, 10**900)]:
            with self.subTest(exponent=exponent):
                hyperplane = Hyperplane([scale, scale], -4 * scale)
                (panel,) = parse_panels(draw(hyperplane, *THREE_POINT_DATASET))
                self.assertOnBoundary(panel.get_paths("line")[0], Hyperplane([1, 1], -4))

    def test_vertical_boundary_is_drawn(self):
        (panel,) = parse_panels(draw(Hyperplane([1, 0], -2), *THREE_POINT_DATASET))
        self.assertAllClose([point.x for point in panel.get_paths("line")[0]], [2, 2])
        self.assertEqual(panel.get_texts("caption"), ["0 mistakes; distance loss 0"])

    def test_one_region_fills_frame_without_visible_boundary(self):
        _, run = train_model(*THREE_POINT_DATASET)
        for hyperplane, phrase, region_role in [
            (get_update_steps(run)[3].after, "no line", "side-1"),
            (Hyperplane([0, 0], 0), "no line", "side-1"),
            (Hyperplane([0, 0], 1), "no line", "side+1"),
            (Hyperplane([1, 0], 10**500), "out of view", "side+1"),
        ]:
            with self.subTest(hyperplane=hyperplane):
                (panel,) = parse_panels(draw(hyperplane, *THREE_POINT_DATASET))
                self.assertIn(phrase, panel.get_texts("heading")[0])
                self.assertEqual(panel.get_paths("line"), [])
                self.assertEqual(len(panel.get_paths(region_role)[0]), 4)

    def test_single_feature_is_drawn_on_number_line(self):
        (panel,) = parse_panels(draw(Hyperplane([-2], 7), [[3], [4]], [1, -1]))
        self.assertEqual(panel.y_ticks, [])
        endpoints = panel.get_pixel_paths("number-line")[0]
        self.assertEqual([point.y for point in endpoints], [panel.height / 2] * 2)
        self.assertPointsClose(panel.get_points("point"), [(4, 0), (3, 0)])
        self.assertPointsClose(panel.get_points("line"), [(3.5, 0), (3.5, 0)])
        ((tail, tip),) = panel.get_paths("w")
        self.assertLess(tip.x, tail.x)

    def test_weight_arrow_stays_in_frame_for_boundary_near_edge(self):
        picture = draw(Hyperplane([1, 0], -4.45), [[0, 0], [4, 0]], [-1, -1])
        (panel,) = parse_panels(picture)
        tail, tip = panel.get_pixel_paths("w")[0]
        self.assertLess(0, tail.x)
        self.assertLess(tail.x, tip.x)
        self.assertLess(tip.x, panel.width - 10)

    def test_draw_without_model_shows_only_points(self):
        picture = draw(None, *THREE_POINT_DATASET)
        (panel,) = parse_panels(picture)
        self.assertPointsClose(panel.get_points("point"), [(1, 1), (3, 3), (4, 3)])
        self.assertNotRegex(str(picture), '"line"|side|mistake|heading')

    def test_at_zero_determines_mistakes_and_region(self):
        hyperplane = Hyperplane([0, 0], 0, at_zero=1)
        (panel,) = parse_panels(draw(hyperplane, *THREE_POINT_DATASET))
        self.assertPointsClose(panel.get_points("mistake"), [(1, 1)])
        self.assertEqual(len(panel.get_paths("side+1")), 1)
        self.assertEqual(panel.get_paths("side-1"), [])


class TestScatterNamedModels(PictureTestCase):
    def setUp(self):
        _, run = train_model(*THREE_POINT_DATASET)
        models = {"<b>&": Hyperplane([1, 1], -4), 2: run, "c": Perceptron(2)}
        models |= {name: Hyperplane([1, 0], -i) for i, name in enumerate("defg", 1)}
        self.picture = draw(models, *THREE_POINT_DATASET)

    def test_boundaries_follow_order_of_models(self):
        (panel,) = parse_panels(self.picture)
        boundaries = panel.get_paths("line")
        self.assertOnBoundary(boundaries[0], Hyperplane([1, 1], -4))
        self.assertOnBoundary(boundaries[1], Hyperplane([1, 1], -3))

    def test_legend_gives_name_equation_and_mistake_count(self):
        self.assertEqual(
            get_texts(parse_svg(self.picture), "line-name")[:3],
            [
                "<b>&: x1 + x2 - 4 = 0; 0 mistakes",
                "2: x1 + x2 - 3 = 0; 0 mistakes",
                "c: no line: w = 0, so a = 0 everywhere; 3 mistakes",
            ],
        )

    def test_boundaries_have_distinct_dashes_that_match_legend(self):
        root = parse_svg(self.picture)
        legend_styles = get_line_styles(root, "key")
        # Model "c", at index 2, has no boundary.
        self.assertEqual(
            get_line_styles(root, "line"), legend_styles[:2] + legend_styles[3:]
        )
        self.assertEqual(len({dash_pattern for dash_pattern, _ in legend_styles}), 7)


class TestScatterUnequalAspect(PictureTestCase):
    def setUp(self):
        self.picture = draw(Hyperplane([1000, 1], -125_000), *SALARY_DATASET)
        (self.panel,) = parse_panels(self.picture)

    def test_axes_are_scaled_separately_with_note(self):
        x_pixels = [center.x for (center,) in self.panel.get_pixel_paths("point")]
        self.assertGreater(max(x_pixels) - min(x_pixels), self.panel.width / 2)
        self.assertIn("own scale", get_texts(parse_svg(self.picture), "note")[0])

    def test_perpendicular_shapes_are_omitted(self):
        self.assertEqual(self.panel.get_paths("w"), [])
        self.assertEqual(self.panel.get_paths("distance"), [])

    def test_shapes_match_units_of_axis_label(self):
        self.assertEqual(self.panel.get_texts("name")[1], "x2, in units of 10000")
        self.assertPointsClose(self.panel.get_points("mistake"), [(25, 9.5)])
        # In these units, the boundary is x + 10·y = 125.
        for x, y in self.panel.get_paths("line")[0]:
            self.assertAlmostEqual(x + 10 * y, 125, delta=0.05)
        for x, y in self.panel.get_paths("side+1")[0]:
            self.assertGreater(x + 10 * y, 124.95)
