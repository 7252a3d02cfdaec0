"""`draw_update`: its vector panel and its boundary panel."""

from itertools import combinations
from math import dist

from perceptron import Hyperplane, Perceptron, draw_update
from tests.pictures.support import PictureTestCase, normalize_vector
from tests.pictures.svg_parser import (
    find_elements,
    get_position,
    get_texts,
    parse_panels,
    parse_svg,
)
from tests.run_support import get_update_steps
from tests.support import THREE_POINT_DATASET, train_model

ORIGIN = (0, 0)


class TestDrawUpdate(PictureTestCase):
    def test_vectors_are_drawn_head_to_tail(self):
        for w, x, y, new_w, effect, angles in [
            ([3, -1], [-0.5, 1.0], 1, [2, 1], "toward x", "135° → 90°"),
            ([3, 1], [0.5, 1.0], -1, [2, -1], "away from x", "45° → 90°"),
        ]:
            with self.subTest(w=w, x=x, y=y):
                step = next(Perceptron(weights=w).train([x], [y], rate=2).steps())
                vector_panel, boundary_panel = parse_panels(draw_update(step))
                for role, endpoints in [
                    ("w", [ORIGIN, w]),
                    ("x", [ORIGIN, x]),
                    ("new w", [ORIGIN, new_w]),
                    ("rate·y·x", [w, new_w]),
                ]:
                    with self.subTest(role=role):
                        self.assertPointsClose(vector_panel.get_paths(role)[0], endpoints)
                arcs = vector_panel.get_paths("angle")
                for arc, weights in zip(arcs, [w, new_w], strict=True):
                    actual = [normalize_vector(arc[0]), normalize_vector(arc[-1])]
                    expected = [normalize_vector(x), normalize_vector(weights)]
                    self.assertPointsClose(actual, expected)
                self.assertIn(effect, vector_panel.get_texts("heading")[0])
                self.assertIn(angles, vector_panel.get_texts("caption")[1])
                self.assertIn("now right", boundary_panel.get_texts("heading")[0])

    def test_boundary_panel_shows_both_boundaries_and_remaining_mistake(self):
        _, run = train_model(*THREE_POINT_DATASET)
        _, panel = parse_panels(draw_update(get_update_steps(run)[1]))
        self.assertOnBoundary(panel.get_paths("old-line")[0], Hyperplane([3, 3], 1))
        self.assertOnBoundary(panel.get_paths("line")[0], Hyperplane([2, 2], 0))
        self.assertIn("still wrong; a: 7 → 4", panel.get_texts("heading")[0])

    def test_degenerate_updates_are_described_without_label_overlap(self):
        for w, x, y, effect, angles, outcome in [
            ([0, 0], [3, 0], 1, "adding x raises w·x", "none → 0°", "now right"),
            ([6, 9], [2, 3], -1, "subtracting x lowers w·x", "0° → 0°", "still wrong"),
            ([1, 2], [0, 0], 1, "w stays", "none → none", "now right"),
            ([0, 3], [1, 1], -1, "away from x", "45° → 71.6°", "still wrong"),  # a = 0
        ]:
            with self.subTest(w=w, x=x, y=y):
                step = next(Perceptron(weights=w).train([x], [y]).steps())
                root = parse_svg(draw_update(step))
                text = " ".join(get_texts(root, "heading") + get_texts(root, "caption"))
                self.assertIn(effect, text)
                self.assertIn(angles, text)
                self.assertIn(outcome, text)
                positions = map(get_position, find_elements(root, "label"))
                distances = [dist(p, q) for p, q in combinations(positions, 2)]
                self.assertGreaterEqual(min(distances), 18)

    def test_at_zero_determines_outcome(self):
        # The update changes a from -2 to 0.
        run = Perceptron(weights=[-2], at_zero=1).train([[1]], [1])
        self.assertIn("now right", str(draw_update(get_update_steps(run)[0])))
