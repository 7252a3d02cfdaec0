"""The finished picture: its title, its size and its output formats."""

import tempfile
from base64 import b64decode
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

from perceptron import draw_curve
from tests.pictures.support import draw_all_pictures
from tests.pictures.svg_parser import get_texts, parse_panels, parse_svg
from tests.support import THREE_POINT_DATASET, TestCase, make_gaussian_dataset, train_model


class TestPictureMarkup(TestCase):
    def test_title_markup_is_escaped(self):
        title = '</text><script>alert(1)</script> & "größe" ]]> 😀'
        invalid_xml_characters = "\x00\ud800"
        pictures = draw_all_pictures(
            *THREE_POINT_DATASET,
            title=title + invalid_xml_characters,
            names=["<b>", "&amp;"],
        )
        for name, picture in pictures.items():
            with self.subTest(picture=name):
                titles = get_texts(parse_svg(picture), "title")
                self.assertEqual(titles, [title + "\ufffd\ufffd"])
                self.assertNotIn("<script", str(picture))

    def test_svg_has_no_ids_styles_or_references(self):
        # These could affect another picture that is inlined in the same document.
        for name, picture in draw_all_pictures(*THREE_POINT_DATASET).items():
            with self.subTest(picture=name):
                self.assertNotRegex(str(picture), r" id=| class=|<style|<script|url\(|href")

    def test_svg_of_large_dataset_has_bounded_size(self):
        X, y = make_gaussian_dataset(0, 10_000, 2)
        for name, picture in draw_all_pictures(X, y).items():
            with self.subTest(picture=name):
                self.assertLess(len(str(picture)), 2_000_000)
                self.assertGreater(len(parse_panels(picture)[0].x_ticks), 1)


class TestPictureOutput(TestCase):
    def setUp(self):
        _, run = train_model(*THREE_POINT_DATASET)
        self.picture = draw_curve(run, title="é")
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_save_writes_one_svg_file(self):
        path = self.directory / "a.svg"
        self.picture.save(path)
        self.assertEqual(path.read_text(encoding="utf-8"), str(self.picture))
        self.assertEqual(list(self.directory.iterdir()), [path])

    def test_save_rejects_other_formats_without_writing(self):
        for filename in ["a.PNG", "a.eps", "a.tiff"]:
            with self.subTest(filename=filename):
                call = partial(self.picture.save, str(self.directory / filename))
                self.assertRaisesWithMessage(ValueError, call, ".svg", "rsvg-convert")
                self.assertEqual(list(self.directory.iterdir()), [])

    def test_repr_svg_equals_str(self):
        self.assertEqual(self.picture._repr_svg_(), str(self.picture))

    def test_repr_html_embeds_svg_as_image(self):
        # Jupyter displays an <img> in an untrusted notebook, but not SVG output.
        title = '"><script>'
        for name, picture in draw_all_pictures(*THREE_POINT_DATASET, title=title).items():
            with self.subTest(picture=name):
                image = ElementTree.fromstring(picture._repr_html_() + "</img>")
                url_prefix, payload = image.get("src").split(",")
                self.assertEqual(url_prefix, "data:image/svg+xml;base64")
                self.assertEqual(image.get("alt"), title)
                self.assertEqual(b64decode(payload).decode(), str(picture))
