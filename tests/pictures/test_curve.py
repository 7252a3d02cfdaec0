"""`draw_curve`: one count for each pass."""

from perceptron import draw_curve
from tests.pictures.support import PictureTestCase
from tests.pictures.svg_parser import parse_panels
from tests.support import (
    THREE_POINT_DATASET,
    XOR_DATASET,
    make_gaussian_dataset,
    train_model,
)


class TestDrawCurve(PictureTestCase):
    def test_curve_shows_updates_per_pass(self):
        _, run = train_model(*THREE_POINT_DATASET)
        (panel,) = parse_panels(draw_curve(run))
        expected = [(1, 2), (2, 1), (3, 1), (4, 2), (5, 1), (6, 0)]
        self.assertPointsClose(panel.get_paths("curve")[0], expected)

    def test_curve_with_restart_shows_steps_per_pass(self):
        # The updates are at row 0, at row 2 three times, and at row 0, as in lesson 2.
        _, run = train_model(*THREE_POINT_DATASET, 5, restart=True)
        (panel,) = parse_panels(draw_curve(run))
        self.assertEqual(panel.get_texts("name"), ["pass", "rows visited"])
        expected = [(1, 1), (2, 3), (3, 3), (4, 3), (5, 1)]
        self.assertPointsClose(panel.get_paths("curve")[0], expected)

    def test_downsampled_curve_keeps_min_and_max(self):
        _, run = train_model(*make_gaussian_dataset(0, 20, 3), 3000)
        picture = draw_curve(run)
        self.assertIn("Not converged", str(picture))
        (panel,) = parse_panels(picture)
        counts = [point.y for point in panel.get_paths("curve")[0]]
        expected = [min(run.updates_per_pass), max(run.updates_per_pass)]
        self.assertAllClose([min(counts), max(counts)], expected)

    def test_curve_of_long_run_has_bounded_size(self):
        _, run = train_model(*XOR_DATASET, 25_000)
        self.assertLess(len(str(draw_curve(run))), 20_000)
