"""Float rounding error does not change the result of `separability`."""

import struct
from fractions import Fraction
from math import cos, e, exp, radians, sin
from random import Random
from statistics import fmean, pstdev

from examples import iris
from perceptron import Perceptron, mistakes, separability, signs
from tests.oracle import parse_fraction
from tests.support import (
    XOR_DATASET,
    TestCase,
    import_or_skip,
    make_integer_dataset,
    make_labels,
)

COLLINEAR_X = [[0, 1], [1, 2], [3, 4]]
ALTERNATING_LABELS = [1, -1, 1]


def map_columns(transform, X):
    columns = zip(*X)
    return list(zip(*map(transform, columns)))


def standardize_column(column):
    mean = fmean(column)
    deviation = pstdev(column)
    return [(element - mean) / deviation if deviation else 0 for element in column]


def scale_min_max(column):
    low = min(column)
    extent = max(column) - low or 1
    return [(element - low) / extent for element in column]


def round_to_float32(column):
    return [struct.unpack("f", struct.pack("f", element))[0] for element in column]


def make_offset_decimals(X, offset, ndigits):
    """Map each integer n of `X` to the short decimal `offset` + n / 10**`ndigits`."""
    return [[round(offset + n / 10**ndigits, ndigits) for n in x] for x in X]


def generate_collinear_datasets(count, rng):
    """Yield integer datasets in which the first row and the last two are collinear."""
    for _ in range(count):
        X, y = make_integer_dataset(rng, max_samples=3, max_features=2)
        X = [[*x, rng.randint(-9, 9)] for x in X]
        direction = [rng.randint(-3, 3) for _ in X[0]]
        X += [[xi + k * di for xi, di in zip(X[0], direction)] for k in (1, 3)]
        yield X, y + make_labels(rng, 2)


class TestRoundedCollinearPoints(TestCase):
    def verify_inseparable(self, X):
        """Check the result for an affine image `X` of COLLINEAR_X, and return it."""
        result = separability(X, ALTERNATING_LABELS)
        self.assertFalse(result)
        # Row 1 is 2/3 of row 0 plus 1/3 of row 2.
        for actual, expected in zip(result.mixture, [1 / 3, 1 / 2, 1 / 6], strict=True):
            self.assertAlmostEqual(actual, expected, places=4)
        return result

    def test_standardized_points_are_inseparable(self):
        self.verify_inseparable(map_columns(standardize_column, COLLINEAR_X))

    def test_decimals_rounded_to_float32_are_inseparable(self):
        X = make_offset_decimals(COLLINEAR_X, 0, 1)
        self.verify_inseparable(map_columns(round_to_float32, X))

    def test_full_precision_float_is_inseparable_within_tolerance(self):
        result = self.verify_inseparable([[0, 0], [e / 3, 1], [e, 3]])
        self.assertIn("within the tolerance", str(result))

    def test_points_standardized_far_from_origin_are_inseparable(self):
        for column in [
            [40.710, 40.711, 40.713],
            [1013.1, 1013.2, 1013.4],
            [50000.1, 50000.2, 50000.4],
        ]:
            with self.subTest(column=column):
                X = zip(column, [1, 2, 4])
                self.verify_inseparable(map_columns(standardize_column, X))

    def test_float32_is_detected_in_any_container(self):
        np = import_or_skip("numpy")
        pandas = import_or_skip("pandas")
        polars = import_or_skip("polars")
        pyarrow = import_or_skip("pyarrow")
        sparse = import_or_skip("scipy.sparse")
        X = np.array([[0, 0], [1, 1], [3, 3]], "float32") / np.float32([3, 7])
        containers = {
            "array": X,
            "pandas": pandas.DataFrame(X),
            "polars": polars.DataFrame(X),
            "pyarrow": pyarrow.table({"u": X[:, 0], "v": X[:, 1]}),
            "list of arrays": list(X),
            "list of lists": X.tolist(),
            "iterator of tuples": zip(*X.T),
            "iterator of iterators": map(iter, X),
            "sparse matrix": sparse.csr_matrix(X),
            "polars series of arrays": polars.Series(X),
            "polars series of lists": polars.Series(list(X)),
        }
        for name, container in containers.items():
            with self.subTest(container=name):
                result = self.verify_inseparable(container)
                self.assertIn("within the tolerance", str(result))

    def test_longdouble_is_inseparable_within_tolerance(self):
        np = import_or_skip("numpy")
        X = np.array([[0, 0], [1, 1], [3, 3]], "longdouble") / np.longdouble([e, 37])
        self.assertIn("within the tolerance", str(self.verify_inseparable(X)))

    def test_equal_differences_and_residues_are_inseparable(self):
        self.assertFalse(separability([[170.3 - 170.2], [170.2 - 170.1]], [1, -1]))
        self.assertFalse(separability([[0.0], [0.1 + 0.2 - 0.3], [0.1]], [1, -1, -1]))

    def test_sine_of_a_full_turn_does_not_separate(self):
        X = [[cos(radians(angle)), sin(radians(angle))] for angle in (0, 360, 180, 90)]
        self.assertFalse(separability(X[:3], [1, -1, 1]))
        self.assertFalse(separability(X, [1, -1, 1, 1]))

    def test_one_hot_xor_after_pca_is_inseparable(self):
        pca = import_or_skip("sklearn.decomposition").PCA()
        X, y = XOR_DATASET
        one_hot = [[1 - x1, x1, 1 - x2, x2] for x1, x2 in X]
        self.assertFalse(separability(pca.fit_transform(one_hot), y))

    def test_points_standardized_in_float32_are_inseparable(self):
        X = import_or_skip("numpy").array(COLLINEAR_X, "float32")
        self.verify_inseparable((X - X.mean(0)) / X.std(0))

    def test_separability_ignores_rounding_error(self):
        X = [[i * 0.1, i] for i in (1, 2, 3)]
        self.assertFalse(separability(X, ALTERNATING_LABELS))

    def test_large_points_among_small_points_are_inseparable(self):
        small_points = [[k / 3, k / 7 - 9] for k in range(5)]
        for divisor in [3, 7, 11, 13]:
            large_points = [[k * 1e13 / divisor, k * 1e13 / 17] for k in (1, 2, 4)]
            for labels in [[1, -1, 1], [-1, 1, -1]]:
                with self.subTest(divisor=divisor, labels=labels):
                    result = separability(large_points + small_points, labels + [-1] * 5)
                    self.assertFalse(result)


def scale_features(X, rng):
    divisors = [rng.choice([3, 255]) * 10 ** rng.uniform(-5, 5) for _ in X[0]]
    return [[element / divisor for element, divisor in zip(x, divisors)] for x in X]


def rotate_points(X, rng):
    angle = rng.uniform(0, 7)
    cosine = cos(angle)
    sine = sin(angle)
    return [
        [cosine * x1 - sine * x2, sine * x1 + cosine * x2, *rest] for x1, x2, *rest in X
    ]


def shift_features(X, rng):
    offset = rng.uniform(-1, 1) * 10 ** rng.randint(0, 8)
    return [[element + offset for element in x] for x in X]


def convert_to_decimals(X, rng):
    offset, ndigits = rng.choice([(0, 1), (37, 1), (40.71, 3), (1013, 1), (50000, 1)])
    return make_offset_decimals(X, offset, ndigits)


class TestTransformInvariance(TestCase):
    """An affine transform preserves the result, which test_separability.py verifies."""

    def assertResultUnchanged(self, transforms, use_bias=True, rtol=2e-5):
        """Apply each of `transforms`, a dict of functions of (X, rng), to each dataset."""
        rng = Random(16)
        outcomes = []
        for X, y in generate_collinear_datasets(150, rng):
            expected = separability(X, y, use_bias=use_bias).separable
            outcomes.append(expected)
            for name, transform in transforms.items():
                new_X = transform(X, rng)
                with self.subTest(transform=name, X=new_X, y=y, use_bias=use_bias):
                    result = separability(new_X, y, use_bias=use_bias)
                    self.assertEqual(result.separable, expected)
                    if not result.separable:
                        rows = [[*x, int(use_bias)] for x in new_X]
                        self.assertMixtureCancels(result.mixture, rows, y, rtol)
        self.assertGreater(outcomes.count(True), 25)
        self.assertGreater(outcomes.count(False), 25)

    def assertMixtureCancels(self, mixture, rows, y, rtol):
        """Assert that the convex combination of y·row is 0, within `rtol` per column."""
        self.assertEqual(sum(mixture), 1)
        for column in zip(*rows):
            elements = list(map(parse_fraction, column))
            residual = sum(
                coefficient * label * element
                for coefficient, label, element in zip(mixture, y, elements)
            )
            self.assertLessEqual(abs(residual), max(map(abs, elements)) * rtol)

    def test_scaling_and_rotation_preserve_result(self):
        transforms = {"scale": scale_features, "rotate": rotate_points}
        for use_bias in [True, False]:
            with self.subTest(use_bias=use_bias):
                self.assertResultUnchanged(transforms, use_bias)

    def test_shift_preserves_result(self):
        def shift_and_rotate(X, rng):
            return rotate_points(shift_features(X, rng), rng)

        self.assertResultUnchanged(
            {"shift": shift_features, "shift and rotate": shift_and_rotate}
        )

    def test_normalizing_short_decimals_preserves_result(self):
        def standardize_decimals(X, rng):
            return map_columns(standardize_column, convert_to_decimals(X, rng))

        def scale_decimals(X, rng):
            return map_columns(scale_min_max, convert_to_decimals(X, rng))

        self.assertResultUnchanged(
            {
                "decimals": convert_to_decimals,
                "standardize": standardize_decimals,
                "min-max": scale_decimals,
            }
        )

    def test_rounding_short_decimals_to_float32_preserves_result(self):
        def round_decimals(X, rng):
            decimals = make_offset_decimals(X, rng.choice([0, 37, 1013]), 1)
            return map_columns(round_to_float32, decimals)

        self.assertResultUnchanged({"round to float32": round_decimals}, rtol=2e-4)

    def test_float32_arithmetic_preserves_result(self):
        np = import_or_skip("numpy")
        scaler = import_or_skip("sklearn.preprocessing").StandardScaler()

        def standardize_decimals(X, offset):
            return scaler.fit_transform(np.float32(make_offset_decimals(X, offset, 1)))

        transforms = {
            "standardize near 5": lambda X, _: standardize_decimals(X, 5),
            "standardize near 200": lambda X, _: standardize_decimals(X, 200),
            "shift and scale down": lambda X, _: (np.float32(X) + 128) / 255,
            "scale up": lambda X, _: np.float32(X) * np.float32(1e10 / 3),
        }
        self.assertResultUnchanged(transforms, rtol=2e-4)

    def test_pca_of_dependent_features_preserves_result(self):
        np = import_or_skip("numpy")
        pca = import_or_skip("sklearn.decomposition").PCA()

        def apply_pca(X, dtype):
            return pca.fit_transform(np.array([[*x, sum(x)] for x in X], dtype))

        # A noise column has no scale of its own, so the mixture is not tested.
        for X, y in generate_collinear_datasets(100, Random(20)):
            for dtype in ["float64", "float32"]:
                with self.subTest(X=X, y=y, dtype=dtype):
                    actual = separability(apply_pca(X, dtype), y).separable
                    self.assertEqual(actual, separability(X, y).separable)

    def test_float16_arithmetic_preserves_result(self):
        np = import_or_skip("numpy")
        self.assertResultUnchanged({"scale": lambda X, _: np.float16(X) / 7}, rtol=2e-3)


class TestMarginAboveTolerance(TestCase):
    def assertSeparable(self, X, y, **options):
        result = separability(X, y, **options)
        self.assertTrue(result, X)
        self.assertEqual(mistakes(result.hyperplane, X, y), [])

    def test_separability_accepts_small_margins(self):
        for X, y, use_bias in [
            ([[0, 0], [1, 1.0000001], [2, 2]], [1, -1, 1], True),
            ([[0], [1 / 3], [1 / 3 + 1e-9], [1]], [-1, -1, 1, 1], True),
            ([[1e-9 / 3], [1]], [1, 1], False),
            ([[1e-200 / 3], [2e-200 / 3]], [-1, 1], True),
            ([[x, x * x] for x in (1013.25, 1013.26, 1013.27)], [1, -1, 1], True),
        ]:
            with self.subTest(X=X):
                self.assertSeparable(X, y, use_bias=use_bias)

    def test_close_values_are_separable(self):
        for low, high in [
            (10**20, 10**20 + 1),
            (1.7e15, 1.7e15 + 1),
            (1700000000.0, 1700000000.0001),
            (1000000.25, 1000000.5),
            (1, 1.0000000000001),
            (Fraction(1, 3), Fraction(1, 3) + Fraction(1, 10**30)),
            (1.7e9 + 1 / 3, 1.7e9 + 1 / 3 + 0.001),
            (1 / 3, 1 / 3 + 1e-13),
        ]:
            # The tolerance of a full-precision column does not apply to other columns.
            for other_features in [[], [2 / 3]]:
                X = [[low, *other_features], [high, *other_features]]
                with self.subTest(X=X):
                    self.assertSeparable(X, [-1, 1])

    def test_last_digit_of_short_decimal_is_significant(self):
        rng = Random(17)
        for integer_X, _ in generate_collinear_datasets(100, rng):
            collinear_rows = [integer_X[0], *integer_X[-2:]]
            X = make_offset_decimals(collinear_rows, rng.choice([0, 40, 50000]), 1)
            if X[0][1:] == X[1][1:]:
                continue  # the points would stay collinear after a change to x1
            X[1][0] = round(X[1][0] + 10 ** -rng.randint(2, 9), 9)
            with self.subTest(X=X):
                self.assertSeparable(X, ALTERNATING_LABELS)

    def test_large_feature_does_not_turn_an_ordinary_one_into_noise(self):
        y = [1, -1, 1, -1]
        timestamps = [1_700_000_000_000_000_000 + n for n in (2, 3, 4, 1)]
        self.assertSeparable(list(zip(timestamps, [e / 9, e / 4, e / 19, e / 3])), y)
        X = [[2.5e6, 0.2], [3e6, 0.8], [3.5e6, 0.1], [2e6, 0.9]]
        self.assertSeparable(import_or_skip("numpy").float32(X), y)

    def test_outlier_does_not_hide_margin(self):
        X = [[e], [e**2], [e**31]]
        y = [-1, 1, 1]
        self.assertTrue(Perceptron().train(X, y).converged)
        self.assertSeparable(X, y)

    def test_heavy_tailed_features_are_separable(self):
        rng = Random(18)
        for index in range(60):
            X = [[exp(rng.gauss(0, 9)), rng.paretovariate(0.2)] for _ in range(20)]
            feature = rng.randrange(2)
            threshold = rng.choice(X)[feature]
            y = [1 if x[feature] > threshold else -1 for x in X]
            with self.subTest(index=index):
                self.assertSeparable(X, y)

    def test_outlier_in_two_features_does_not_hide_margin(self):
        self.assertSeparable([[1e6 / 3, 1 / 3], [0, 0], [1, 0]], [-1, -1, 1])

    def test_heavy_tailed_and_categorical_features_are_separable(self):
        rng = Random(19)
        for category_count in [2, 3] * 40:
            X = [[round(exp(rng.gauss(5, 4))), i % category_count] for i in range(12)]
            y = [1 if x2 == 0 and x1 > 100 else -1 for x1, x2 in X]
            with self.subTest(X=X):
                self.assertSeparable(map_columns(standardize_column, X), y)

    def test_standardized_iris_keeps_its_results(self):
        X, species = iris.load()
        X = map_columns(standardize_column, X)
        self.assertSeparable(X, signs(species, "setosa"))
        self.assertFalse(separability(X, signs(species, "virginica")))

    def test_standardized_wine_and_breast_cancer_are_separable(self):
        datasets = import_or_skip("sklearn.datasets")
        for load_dataset, dtype in [
            (datasets.load_wine, "float64"),
            (datasets.load_wine, "float32"),
            (datasets.load_breast_cancer, "float32"),
        ]:
            with self.subTest(dataset=load_dataset.__name__, dtype=dtype):
                X, y = load_dataset(return_X_y=True)
                X = X.astype(dtype)
                self.assertSeparable((X - X.mean(0)) / X.std(0), signs(y, 1))
