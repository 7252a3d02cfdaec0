"""`draw_run`: a panel or an animation frame for each update."""

from perceptron import Hyperplane, Perceptron, draw_run
from tests.pictures.support import SALARY_DATASET, PictureTestCase
from tests.pictures.svg_parser import find_elements, get_texts, parse_panels, parse_svg
from tests.run_support import get_update_steps
from tests.support import THREE_POINT_DATASET, XOR_DATASET, TestCase, train_model


class TestDrawRun(PictureTestCase):
    def test_panels_show_each_update_on_same_axes(self):
        _, run = train_model(*THREE_POINT_DATASET)
        panels = parse_panels(draw_run(run))
        self.assertEqual(len({panel.element.get("transform") for panel in panels}), 7)
        for panel, step in zip(panels, get_update_steps(run), strict=True):
            with self.subTest(pass_number=step.pass_number, row=step.row):
                self.assertEqual(panel.x_ticks, panels[0].x_ticks)
                self.assertEqual(panel.y_ticks, panels[0].y_ticks)
                self.assertPointsClose(panel.get_paths("mistake")[0], [step.x])
                for role, hyperplane in [("old-line", step.before), ("line", step.after)]:
                    boundaries = panel.get_paths(role)
                    expected_count = 1 if any(hyperplane.weights) else 0
                    self.assertEqual(len(boundaries), expected_count, role)
                    for endpoints in boundaries:
                        self.assertOnBoundary(endpoints, hyperplane)

    def test_run_without_updates_shows_initial_boundary(self):
        run = Perceptron(weights=[1, 1], bias=-3).train(*THREE_POINT_DATASET)
        (panel,) = parse_panels(draw_run(run))
        self.assertOnBoundary(panel.get_paths("line")[0], Hyperplane([1, 1], -3))

    def test_draw_run_uses_unequal_aspect(self):
        _, run = train_model(*SALARY_DATASET, 2)
        for animate in [False, True]:
            with self.subTest(animate=animate):
                picture = draw_run(run, animate)
                self.assertIn("own scale", str(picture))
                self.assertEqual(find_elements(parse_svg(picture), "w"), [])

    def test_long_run_is_sampled_from_first_to_last_update(self):
        _, run = train_model(*XOR_DATASET, 25_000)
        root = parse_svg(draw_run(run))
        self.assertIn("20 of 100,000 updates", get_texts(root, "note")[0])
        headings = " ".join(get_texts(root, "heading"))
        self.assertRegex(headings, "^update 1: .* update 100,000: ")


class TestDrawRunAnimation(TestCase):
    def setUp(self):
        _, self.training_run = train_model(*THREE_POINT_DATASET)
        self.root = parse_svg(draw_run(self.training_run, animate=True))
        # Each of the 7 updates has two groups: its frame, and the ring around its mistake.
        animated_groups = self.root.findall(".//g[animate]")
        self.frames = animated_groups[:7]
        self.rings = animated_groups[7:14]

    def test_animation_has_same_headings_as_static_picture(self):
        static_root = parse_svg(draw_run(self.training_run))
        self.assertEqual(get_texts(self.root, "heading"), get_texts(static_root, "heading"))

    def test_rings_are_synchronized_with_frames(self):
        self.assertEqual(len(self.frames), 7)
        for index, (frame, ring) in enumerate(zip(self.frames, self.rings, strict=True)):
            with self.subTest(index=index):
                self.assertEqual(frame.attrib, ring.attrib)
                self.assertEqual(frame[0].attrib, ring[0].attrib)

    def test_last_frame_is_displayed_without_animation(self):
        display_values = [frame.get("display") for frame in self.frames]
        self.assertEqual(display_values, ["none"] * 6 + ["inline"])

    def test_frames_play_in_order_and_pause_on_last(self):
        timelines = [
            frame.find("animate").get("values").split(";") for frame in self.frames
        ]
        visible_frames = [
            [index for index, display in enumerate(keyframe) if display != "none"]
            for keyframe in zip(*timelines)
        ]
        self.assertEqual(visible_frames, [[0], [1], [2], [3], [4], [5], [6], [6], [6]])
