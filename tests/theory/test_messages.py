"""The message of a `separability` result."""

from random import Random

from perceptron import separability
from tests.support import (
    THREE_POINT_DATASET,
    XOR_DATASET,
    TestCase,
    make_gaussian_dataset,
)


class TestSeparabilityMessage(TestCase):
    def test_separable_message_gives_hyperplane_and_bound(self):
        message = str(separability(*THREE_POINT_DATASET))
        self.assertIn("x1 + x2 - 4 = 0 classifies every row", message)
        self.assertIn("at most 117 updates", message)

    def test_separable_message_omits_zero_terms(self):
        message = str(separability([[1, 0], [-1, 0]], [1, -1]))
        self.assertIn("x1 = 0 classifies every row", message)

    def test_separable_message_reports_single_class(self):
        message = str(separability([[1], [-1]], [1, 1]))
        self.assertIn("one class", message)
        self.assertIn("at most 2 updates", message)

    def test_inseparable_message_gives_convex_combination(self):
        message = str(separability(*XOR_DATASET))
        self.assertIn("(1/2, 1/2) is a convex combination", message)
        self.assertIn("positive rows (1/2 of row 1, 1/2 of row 2)", message)

    def test_inseparable_message_gives_decimals_as_fractions(self):
        message = str(separability([[0], [0.1], [0.4]], [-1, 1, -1]))
        self.assertIn("point (1/10)", message)
        self.assertIn("negative rows (3/4 of row 0, 1/4 of row 2)", message)

    def test_inseparable_message_without_bias_mentions_origin(self):
        message = str(separability([[1], [2]], [1, -1], use_bias=False))
        self.assertIn("through the origin", message)
        self.assertIn("2/3 of row 0, 1/3 of row 1", message)

    def test_inseparable_message_abbreviates_long_combination(self):
        message = str(separability(*make_gaussian_dataset(0, 90, 15)))
        self.assertIn("(~", message)
        self.assertIn("rows; see .mixture", message)

    def test_inseparable_message_omits_rounding_for_integer_data(self):
        self.assertNotIn("rounding", str(separability(*XOR_DATASET)))

    def test_inseparable_message_uses_one_number_format(self):
        rng = Random(15)
        number_formats = set()
        for _ in range(60):
            X = [[rng.randint(0, 30) / 10, rng.randint(0, 30) / 10] for _ in range(6)]
            with self.subTest(X=X):
                result = separability(X, [1, -1] * 3)
                if result.separable:
                    continue
                message = str(result)
                has_fractions = "/" in message
                has_approximations = "~" in message
                self.assertNotEqual(has_fractions, has_approximations, message)
                self.assertNotRegex(message, r"\d{4}/\d{4}")
                number_formats.add("fraction" if has_fractions else "approximation")
        self.assertEqual(number_formats, {"fraction", "approximation"})
