"""Validation of scalar, vector and option arguments."""

from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import inf, nan

from perceptron import Hyperplane, Perceptron, Run
from tests._input.support import InputTestCase
from tests.support import THREE_POINT_DATASET, train_model

X, y = THREE_POINT_DATASET


class TestTrainOptions(InputTestCase):
    def test_non_positive_maxiter_raises_value_error(self):
        for maxiter in [0, -1]:
            with self.subTest(maxiter=maxiter):
                self.assertTrainRaises(
                    ValueError, f"maxiter is {maxiter!r}", maxiter=maxiter
                )

    def test_non_integer_maxiter_raises_type_error(self):
        for maxiter in [2.5, 10.0, "5", None, True]:
            with self.subTest(maxiter=maxiter):
                self.assertTrainRaises(
                    TypeError, f"maxiter is {maxiter!r}", maxiter=maxiter
                )

    def test_rate_passed_as_maxiter_suggests_keyword(self):
        call = partial(train_model, X, y, 0.1)
        self.assertRaisesWithMessage(TypeError, call, "maxiter is 0.1", "rate=")

    def test_non_positive_or_non_finite_rate_raises_value_error(self):
        for rate in [0, -0.1, inf, nan]:
            with self.subTest(rate=rate):
                self.assertTrainRaises(ValueError, f"rate is {rate!r}", rate=rate)

    def test_non_numeric_rate_raises_type_error(self):
        for rate in ["1", None]:
            with self.subTest(rate=rate):
                self.assertTrainRaises(TypeError, f"rate is {rate!r}", rate=rate)

    def test_string_rate_suggests_removing_quotes(self):
        self.assertTrainRaises(
            TypeError, "rate is '0.1'", "it is text", "quotes", rate="0.1"
        )

    def test_non_bool_shuffle_raises_type_error(self):
        self.assertTrainRaises(TypeError, "shuffle is 'False'", shuffle="False")

    def test_non_bool_verbose_raises_type_error(self):
        self.assertTrainRaises(TypeError, "verbose is 'no'", verbose="no")

    def test_non_bool_restart_raises_type_error(self):
        for restart in ["yes", None, 2]:
            with self.subTest(restart=restart):
                phrases = f"restart is {restart!r}", "True or False"
                self.assertTrainRaises(TypeError, *phrases, restart=restart)

    def test_non_integer_seed_raises_type_error(self):
        self.assertTrainRaises(TypeError, "seed is 'a'", shuffle=True, seed="a")


class TestConstructorArguments(InputTestCase):
    def test_zero_n_features_raises_value_error(self):
        self.assertRaisesWithMessage(ValueError, lambda: Perceptron(0), "n_features is 0")

    def test_weights_passed_as_n_features_suggests_keyword(self):
        call = partial(Perceptron, [1, 2])
        self.assertRaisesWithMessage(TypeError, call, "n_features is [1, 2]", "weights=")

    def test_weights_of_wrong_length_raise_value_error(self):
        call = partial(Perceptron, 3, weights=[1])
        self.assertRaisesWithMessage(ValueError, call, "is 3", "has 1 number")

    def test_empty_weights_raise_value_error(self):
        call = partial(Hyperplane, [], 0)
        self.assertRaisesWithMessage(ValueError, call, "weights is empty")

    def test_nan_bias_raises_value_error(self):
        call = partial(Perceptron, bias=nan)
        self.assertRaisesWithMessage(ValueError, call, "bias is nan")

    def test_vector_as_bias_raises_type_error(self):
        call = partial(Hyperplane, [1], [1, 2])
        self.assertRaisesWithMessage(TypeError, call, "bias is (1, 2)")

    def test_non_bool_use_bias_raises_type_error(self):
        call = partial(Perceptron, use_bias=None)
        self.assertRaisesWithMessage(TypeError, call, "use_bias is None")

    def test_float_at_zero_is_converted_to_int(self):
        self.assertEqualWithType(Perceptron(at_zero=1.0).at_zero, 1)

    def test_invalid_at_zero_raises_value_error(self):
        model = Perceptron()
        for at_zero in [0, 2, True, False, "+1", [1]]:
            model.at_zero = at_zero
            phrases = f"at_zero is {at_zero!r}", "+1, -1 or None"
            for call in [
                partial(Perceptron, at_zero=at_zero),
                partial(Hyperplane, [1], 0, at_zero=at_zero),
                partial(model.train, X, y),
            ]:
                with self.subTest(call.func.__name__, at_zero=at_zero):
                    self.assertRaisesWithMessage(ValueError, call, *phrases)


class TestRunArguments(InputTestCase):
    def test_weights_passed_as_model_suggests_hyperplane(self):
        call = partial(Run, [0, 0], X, y)
        self.assertRaisesWithMessage(TypeError, call, "type list", "Hyperplane(w, b)")

    def test_sample_passed_as_row_index_suggests_enumerate(self):
        run = Run(Hyperplane([0, 0], 0), X, y)
        call = partial(run.record, X[0], [3, 3], 1)
        self.assertRaisesWithMessage(TypeError, call, "[3, 3]", "enumerate")


class TestDigitLimit(InputTestCase):
    # The keys name the subtests, because the repr of an int is limited to 4300 digits.
    OVERSIZED_NUMBERS = {
        "Decimal 1e999999999": Decimal("1e999999999"),
        "Decimal 1e-999999999": Decimal("1e-999999999"),
        "Decimal 1e1000": Decimal("1e1000"),
        "10**1000": 10**1000,
        "-10**5000": -(10**5000),
        "1 / 10**1000": Fraction(1, 10**1000),
    }

    def test_long_decimal_within_limit_keeps_last_digit(self):
        number = Decimal("1." + "0" * 900 + "1")
        self.assertEqual(Hyperplane([1], -1).predict([number]), 1)

    def test_magnitude_within_limit_is_accepted(self):
        for number in [10**1000 - 1, Fraction(1, 10**1000 - 1), Decimal("1e999"), 5e-324]:
            with self.subTest(type=type(number).__name__):
                self.assertEqual(Hyperplane([1], 0).predict([number]), 1)

    def test_oversized_element_raises_value_error(self):
        for name, number in self.OVERSIZED_NUMBERS.items():
            with self.subTest(name):
                self.assertTrainRaises(
                    ValueError, "X[0][1]", "1000 digits", X=[[1, number]], y=[1]
                )

    def test_oversized_rate_raises_value_error(self):
        for name, number in self.OVERSIZED_NUMBERS.items():
            with self.subTest(name):
                self.assertTrainRaises(ValueError, "rate", "1000 digits", rate=number)

    def test_oversized_weight_raises_value_error(self):
        for name, number in self.OVERSIZED_NUMBERS.items():
            with self.subTest(name):
                call = partial(Perceptron, weights=[number])
                self.assertRaisesWithMessage(ValueError, call, "weights[0]", "1000")

    def test_oversized_common_denominator_raises_value_error(self):
        rows = [[Fraction(1, 2**1000), Fraction(1, 5**1000)]]
        phrases = "common denominator", "in X", "1000 digits"
        self.assertTrainRaises(ValueError, *phrases, X=rows, y=[1])

    def test_update_beyond_limit_raises_value_error(self):
        arguments = {"X": [[10**600, 1]], "y": [-1], "rate": 10**600}
        self.assertTrainRaises(ValueError, "took the weights past", **arguments)

    def test_update_to_exactly_limit_raises_value_error(self):
        call = partial(train_model, [[10**500]], [1], rate=10**500)
        self.assertRaisesWithMessage(ValueError, call, "took the weights")

    def test_update_with_oversized_denominator_raises_value_error(self):
        epsilon = Fraction(1, 10**600)
        arguments = {"X": [[epsilon, 0]], "y": [-1], "maxiter": 1, "rate": epsilon}
        self.assertTrainRaises(ValueError, "weights[0]", "1000 digits", **arguments)
