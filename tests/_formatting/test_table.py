"""The table of a run, as text, rows, Markdown, LaTeX and HTML."""

import csv
import io
import re
from fractions import Fraction
from xml.etree import ElementTree

from examples import iris
from perceptron import Perceptron, signs
from tests.support import AND_DATASET, XOR_DATASET, TestCase, generate_training_cases


def build_table(X, y, *args, **options):
    """Train a new Perceptron, and return the table of its run."""
    return Perceptron().train(X, y, *args, **options).table()


def parse_cells(table):
    """Split each line of `str(table)` at whitespace, omitting the header."""
    return [line.split() for line in str(table).splitlines()[1:]]


class TestTableNumbers(TestCase):
    def test_short_decimals_are_exact(self):
        self.assertEqual(
            str(build_table(*AND_DATASET, 1, rate=0.1)).splitlines(),
            [
                "pass  row       x   y     a  mistake           w     b",
                "   1    0  (0, 0)  -1     0      yes      (0, 0)  -0.1  no line",
                "   1    1  (0, 1)  -1  -0.1       no      (0, 0)  -0.1  no line",
                "   1    2  (1, 0)  -1  -0.1       no      (0, 0)  -0.1  no line",
                "   1    3  (1, 1)  +1  -0.1      yes  (0.1, 0.1)     0",
            ],
        )

    def test_fractions_are_exact(self):
        table = build_table([[2]], [1], 1, rate=Fraction(1, 3))
        self.assertEqual(parse_cells(table)[0][-2:], ["(2/3)", "1/3"])

    def test_full_precision_float_is_rounded_with_footnote(self):
        table = build_table([[2 / 3]], [1], 1)
        self.assertEqual(parse_cells(table)[0][2], "(0.666667)")
        self.assertIn("rounded to 6 digits", str(table))

    def test_only_long_numbers_are_rounded(self):
        for rate, expected in [
            (1 / 3, "0.333333"),
            (0.1234567890123, "0.123457"),
            (10**13 + 1, "1e+13"),
            (Fraction(10**7, 3 * 10**7 + 1), "0.333333"),
            (0.00123456789012, "0.00123456789012"),
        ]:
            with self.subTest(rate=rate):
                table = build_table([[1]], [1], 1, rate=rate)
                self.assertEqual(parse_cells(table)[0][-1], expected)
                self.assertEqual("rounded" in str(table), expected != str(rate))


class TestTableContents(TestCase):
    def test_no_line_note_is_absent_if_any_weight_is_nonzero(self):
        self.assertNotIn("no line", str(build_table([[2, 0]], [1])))

    def test_at_zero_adds_predicted_column(self):
        header, *rows = Perceptron(at_zero=1).train(*AND_DATASET, 1).table()
        self.assertEqual(header[3:7], ["y", "a", "predicted", "mistake"])
        self.assertEqual(rows[0][3:7], ["-1", "0", "+1", "yes"])
        self.assertEqual(rows[1][3:7], ["-1", "-1", "-1", "no"])

    def test_mistakes_only_selects_rows_of_full_table(self):
        for case in generate_training_cases(100, seed=7):
            with self.subTest(case=case):
                run = case.train_model(shuffle=True)
                expected = [row for row in parse_cells(run.table()) if "yes" in row]
                self.assertEqual(parse_cells(run.table(mistakes_only=True)), expected)

    def test_table_of_201_steps_is_truncated(self):
        table = build_table([[0]] * 3, [1, -1, 1], 67)
        self.assertIn("141 steps left out", str(table))

    def test_truncated_table_keeps_first_and_last_rows(self):
        untruncated_rows = parse_cells(build_table(*XOR_DATASET, 50))
        self.assertEqual(len(untruncated_rows), 200)
        run = Perceptron().train(*XOR_DATASET, 51)
        for mistakes_only in [False, True]:  # on XOR, every step is a mistake
            with self.subTest(mistakes_only=mistakes_only):
                rows = parse_cells(run.table(mistakes_only))
                self.assertEqual(rows[:30], untruncated_rows[:30])
                self.assertIn("144 steps left out", " ".join(rows[30]))
                self.assertEqual(rows[31:-4], untruncated_rows[-26:])
                self.assertEqual(rows[-1][:2], ["51", "3"])


class TestTableFormats(TestCase):
    def setUp(self):
        self.one_step_table = build_table([[2e-05, -1]], [-1], 1)

    def test_rows_round_trip_through_csv(self):
        file = io.StringIO()
        csv.writer(file).writerows(self.one_step_table)
        file.seek(0)
        self.assertEqual(
            list(csv.reader(file)),
            [
                ["pass", "row", "x", "y", "a", "mistake", "w", "b"],
                ["1", "0", "(2e-05, -1)", "-1", "0", "yes", "(-2e-05, 1)", "-1"],
            ],
        )

    def test_markdown_aligns_columns_right(self):
        self.assertEqual(
            self.one_step_table.markdown().splitlines(),
            [
                "| pass | row |           x |  y |  a | mistake |           w |  b |",
                "| ---: | --: | ----------: | -: | -: | ------: | ----------: | -: |",
                "|    1 |   0 | (2e-05, -1) | -1 |  0 |     yes | (-2e-05, 1) | -1 |",
            ],
        )

    def test_latex_sets_numbers_in_math_mode(self):
        self.assertEqual(
            self.one_step_table.latex().splitlines(),
            [
                r"\begin{tabular}{rrrrrrrr}",
                r"pass & row & $x$ & $y$ & $a$ & mistake & $w$ & $b$ \\",
                r"\hline",
                r"$1$ & $0$ & $(2 \times 10^{-5}, -1)$ & $-1$ & $0$ & yes"
                r" & $(-2 \times 10^{-5}, 1)$ & $-1$ \\",
                r"\end{tabular}",
            ],
        )

    def test_latex_splits_long_table_into_pages(self):
        pages = build_table(*XOR_DATASET, 15).latex().split("\n\n")
        rows_by_page = [re.findall(r"(?m)^\$(\d+)\$ & \$(\d)\$", page) for page in pages]
        self.assertEqual(list(map(len, rows_by_page)), [35, 25])
        actual = [row for rows in rows_by_page for row in rows]
        expected = [(str(1 + i // 4), str(i % 4)) for i in range(60)]
        self.assertEqual(actual, expected)
        pattern = r"(?s)\\begin\{tabular\}.*pass & row.*\\end\{tabular\}$"
        for page_index, page in enumerate(pages):
            with self.subTest(page_index=page_index):
                self.assertRegex(page, pattern)

    def test_latex_reduces_spacing_then_font_size_of_wide_table(self):
        # At the default size, pdflatex sets these 5 and 95 pt wider than an article's page.
        iris_X, species = iris.load()
        petal_X = [x[2:] for x in iris_X]
        for X, has_small_font in [(petal_X, False), (iris_X, True)]:
            with self.subTest(n_features=len(X[0])):
                table = build_table(X, signs(species, "virginica"), rate=0.1)
                first_line, *body, last_line = table.latex().splitlines()
                self.assertIn(r"\setlength{\tabcolsep}{2pt}", first_line)
                self.assertEqual(r"\scriptsize" in first_line, has_small_font)
                self.assertEqual(body[-1], r"\end{tabular}")
                # The group keeps these settings from applying to the text that follows.
                self.assertStartsWith(first_line, "{")
                self.assertEqual(last_line, "}")

    def test_formats_keep_truncation_and_rounding_notes(self):
        table = build_table(*XOR_DATASET, 99, rate=1 / 3)
        self.assertEqual({len(row) for row in table}, {9})
        self.assertEqual(table.latex().count(r"\multicolumn{9}"), 2)
        for format_name, text in [
            ("markdown", table.markdown()),
            ("latex", table.latex()),
            ("rows", str(list(table))),
        ]:
            with self.subTest(format_name=format_name):
                self.assertRegex(text, "(?s)336 steps left out.*rounded to 6 digits")

    def test_html_has_same_cells_as_text(self):
        table = build_table(*XOR_DATASET, 99)
        html = table._repr_html_()
        rows = ElementTree.fromstring(html).iter("tr")
        actual = [" ".join(row.itertext()).split() for row in rows]
        expected = [line.split() for line in str(table).splitlines()]
        self.assertEqual(actual, expected)
        self.assertEqual(html.count('<td colspan="9">'), 1)
