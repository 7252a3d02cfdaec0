"""The README and the lessons match the code. `tests.test_init` loads their doctests."""

import inspect
import re
from textwrap import dedent

from examples.figures import iter_figures
from perceptron import Perceptron
from tests.support import DOC_PATHS, REPOSITORY_ROOT, TestCase

COORDINATE_PATTERN = re.compile(r'(?<=[" ,])(-?\d+(?:\.\d+)?)(?=[" ,][^<>]*>)')
REGENERATE_HINT = "run: python -m examples.figures"


def get_anchors(path):
    """Return the anchors that GitHub generates for the headings of a Markdown file."""
    headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
    return [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


def split_coordinates(svg):
    """Return the markup between the coordinates in `svg`, and the coordinates."""
    tokens = COORDINATE_PATTERN.split(svg)
    return tokens[::2], list(map(float, tokens[1::2]))


class TestDocs(TestCase):
    def test_readme_listing_matches_training_loop(self):
        source = inspect.getsource(Perceptron.train)
        loop = re.search("(?s)fmt: off\n(.*\n) +# fmt: on", source)[1]
        readme = (REPOSITORY_ROOT / "README.md").read_text(encoding="utf-8")
        self.assertIn(dedent(loop), readme)

    def test_docs_are_ascii(self):
        # `python -m doctest` decodes a file with the locale's encoding.
        non_ascii_paths = [path for path in DOC_PATHS if not path.read_bytes().isascii()]
        self.assertEqual(non_ascii_paths, [])

    def test_links_resolve_to_files_and_anchors(self):
        anchor_count = 0
        for path in DOC_PATHS:
            for link in re.findall(r"\]\(([^)]+)\)", path.read_text(encoding="utf-8")):
                with self.subTest(path=path.name, link=link):
                    filename, _, anchor = link.partition("#")
                    target = path.parent / filename if filename else path
                    self.assertTrue(target.exists())
                    if anchor:
                        anchor_count += 1
                        self.assertIn(anchor, get_anchors(target))
        self.assertGreater(anchor_count, 0)


class TestFigures(TestCase):
    @classmethod
    def setUpClass(cls):
        cls.figures = dict(iter_figures())

    def test_picture_directory_has_one_file_per_figure(self):
        stored_paths = set(REPOSITORY_ROOT.glob("examples/pictures/*"))
        self.assertEqual(stored_paths, set(self.figures), REGENERATE_HINT)

    def test_stored_pictures_match_regenerated_figures(self):
        for path, picture in self.figures.items():
            with self.subTest(path=path.name):
                actual_markup, actual_coordinates = split_coordinates(path.read_text())
                expected_markup, expected_coordinates = split_coordinates(str(picture))
                # assertEqual would print a diff of the entire SVG.
                self.assertTrue(actual_markup == expected_markup, REGENERATE_HINT)
                # Platforms may round a coordinate's last digit differently.
                for actual, expected in zip(actual_coordinates, expected_coordinates):
                    self.assertAlmostEqual(
                        actual, expected, delta=0.011, msg=REGENERATE_HINT
                    )
