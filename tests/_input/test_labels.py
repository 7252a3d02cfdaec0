"""Validation of `y`, and `signs`."""

from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import product
from math import nan

from perceptron import signs
from tests._input.support import InputTestCase
from tests.support import THREE_POINT_DATASET, TestCase, train_model


class TestCheckLabels(InputTestCase):
    def test_labels_of_any_real_type_are_accepted(self):
        X, _ = THREE_POINT_DATASET
        for y in [[1.0, 1.0, -1.0], [Decimal(1), Fraction(1), -1]]:
            with self.subTest(y=y):
                self.assertTrainsLikeLists(X, y)

    def test_single_class_is_accepted(self):
        X, _ = THREE_POINT_DATASET
        model, _ = train_model(X, [1, 1, 1])
        self.assertEqual(model.weights, [3, 3])
        self.assertEqual(model.bias, 1)

    def test_scalar_y_raises_type_error(self):
        self.assertTrainRaises(TypeError, "y is 1", X=[[1, 1]], y=1)

    def test_wrong_label_count_raises_value_error(self):
        self.assertTrainRaises(ValueError, "X has 3 rows", "y has 2 labels", y=[1, -1])
        self.assertTrainRaises(
            ValueError, "X has 3 rows", "y has 4 labels", y=[1, -1, 1, 1]
        )

    def test_invalid_integer_label_is_reported_with_index(self):
        for invalid, valid in product([-2, 0, 2], [-1, 1]):
            y = [valid, valid, invalid]
            with self.subTest(y=y):
                self.assertTrainRaises(ValueError, f"y[2] is {invalid}", y=y)

    def test_zero_one_labels_suggest_signs_call_that_converts_them(self):
        call = partial(train_model, [[1], [2]], [0, 1])
        self.assertRaisesWithMessage(ValueError, call, "signs(y, positive=1)")
        self.assertEqual(signs([0, 1], positive=1), [-1, 1])

    def test_other_binary_encodings_suggest_signs(self):
        for y, phrases in [
            ([1, 1, 0], ["y[2] is 0", "signs(y, positive=1)"]),
            ([1, 2, 1], ["y[1] is 2", "are 1, 2;", "signs(y, positive=1)"]),
            ([True, True, False], ["y[2] is False", "positive=1"]),
            (["no", "yes", "no"], ["y[0] is 'no'", "'no', 'yes';", "positive=...)"]),
            (["-1", "+1", "+1"], ["y[0] is '-1'", "are '-1', '+1'"]),
        ]:
            with self.subTest(y=y):
                self.assertTrainRaises(ValueError, *phrases, y=y)

    def test_hint_for_wrapped_uint8_labels_keeps_1_positive(self):
        self.assertTrainRaises(ValueError, "are 1, 255", "positive=1)", y=[1, 1, 255])

    def test_three_classes_raise_value_error(self):
        phrases = "are 0, 1, 2", "binary classifier", "07-iris.md"
        self.assertTrainRaises(ValueError, *phrases, y=[0, 1, 2])

    def test_complex_label_raises_value_error(self):
        self.assertTrainRaises(ValueError, "y[0] is (1+0j)", y=[1 + 0j, 1, -1])

    def test_one_hot_labels_raise_value_error(self):
        self.assertTrainRaises(ValueError, "y[0] is (1, -1)", y=[[1, -1], [1, -1], [-1, 1]])

    def test_missing_label_raises_value_error(self):
        for label in [None, nan, " ", Decimal("sNaN")]:
            with self.subTest(label=label):
                phrases = f"y[1] is {label!r}", "missing"
                self.assertTrainRaises(ValueError, *phrases, y=[1, label, -1])


class TestSigns(TestCase):
    def test_signs_accepts_labels_of_any_type(self):
        self.assertEqual(signs(iter([2, 0, 2.0]), 2), [1, -1, 1])
        self.assertEqual(signs([True, False], False), [-1, 1])
        self.assertEqual(signs(["a", 2], "a"), [1, -1])

    def test_signs_accepts_column_vector(self):
        self.assertEqual(signs([["a"], ["b"]], "b"), [-1, 1])

    def test_signs_with_absent_positive_raises_value_error(self):
        for labels, positive, phrases in [
            (["a", "b", "a"], "A", ["'A'", "labels: 'a', 'b'"]),
            (["1", "0"], 1, ["positive is 1", "'1', '0'"]),
            (range(99), -1, ["8, 9, ..."]),
            ([], 1, ["there are none"]),
            ([1, 2], Decimal("sNaN"), ["positive is", "1, 2"]),
        ]:
            with self.subTest(labels=labels, positive=positive):
                call = partial(signs, labels, positive)
                self.assertRaisesWithMessage(ValueError, call, *phrases)

    def test_signs_with_missing_label_raises_value_error(self):
        call = partial(signs, ["a", None], "a")
        self.assertRaisesWithMessage(ValueError, call, "labels[1] is None")

    def test_signs_with_whitespace_in_label_suggests_strip(self):
        call = partial(signs, ["a", "a\n"], "a")
        self.assertRaisesWithMessage(ValueError, call, "labels[1]", "strip()")
