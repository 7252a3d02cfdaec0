"""How floats are read as exact numbers, and training on them."""

from fractions import Fraction
from functools import partial
from random import Random

from perceptron import Hyperplane, Perceptron, mistakes
from perceptron.vector import to_fraction
from tests.oracle import compute_reference_steps, parse_fraction
from tests.support import (
    TestCase,
    get_parameters,
    import_or_skip,
    make_gaussian_dataset,
    make_integer_dataset,
    make_labels,
    train_model,
)


def generate_simple_number(rng):
    """Return a simple number as it is computed in floats, and as a Fraction."""
    k = rng.randint(-9, 9)
    denominator = rng.choice([3, 6, 7, 9, 12, 30, 150, 255])
    return rng.choice(
        [
            (k * 0.1, Fraction(k, 10)),
            (k / denominator, Fraction(k, denominator)),
            (1 - (denominator - k) / denominator, Fraction(k, denominator)),
            (round(1013.1 + k / 10, 1) - 1013.1, Fraction(k, 10)),
            (-1 + (k + 10) * (-0.9 + 1), Fraction(k, 10)),  # as np.arange(-1, 1, 0.1) does
            (0.1 + 0.2 - 0.3, Fraction(0)),
        ]
    )


class TestReadFloat(TestCase):
    def test_decimal_of_up_to_14_digits_is_read_as_printed(self):
        rng = Random(31)
        for _ in range(3000):
            max_significand = 10 ** rng.randint(0, 14) - 1
            text = f"{rng.randint(-max_significand, max_significand)}e{rng.randint(-30, 6)}"
            with self.subTest(text):
                self.assertEqual(to_fraction(float(text)), Fraction(text))

    def test_measured_value_of_any_magnitude_keeps_its_digits(self):
        rng = Random(32)
        measured = [rng.gauss(0, 1) * 10.0 ** rng.randint(-30, 30) for _ in range(5000)]
        extremes = [1.6e-19 / 3, 5e-324, 1.7976931348623157e308, 1700000000.123456]
        for number in [*measured, *extremes, 1 / 3 + 1e-13, 1000 + 1e-7 / 3]:
            with self.subTest(number=number):
                self.assertEqual(to_fraction(number), parse_fraction(number))

    def test_nine_digit_decimal_loses_a_relative_error_of_up_to_1e_13(self):
        for text in ["123456789e-30", "-1.23456789", "987654.321"]:
            with self.subTest(text):
                self.assertEqual(to_fraction(float(text) * (1 + 9e-14)), Fraction(text))
                self.assertNotEqual(to_fraction(float(text) * (1 + 2e-13)), Fraction(text))

    def test_simple_number_computed_in_floats_is_read_exactly(self):
        rng = Random(33)
        for _ in range(2000):
            number, expected = generate_simple_number(rng)
            with self.subTest(number=number):
                self.assertEqual(to_fraction(number), expected)

    def test_every_pixel_over_255_is_read_as_its_fraction(self):
        actual = [to_fraction(pixel / 255) for pixel in range(256)]
        self.assertEqual(actual, [Fraction(pixel, 255) for pixel in range(256)])

    def test_multiples_of_one_tenth_lose_rounding_error(self):
        for factor in range(999):
            with self.subTest(factor=factor):
                self.assertEqual(to_fraction(factor * 0.1), Fraction(factor, 10))

    def test_residue_is_omitted_from_an_equation(self):
        residue = 0.1 + 0.2 - 0.3
        self.assertEqual(str(Hyperplane([residue, 1], -residue)), "x2 = 0")

    def test_residue_as_a_rate_raises(self):
        call = partial(train_model, [[1]], [1], rate=0.1 + 0.2 - 0.3)
        self.assertRaisesWithMessage(ValueError, call, "rate is 5.5", "rounding error")

    def test_significant_last_digit_is_kept(self):
        for number in [1e15 + 1, 1.000000000001]:
            with self.subTest(number=number):
                self.assertEqual(to_fraction(number), parse_fraction(number))

    def test_equal_elements_of_different_types_are_read_separately(self):
        # Python compares each pair as equal, but the float is read as a short decimal.
        X = [
            [Fraction(0.1), 0.1],
            [0.1, Fraction(0.1)],
            [1e23, int(1e23)],
            [int(1e23), 1e23],
        ]
        self.assertEqual(Hyperplane([1, -1], 0).predict(X), [1, -1, 1, -1])


class TestShortDecimals(TestCase):
    def test_train_on_12_digit_decimals_is_exact_beyond_float_precision(self):
        rng = Random(3)
        for _ in range(100):
            numbers = [float(f"{rng.uniform(-9, 9):.11e}") for _ in range(9)]
            X = list(zip(numbers[:4], numbers[4:8]))
            y = make_labels(rng, 4)
            rate = abs(numbers[8])
            with self.subTest(X=X, y=y, rate=rate):
                model = Perceptron()
                for _ in range(3):
                    model.train(X, y, 2, rate=rate)
                expected_w = compute_reference_steps(X, y, 6, rate)[-1].w
                self.assertEqual(model.weights, list(map(float, expected_w)))
                # A zero row leaves w unchanged, and changes the result type to Fraction.
                model.train([[Fraction(0), 0]], [1], 1)
                self.assertEqualWithType(model.weights, expected_w)


class TestFullPrecisionFloats(TestCase):
    def test_train_matches_oracle(self):
        for seed in range(20):
            with self.subTest(seed=seed):
                X, y = make_gaussian_dataset(seed, 12, 3)
                X[0][0] = 2  # an int among the floats
                options = {"weights": [0.5, 0, -1], "bias": 0.25, "use_bias": seed % 2 == 0}
                model = Perceptron(**options)
                run = model.train(X, y, 5, rate=0.3)
                expected_steps = compute_reference_steps(X, y, 5, rate=0.3, **options)
                for actual, expected in zip(run.steps(), expected_steps, strict=True):
                    with self.subTest(pass_number=expected.pass_number, row=expected.row):
                        self.assertEqual(actual.mistake, expected.mistake)
                        self.assertEqual(actual.activation, float(expected.activation))
                last_step = expected_steps[-1]
                self.assertEqualWithType(model.weights, list(map(float, last_step.w)))
                self.assertEqualWithType(model.bias, float(last_step.b))

    def test_train_in_two_calls_equals_one_call(self):
        X, y = make_gaussian_dataset(1, 30, 4)
        actual, _ = train_model(X, y, 4)
        actual.train(X, y, 5)
        expected, _ = train_model(X, y, 9)
        self.assertEqual(get_parameters(actual), get_parameters(expected))

    def test_predict_detects_tie_among_full_precision_rows(self):
        # Float arithmetic gives a = 5.6e-17 at (1, 1).
        hyperplane = Hyperplane([0.1, 0.2], -0.3)
        X = [[1, 1], [1 / 3, 2 / 3], [4 / 3, 1]]
        self.assertEqual(hyperplane.predict(X), [-1, -1, 1])

    def test_mistakes_detects_tie_among_full_precision_rows(self):
        hyperplane = Hyperplane([0.1, 0.2, -0.3], 0)
        X = [[1e9, 1e9, 1e9], [1 / 3, 0, 0]]
        self.assertEqual(mistakes(hyperplane, X, [1, 1]), [0])

    def test_train_updates_on_tie_among_full_precision_rows(self):
        model = Perceptron(weights=[0.1, 0.2], bias=-0.3)
        run = model.train([[1, 1], [4 / 3, 1]], [1, 1])
        self.assertIs(run.converged, True)
        self.assertEqual(run.updates, 1)
        self.assertEqual(get_parameters(model), ([1.1, 1.2], 0.7))

    def test_train_beyond_float_range_matches_oracle(self):
        third = 1 / 3
        y = [1, -1]
        for element, rate, weights in [
            (third * 1e200, 1, None),
            (third * 1e-200, 1, None),
            (third * 1e40, 1e300, None),
            (third * 1e-40, 1e-300, None),
            (third * 1e40, 1, [-1e300]),
            (2**0.5, Fraction(1, 7), None),
        ]:
            with self.subTest(element=element, rate=rate, weights=weights):
                X = [[element], [-element]]
                run = Perceptron(weights=weights, use_bias=False).train(X, y, 3, rate=rate)
                expected_steps = compute_reference_steps(
                    X, y, 3, rate, weights, use_bias=False
                )
                actual = [step.activation for step in run.steps()]
                expected = [step.activation for step in expected_steps]
                self.assertEqual(actual, expected)


class TestRoundingError(TestCase):
    def assertTrainsLikeFractions(self, X, exact_X, y):
        _, run = train_model(X, y, 8)
        actual = [(step.mistake, to_fraction(step.activation)) for step in run.steps()]
        expected_steps = compute_reference_steps(exact_X, y, 8)
        self.assertEqual(
            actual, [(step.mistake, step.activation) for step in expected_steps]
        )

    def test_simple_numbers_computed_in_floats_train_like_their_fractions(self):
        rng = Random(34)
        for _ in range(200):
            pairs = [[generate_simple_number(rng) for _ in range(2)] for _ in range(4)]
            X, exact_X = zip(*(zip(*row) for row in pairs))
            y = make_labels(rng, 4)
            with self.subTest(X=X, y=y):
                self.assertTrainsLikeFractions(X, exact_X, y)

    def test_tenths_centered_from_near_1013_train_like_exact_tenths(self):
        rng = Random(35)
        for _ in range(300):
            integer_X, y = make_integer_dataset(rng, max_magnitude=9)
            X = [[round(1013.2 + n / 10, 1) - 1013.2 for n in x] for x in integer_X]
            exact_X = [[Fraction(n, 10) for n in x] for x in integer_X]
            with self.subTest(X=X, y=y):
                self.assertTrainsLikeFractions(X, exact_X, y)

    def test_arange_grid_that_crosses_zero_trains_like_exact_tenths(self):
        grid = import_or_skip("numpy").arange(-1, 1.1, 0.1)
        model, run = train_model([[grid[10]], [grid[20]]], [1, -1])
        self.assertEqual(get_parameters(model), ([-2], 1))
        self.assertEqual(run.updates, 5)

    def test_third_trains_like_its_fraction(self):
        model, run = train_model([[1 / 3], [1]], [1, -1])
        self.assertEqual(get_parameters(model), ([-5 / 3], 1))
        self.assertEqual(run.updates, 7)

    def test_train_ignores_rounding_error_in_features(self):
        for X, y, expected_parameters, expected_updates in [
            ([[0.4, 0.4], [0.4, 0.8], [0, 6 * 0.1]], [1, 1, -1], ([1.2, -0.2], 0), 6),
            (
                [[0.4, 0], [6 * 0.1, 0.4], [0.4, 0.8], [0.8, 0.8]],
                [1, 1, -1, 1],
                ([1.2, -0.8], 0),
                8,
            ),
        ]:
            with self.subTest(X=X):
                model, run = train_model(X, y)
                self.assertEqual(get_parameters(model), expected_parameters)
                self.assertEqual(run.updates, expected_updates)

    def test_step_mistake_agrees_with_mistakes_function(self):
        _, run = train_model([[1, 0.5], [0.9, 7 * 0.1], [1, 0]], [-1, 1, -1])
        self.assertGreater(run.passes, 2)
        for step in run.steps():
            with self.subTest(pass_number=step.pass_number, row=step.row):
                expected = bool(mistakes(step.before, [step.x], [step.y]))
                self.assertEqual(step.mistake, expected)

    def test_initial_weights_lose_rounding_error(self):
        model = Perceptron(weights=[0.1 + 0.2], bias=-0.3)
        self.assertEqual(str(model.hyperplane), "0.3*x1 - 0.3 = 0")
        self.assertEqual(model.activation([1]), 0)

    def test_rate_loses_rounding_error(self):
        model = Perceptron(weights=[0.1 + 0.2], bias=-0.3)
        model.train([[1]], [1], rate=7 * 0.1)
        self.assertEqual(get_parameters(model), ([1.0], 0.4))
