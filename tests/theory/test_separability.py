"""`separability`: each result's certificate is verified here, in Fractions."""

import pickle
from fractions import Fraction
from functools import partial
from itertools import combinations, product
from random import Random

from examples import iris
from perceptron import Hyperplane, Perceptron, mistakes, separability, signs
from tests.oracle import parse_fraction
from tests.support import (
    THREE_POINT_DATASET,
    XOR_DATASET,
    TestCase,
    generate_training_cases,
    import_or_skip,
    make_gaussian_dataset,
    make_integer_dataset,
)


def compute_dot_product(u, v):
    return sum(ui * vi for ui, vi in zip(u, v, strict=True))


def build_signed_rows(X, y, use_bias=True):
    """Return z = y·(x, 1) for each example, or y·(x, 0) if `use_bias` is false."""
    return [
        [label * parse_fraction(element) for element in [*x, int(use_bias)]]
        for x, label in zip(X, y)
    ]


def compute_mistake_bound(weights, signed_rows):
    """Return (R/γ)² for `weights`, or None if they do not separate the classes."""
    min_activation = min(compute_dot_product(weights, z) for z in signed_rows)
    if min_activation <= 0:
        return None
    squared_radius = max(compute_dot_product(z, z) for z in signed_rows)
    return squared_radius * compute_dot_product(weights, weights) / min_activation**2


def subtract_projection(v, direction):
    """Return the component of `v` that is orthogonal to `direction`."""
    scale = compute_dot_product(v, direction) / compute_dot_product(direction, direction)
    return [vi - scale * di for vi, di in zip(v, direction)]


def project_onto_affine_hull(vectors):
    """Project the origin onto the affine hull of `vectors`, by Gram-Schmidt."""
    first, *others = vectors
    projection = first
    basis = []
    for other in others:
        direction = [a - b for a, b in zip(other, first)]
        for basis_vector in basis:
            direction = subtract_projection(direction, basis_vector)
        if any(direction):
            basis.append(direction)
            projection = subtract_projection(projection, direction)
    return projection


class TestSeparability(TestCase):
    def verify_certificate(self, X, y, use_bias=True):
        """Call `separability`, verify its hyperplane or mixture, and return the result."""
        result = separability(X, y, use_bias=use_bias)
        signed_rows = build_signed_rows(X, y, use_bias)
        self.assertIs(bool(result), result.separable)
        if result.separable:
            hyperplane = result.hyperplane
            # A rounded hyperplane still separates, but its margin is below the maximum.
            bound = compute_mistake_bound(
                [*hyperplane.weights, hyperplane.bias], signed_rows
            )
            self.assertGreaterEqual(bound, result.mistake_bound)
            if not use_bias:
                self.assertEqual(hyperplane.bias, 0)
            self.assertEqual(mistakes(hyperplane, X, y), [])
            self.assertIsNone(result.mixture)
        else:
            self.assertEqual(set(map(type, result.mixture)), {Fraction})
            self.assertGreaterEqual(min(result.mixture), 0)
            self.assertEqual(sum(result.mixture), 1)
            columns = zip(*signed_rows)
            combination = [
                compute_dot_product(result.mixture, column) for column in columns
            ]
            self.assertEqual(set(combination), {0})
            self.assertIsNone(result.hyperplane)
            self.assertIsNone(result.mistake_bound)
        return result

    def test_mistake_bound_holds_for_training_cases(self):
        outcomes = []
        for index, case in enumerate(generate_training_cases(500, seed=8)):
            with self.subTest(index=index, case=case):
                result = self.verify_certificate(case.X, case.y, case.use_bias)
                outcomes.append(result.separable)
                if result.separable:
                    model = Perceptron(use_bias=case.use_bias)
                    run = model.train(
                        case.X, case.y, 300, rate=case.rate, shuffle=index % 2
                    )
                    self.assertLessEqual(run.updates, result.mistake_bound)
        self.assertGreater(outcomes.count(True), 50)
        self.assertGreater(outcomes.count(False), 50)

    def test_certificate_is_valid_for_degenerate_datasets(self):
        rng = Random(9)
        for index in range(150):
            X, y = make_integer_dataset(
                rng, max_samples=16, max_features=7, max_magnitude=1
            )
            use_bias = index % 3 > 0
            with self.subTest(X=X, y=y, use_bias=use_bias):
                self.verify_certificate(X, y, use_bias)

    def test_certificate_is_valid_for_gaussian_datasets(self):
        for seed in range(15):
            with self.subTest(seed=seed):
                self.verify_certificate(*make_gaussian_dataset(seed, 12, 5))

    def test_mistake_bound_is_minimal(self):
        rng = Random(10)
        for _ in range(120):
            X, y = make_integer_dataset(rng, max_samples=5)
            with self.subTest(X=X, y=y):
                signed_rows = build_signed_rows(X, y)
                bounds = [
                    compute_mistake_bound(project_onto_affine_hull(support), signed_rows)
                    for support_size in range(1, 5)
                    for support in combinations(signed_rows, support_size)
                ]
                expected = min(filter(None, bounds), default=None)
                self.assertEqual(separability(X, y).mistake_bound, expected)

    def test_separable_boolean_functions_have_known_count(self):
        for n_features, expected_count in [(2, 14), (3, 104)]:
            X = list(product([0, 1], repeat=n_features))
            outcomes = []
            for y in product([-1, 1], repeat=len(X)):
                with self.subTest(n_features=n_features, y=y):
                    outcomes.append(self.verify_certificate(X, y).separable)
            with self.subTest(n_features=n_features):
                self.assertEqual(outcomes.count(True), expected_count)

    def test_edge_cases_have_expected_result(self):
        for X, y, use_bias, is_separable in [
            ([[1, 2], [1, 2], [0, 0]], [1, 1, -1], True, True),
            ([[1, 2], [5, 5], [1, 2]], [1, 1, -1], True, False),
            ([[0, 0], [1, 1], [2, 2]], [1, -1, 1], True, False),
            ([[0, 0], [1, 1], [2, 2]], [1, 1, -1], True, True),
            ([[1], [-1]], [-1, -1], True, True),
            ([[1], [-1]], [-1, -1], False, False),
            ([[0]], [1], True, True),
            ([[0]], [1], False, False),
            ([[100], [101]], [-1, 1], True, True),
            ([[100], [101]], [-1, 1], False, False),
            ([[1e200, 1e-200], [1e200, 2e-200]], [-1, 1], True, True),
        ]:
            with self.subTest(X=X, y=y, use_bias=use_bias):
                result = self.verify_certificate(X, y, use_bias)
                self.assertEqual(result.separable, is_separable)
                self.assertStartsWith(str(result), "Sep" if is_separable else "Not")

    def test_three_point_dataset_has_mistake_bound_117(self):
        # R² = 26 at (4, 3, 1). (1, 1, -4) has y·a >= 2 and squared norm 18, so γ² = 4/18.
        result = separability(*THREE_POINT_DATASET)
        self.assertEqualWithType(result.mistake_bound, 117)
        self.assertEqual(result.hyperplane, Hyperplane([1, 1], -4))

    def test_hyperplane_over_input_digit_limit_pickles_and_predicts(self):
        n = 10**999  # each weight must be about n times the previous one
        X = [[0, 0, 0], [1, 0, 0], [n, 1, 0], [n - 1, 1, 0], [0, n, 1], [1, n, 1]]
        y = [-1, 1, 1, -1, -1, 1]
        result = self.verify_certificate(X, y)
        hyperplane = pickle.loads(pickle.dumps(result.hyperplane))
        self.assertGreater(abs(hyperplane.weights[2]), 10**1000)
        self.assertEqual(hyperplane.predict(X), y)

    def test_hyperplane_is_rounded_to_fewest_digits(self):
        # The maximum-margin hyperplane is 1234567*x1 + 7654321*x2 = 0.
        X = [[1234567, 7654321], [-1234567, -7654321]]
        result = self.verify_certificate(X, [1, -1])
        self.assertEqual(result.hyperplane, Hyperplane([1, 8], 0))

    def test_hyperplane_for_gaussian_dataset_has_short_weights(self):
        result = self.verify_certificate(*make_gaussian_dataset(0, 30, 25))
        self.assertLess(len(str(result.hyperplane)), 25 * 12)

    def test_iris_setosa_is_separable(self):
        X, species = iris.load()
        self.assertTrue(self.verify_certificate(X, signs(species, "setosa")))

    def test_iris_virginica_is_inseparable_from_versicolor(self):
        X, species = iris.load()
        self.assertFalse(self.verify_certificate(X[50:], signs(species[50:], "virginica")))

    def test_breast_cancer_is_separable_with_large_bound(self):
        X, y = import_or_skip("sklearn.datasets").load_breast_cancer(return_X_y=True)
        result = self.verify_certificate(X.tolist(), signs(y, 1))
        self.assertRegex(
            str(result), r"\.hyperplane classifies .*\n.* about 1\.4\de\+16 updates"
        )


class TestSeparabilityResult(TestCase):
    def test_result_is_immutable(self):
        result = separability(*THREE_POINT_DATASET)
        self.assertRaises(AttributeError, setattr, result, "separable", False)

    def test_result_is_single_operand_of_percent_format(self):
        for dataset in [THREE_POINT_DATASET, XOR_DATASET]:
            with self.subTest(dataset=dataset):
                result = separability(*dataset)
                self.assertEqual("%s" % result, str(result))  # noqa: UP031

    def test_result_round_trips_through_pickle(self):
        for dataset in [THREE_POINT_DATASET, XOR_DATASET]:
            with self.subTest(dataset=dataset):
                result = separability(*dataset)
                self.assertEqual(pickle.loads(pickle.dumps(result)), result)


class TestSeparabilityValidation(TestCase):
    def test_generator_that_reuses_one_list_is_read_as_train_reads_it(self):
        X, y = THREE_POINT_DATASET

        def generate_rows():
            row = []
            for x in X:
                row[:] = x
                yield row

        self.assertEqual(
            separability(generate_rows(), y).hyperplane, Hyperplane([1, 1], -4)
        )

    def test_element_count_is_checked_before_conversion(self):
        class ShapeOnlyMatrix:
            shape = 10_000, 200

        X = [["not a number"] * 200] * 10_000
        y = [1] * 10_000
        for container in [X, tuple(X), zip(*zip(*X)), map(iter, X), ShapeOnlyMatrix()]:
            with self.subTest(container_type=type(container).__name__):
                call = partial(separability, container, y)
                self.assertRaisesWithMessage(ValueError, call, "X has at least", "200,000")

    def test_element_count_at_limit_is_accepted(self):
        self.assertTrue(separability([[1] * 200_000], [1]))

    def test_element_count_over_limit_raises(self):
        call = partial(separability, [[1] * 200_001], [1])
        self.assertRaisesWithMessage(ValueError, call, "200,001", "200,000")

    def test_complexity_at_limit_is_accepted(self):
        self.assertTrue(separability([[-(10**10) + 1] * 49] * 60, [1] * 60))

    def test_complexity_over_limit_raises(self):
        for element in [-(10**10), 1e-10]:
            with self.subTest(element=element):
                X = [[element] + [0] * 48] * 60
                call = partial(separability, X, [1] * 60)
                self.assertRaisesWithMessage(ValueError, call, "50^2 * 11", "25,000")

    def test_use_bias_rejects_string(self):
        call = partial(separability, *XOR_DATASET, use_bias="no")
        self.assertRaisesWithMessage(TypeError, call, "use_bias")
