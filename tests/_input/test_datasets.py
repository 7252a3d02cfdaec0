"""Validation of `X` in training and prediction, and the cache of converted rows."""

from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import inf, nan
from unittest.mock import patch

from perceptron import Hyperplane, Perceptron, accuracy, mistakes
from perceptron._input import datasets
from tests._input.support import InputTestCase
from tests.support import (
    THREE_POINT_DATASET,
    TestCase,
    get_parameters,
    import_or_skip,
    train_model,
)

X, y = THREE_POINT_DATASET


class TestMatrixShape(InputTestCase):
    def test_single_row_is_accepted(self):
        model, _ = train_model([[2, 5]], [-1])
        self.assertEqual(get_parameters(model), ([-2, -5], -1))

    def test_empty_matrix_raises_value_error(self):
        self.assertTrainRaises(ValueError, "X is empty", "generator", X=[], y=[])
        self.assertTrainRaises(ValueError, "X is empty", X=[[]], y=[1])

    def test_flat_list_suggests_nested_list(self):
        self.assertTrainRaises(TypeError, "X[0] is 3", "[[3], [4]]", X=[3, 4, 1])

    def test_ragged_rows_raise_value_error(self):
        phrases = "X[1] is [4]", "1 value", "X[0] has 2"
        self.assertTrainRaises(ValueError, *phrases, X=[[3, 3], [4], [1, 1]])

    def test_transposed_matrix_suggests_transpose(self):
        phrases = "X has 2 rows", "y has 3 labels", "transpose"
        self.assertTrainRaises(ValueError, *phrases, X=list(zip(*X)))

    def test_wrong_feature_count_raises_value_error(self):
        self.assertTrainRaises(ValueError, "1 feature,", "2 weights", X=[[1], [2], [3]])
        self.assertTrainRaises(ValueError, "3 features,", "2 weights", X=[[1, 2, 3]], y=[1])

    def test_non_sequence_matrix_raises_type_error(self):
        for matrix, phrase in [
            (None, "X is None"),
            ("data.csv", "X is 'data.csv'"),
            ({(3, 3), (4, 3), (1, 1)}, "X is {"),
        ]:
            with self.subTest(X=matrix):
                self.assertTrainRaises(TypeError, phrase, X=matrix)

    def test_unordered_or_string_row_raises_type_error(self):
        for row in [{4, 3}, {"a": 4, "b": 3}, "43", b"43"]:
            with self.subTest(row=row):
                phrases = f"X[1] is {repr(row)[0]}", "list of numbers"
                self.assertTrainRaises(TypeError, *phrases, X=[[3, 3], row, [1, 1]])


class TestMatrixElements(InputTestCase):
    def test_non_finite_element_raises_value_error(self):
        for element in [nan, inf, -inf, Decimal("NaN"), Decimal("sNaN"), Decimal("inf")]:
            with self.subTest(element=element):
                phrases = f"X[1][0] is {element!r}", "finite"
                self.assertTrainRaises(
                    ValueError, *phrases, X=[[3, 3], [element, 3], [1, 1]]
                )

    def test_non_real_element_raises_type_error(self):
        for element in [None, 1j, [1]]:
            with self.subTest(element=element):
                phrases = f"X[2][1] is {element!r}", "real number"
                self.assertTrainRaises(
                    TypeError, *phrases, X=[[3, 3], [4, 3], [1, element]]
                )

    def test_strings_in_first_row_suggest_header(self):
        rows = [["a", "b"], [4, 3], [1, 1]]
        self.assertTrainRaises(TypeError, "X[0][0] is 'a'", "header", X=rows)

    def test_numeric_strings_suggest_float_conversion(self):
        rows = [["3", "3"], ["4", "3"], ["1", "1"]]
        self.assertTrainRaises(TypeError, "X[0][0] is '3'", "float()", X=rows)


class TestPredictionInput(TestCase):
    def test_predict_with_invalid_value_raises_value_error(self):
        for x, phrases in [
            ([1, 2, 3], ["x has 3 features", "2 weights"]),
            ([[1]], ["each row of X has 1 feature"]),
            ([1, nan], ["x[1] is nan"]),
            ([], ["X is empty"]),
        ]:
            with self.subTest(x=x):
                call = partial(Perceptron(2).predict, x)
                self.assertRaisesWithMessage(ValueError, call, *phrases)

    def test_predict_with_scalar_raises_type_error(self):
        call = partial(Perceptron(2).predict, 3)
        self.assertRaisesWithMessage(TypeError, call, "x is 3", "[3]")

    def test_predict_without_weights_raises_value_error(self):
        model = Perceptron()
        self.assertRaisesWithMessage(
            ValueError, lambda: model.predict([1]), "no weights yet", "n_features"
        )

    def test_activation_with_matrix_raises_type_error(self):
        call = partial(Perceptron(2).activation, X)
        self.assertRaisesWithMessage(TypeError, call, "one point")

    def test_accuracy_with_single_point_raises_type_error(self):
        call = partial(accuracy, Perceptron(1), [1], [1])
        self.assertRaisesWithMessage(TypeError, call, "X is one point")


class TestConversionCache(TestCase):
    def test_train_and_test_sets_are_each_converted_once(self):
        X_train = [[3.25, 3], [4, 3], [1, 1]]
        X_test = ((0.75, 1), (5, 5))
        spy = patch.object(datasets, "_convert_rows", wraps=datasets._convert_rows)
        with spy as convert_rows:
            for repetition in range(3):
                with self.subTest(repetition=repetition):
                    model, _ = train_model(X_train, y)
                    self.assertEqual(model.predict(X_train), y)
                    self.assertEqual(mistakes(model, X_train, y), [])
                    self.assertEqual(accuracy(model, X_test, [-1, 1]), 1)
        self.assertEqual(convert_rows.call_count, 2)

    def test_mutated_list_is_converted_again(self):
        rows = [[2]]
        for element in [2, 2, 2.0, Fraction(2), 3]:
            with self.subTest(element=element):
                rows[0][0] = element
                model, _ = train_model(rows, [1])
                self.assertEqualWithType(model.weights, [element])
                expected_label = 1 if element > 2 else -1
                self.assertEqual(Hyperplane([1], -2).predict(rows), [expected_label])

    def test_mutated_array_is_converted_again(self):
        rows = import_or_skip("numpy").array([[1.0], [3.0]])
        hyperplane = Hyperplane([1], -2)
        self.assertEqual(hyperplane.predict(rows), [-1, 1])
        rows[0, 0] = 2.5
        self.assertEqual(hyperplane.predict(rows), [1, 1])
