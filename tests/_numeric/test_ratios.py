"""Result types, and results beyond the precision or range of a float."""

import statistics
from decimal import Decimal
from fractions import Fraction
from random import Random

from perceptron import Hyperplane, averaged, perceptron_loss
from perceptron.vector import convert_scalar, to_fraction
from tests.oracle import compute_activation, compute_reference_steps, parse_fraction
from tests.support import AND_DATASET, TestCase, get_parameters, import_or_skip, train_model


class TestResultType(TestCase):
    def test_bool_features_give_ints(self):
        X, y = AND_DATASET
        model, _ = train_model([list(map(bool, x)) for x in X], y)
        self.assertEqualWithType(get_parameters(model), ([3, 2], -4))

    def test_decimal_rate_gives_fractions(self):
        model, _ = train_model(*AND_DATASET, rate=Decimal("0.1"))
        expected = [Fraction(3, 10), Fraction(1, 5)], Fraction(-2, 5)
        self.assertEqualWithType(get_parameters(model), expected)

    def test_mixed_number_types_give_fractions(self):
        X = [[3, 3.0], [Fraction(4), Decimal("3.00")], [True, 1]]
        model, _ = train_model(X, [1, 1, -1])
        expected = [Fraction(1), Fraction(1)], Fraction(-3)
        self.assertEqualWithType(get_parameters(model), expected)

    def test_sympy_rationals_give_fractions(self):
        half = import_or_skip("sympy").Rational(1, 2)
        model, _ = train_model([[half, 4 * half]], [2 * half], rate=half)
        expected = [Fraction(1, 4), Fraction(1)], Fraction(1, 2)
        self.assertEqualWithType(get_parameters(model), expected)


class TestFloatResult(TestCase):
    def test_convert_scalar_returns_nearest_float_and_keeps_exact_value(self):
        rng = Random(32)
        for _ in range(4000):
            numerator = rng.randint(-(10**17), 10**17) // 10 ** rng.randint(0, 4)
            # Its last digit is significant, but resembles rounding error.
            near_round_numerator = 6 * 10**15 + numerator % 9
            numerator = rng.choice([numerator, near_round_numerator])
            denominator = rng.choice([9, 10, 10, 11, 30]) ** rng.randint(0, 16)
            value = Fraction(numerator, denominator)
            with self.subTest(value=value):
                actual = convert_scalar(value, float)
                self.assertEqual(actual, float(value))
                self.assertEqual(to_fraction(actual), value)

    def test_rounded_result_as_rate_keeps_exact_value(self):
        rate = Hyperplane([1.0], 1e-20).activation([1])
        model, _ = train_model([[1, 0]], [1], rate=rate)
        self.assertEqualWithType(model.weights, [1.0, 0.0])
        self.assertEqual(model.activation([Fraction(0), 0]), 1 + Fraction(1, 10**20))

    def test_mean_of_rounded_results_is_read_as_builtin_float(self):
        _, run = train_model([[1], [-1]], [1, -1], 3)
        one_sixth = averaged(run).bias
        hyperplane = Hyperplane([1], statistics.mean([one_sixth, 0.5]))
        self.assertEqual(str(hyperplane), "x1 + 0.3333333333333333 = 0")
        one_tenth = statistics.mean([one_sixth, -1 / 6, 0.3])
        self.assertEqual(to_fraction(one_tenth), Fraction(1, 10))


class TestExtremeMagnitudes(TestCase):
    def test_train_on_extreme_magnitudes_matches_oracle(self):
        y = [1, -1, 1]
        for scale in [2**53 + 1, 10**400, 1e200, 1e-200, 1e15, 1e-23, Decimal("1e-400")]:
            with self.subTest(scale=scale):
                X = [[scale, 0], [-scale, scale], [0, -scale]]
                model, run = train_model(X, y, 5)
                expected_steps = compute_reference_steps(X, y, 5)
                actual_flags = [step.mistake for step in run.steps()]
                self.assertEqual(actual_flags, [step.mistake for step in expected_steps])
                actual_w = list(map(parse_fraction, model.weights))
                self.assertEqual(actual_w, expected_steps[-1].w)
                self.assertNotRegex(str(run.table()), "inf|nan")

    def test_activation_beyond_float_range_is_fraction(self):
        for weight, element, expected in [
            (1e200, 1e200, Fraction(10**400)),
            (1e-200, 1e-200, Fraction(1, 10**400)),
            (-1e300, 1e40 / 3, compute_activation([-1e300], 0, [1e40 / 3])),
            (1e-300, 1e-40 / 3, compute_activation([1e-300], 0, [1e-40 / 3])),
        ]:
            with self.subTest(weight=weight, element=element):
                actual = Hyperplane([weight], 0).activation([element])
                self.assertEqualWithType(actual, expected)

    def test_loss_below_float_range_is_fraction(self):
        w = [1e-300]
        x = [1e-40 / 3]
        actual = perceptron_loss(Hyperplane(w, 0), [x], [-1])
        self.assertEqualWithType(actual, compute_activation(w, 0, x))

    def test_ints_above_2_to_53_stay_distinct_among_floats(self):
        hyperplane = Hyperplane([1, 0], -(2**53))
        for element in [0.5, 1 / 3]:
            with self.subTest(element=element):
                X = [[2**53 + 1, element], [2**53, element]]
                self.assertEqual(hyperplane.predict(X), [1, -1])
