"""`Hyperplane`, and the metrics: accuracy, mistakes, the losses and the margin."""

from fractions import Fraction
from functools import partial
from math import hypot, sqrt
from random import Random

from perceptron import (
    Hyperplane,
    Perceptron,
    accuracy,
    distance_loss,
    margin,
    mistakes,
    perceptron_loss,
)
from tests.support import (
    THREE_POINT_DATASET,
    TestCase,
    get_parameters,
    import_or_skip,
    make_gaussian_dataset,
    make_integer_dataset,
    train_model,
)


class TestHyperplane(TestCase):
    def test_str_formats_simplified_equation(self):
        for weights, bias, expected in [
            ([1, 1], -3, "x1 + x2 - 3"),
            ([-1, -1], 1, "-x1 - x2 + 1"),
            ([0, -2], 0, "-2*x2"),
            ([1.0, -0.0], -0.5, "x1 - 0.5"),
            ([10, 0, 11], -1, "10*x1 + 11*x3 - 1"),
            ([Fraction(-1, 2), 0.1], Fraction(2, 11), "-1/2*x1 + 0.1*x2 + 2/11"),
            ([1e200, -1e-200], 0, "1e+200*x1 - 1e-200*x2"),
            ([10**400, 10**21 + 1], 0, "1e+400*x1 + 1000000000000000000001*x2"),
        ]:
            with self.subTest(expected=expected):
                self.assertEqual(str(Hyperplane(weights, bias)), f"{expected} = 0")

    def test_attributes_are_immutable(self):
        hyperplane = Hyperplane([1, 2], 3)
        for name in ["weights", "bias", "other"]:
            with self.subTest(name=name):
                self.assertRaises(AttributeError, setattr, hyperplane, name, 1)
                self.assertRaises(AttributeError, delattr, hyperplane, name)

    def test_equal_parameters_give_equal_hashable_values(self):
        hyperplane = Hyperplane([1, 2], 3)
        unique_values = {hyperplane, Hyperplane((1.0, 2), 3), eval(repr(hyperplane))}
        self.assertEqual(len(unique_values), 1)
        self.assertEqual({Hyperplane([0.1], 0)}, {Hyperplane([Fraction(1, 10)], 0)})

    def test_different_parameters_or_type_compare_unequal(self):
        for other in [Hyperplane([1, 2], 4), Hyperplane([2, 1], 3), "x1 + 2*x2 + 3 = 0"]:
            with self.subTest(other=other):
                self.assertNotEqual(Hyperplane([1, 2], 3), other)

    def test_dir_lists_only_public_api(self):
        _, run = train_model(*THREE_POINT_DATASET)
        actual = [name for name in dir(run.hyperplane) if not name.startswith("_")]
        expected = [
            "activation",
            "at_zero",
            "b",
            "bias",
            "columns",
            "distance",
            "predict",
            "w",
            "weights",
        ]
        self.assertEqual(actual, expected)

    def test_class_has_no_base_class(self):
        self.assertEqual(Hyperplane.__bases__, (object,))

    def test_constructor_rejects_result_type_keyword(self):
        for keyword in ["kind", "result_type"]:
            with self.subTest(keyword=keyword), self.assertRaises(TypeError):
                Hyperplane([1], 0, **{keyword: float})

    def test_constructor_accepts_exact_w_and_b(self):
        _, run = train_model(*THREE_POINT_DATASET)
        hyperplane = Hyperplane(run.hyperplane.w / 2, run.hyperplane.b)
        self.assertEqualWithType(get_parameters(hyperplane), ([0.5, 0.5], -3))

    def test_columns_accepts_iterator(self):
        self.assertEqual(Hyperplane([1, 2], 3, columns=iter("ab")).columns, ("a", "b"))

    def test_columns_of_wrong_length_raises_value_error(self):
        call = partial(Hyperplane, [1, 2], 3, columns=["a"])
        self.assertRaisesWithMessage(
            ValueError, call, "columns has 1 name", "number of features is 2"
        )

    def test_columns_as_string_raises_type_error(self):
        call = partial(Hyperplane, [1, 2], 3, columns="ab")
        self.assertRaisesWithMessage(TypeError, call, "columns is 'ab'", "list of names")

    def test_predict_with_zero_weights_uses_bias(self):
        self.assertEqual(Hyperplane([0, 0], 2).predict([5, 5]), 1)


class TestDistance(TestCase):
    def test_distance_is_signed(self):
        self.assertEqualWithType(Hyperplane([2, 0], -4).distance([-1, 7]), -3.0)
        self.assertEqualWithType(Hyperplane([0.3, 0.4], 0).distance([0.3, 0.4]), 0.5)
        self.assertEqualWithType(Hyperplane([1, -1], 0).distance([5, 5]), 0.0)

    def test_distance_is_activation_divided_by_norm(self):
        hyperplane = Hyperplane([2, 2], 0)
        self.assertEqual(hyperplane.activation([1, 1]), 4)
        self.assertEqual(hyperplane.distance([1, 1]), sqrt(2))

    def test_distance_does_not_overflow_or_underflow(self):
        for scale in [1e200, 1e-200]:
            with self.subTest(scale=scale):
                self.assertEqual(Hyperplane([0, scale], 0).distance([1, scale]), scale)
        self.assertEqual(Hyperplane([3], 0).distance([10**400]), 10**400)

    def test_distance_with_zero_weights_raises_value_error(self):
        call = partial(Hyperplane([0, 0], 2).distance, [1, 1])
        self.assertRaisesWithMessage(ValueError, call, "no hyperplane")


class TestMetrics(TestCase):
    def assertMetricsMatchDefinitions(self, w, b, X, y):
        hyperplane = Hyperplane(w, b)
        activations = [sum(wi * xi for wi, xi in zip(w, x)) + b for x in X]
        scores = [label * a for label, a in zip(y, activations)]

        expected_mistakes = [row for row, score in enumerate(scores) if score <= 0]
        self.assertEqual(mistakes(hyperplane, X, y), expected_mistakes)

        predictions = [1 if a > 0 else -1 for a in activations]
        correct_count = sum(predicted == label for predicted, label in zip(predictions, y))
        self.assertEqual(accuracy(hyperplane, X, y), correct_count / len(y))

        loss = sum(max(0, -score) for score in scores)
        norm = hypot(*w)
        self.assertAlmostEqual(perceptron_loss(hyperplane, X, y), loss, places=12)
        self.assertAlmostEqual(distance_loss(hyperplane, X, y), loss / norm, places=12)
        self.assertAlmostEqual(margin(hyperplane, X, y), min(scores) / norm, places=12)

    def test_metrics_match_definitions(self):
        rng = Random(5)
        for seed in range(300):
            if seed % 2:
                X, y = make_integer_dataset(rng)
            else:
                X, y = make_gaussian_dataset(seed, 6, 3)
            w = [rng.choice([-2, -1, 0.5, 3]) for _ in X[0]]
            b = rng.randint(-2, 2)
            with self.subTest(w=w, b=b, X=X, y=y):
                self.assertMetricsMatchDefinitions(w, b, X, y)

    def test_negative_sample_on_boundary_is_correct_and_mistake(self):
        hyperplane = Hyperplane([1], 0)
        self.assertEqual(accuracy(hyperplane, [[0]], [-1]), 1)
        self.assertEqual(mistakes(hyperplane, [[0]], [-1]), [0])
        self.assertEqual(margin(hyperplane, [[0]], [-1]), 0)

    def test_zero_parameters_have_zero_loss_and_all_mistakes(self):
        self.assertEqual(perceptron_loss(Perceptron(2), *THREE_POINT_DATASET), 0)
        self.assertEqual(mistakes(Perceptron(2), *THREE_POINT_DATASET), [0, 1, 2])

    def test_perceptron_loss_with_zero_weights_uses_bias(self):
        self.assertEqual(perceptron_loss(Hyperplane([0, 0], 2), *THREE_POINT_DATASET), 2)

    def test_distance_metrics_with_zero_weights_raise_value_error(self):
        for metric in [distance_loss, margin]:
            with self.subTest(metric=metric.__name__):
                call = partial(metric, Hyperplane([0, 0], 2), *THREE_POINT_DATASET)
                self.assertRaisesWithMessage(ValueError, call, "no hyperplane")


class TestModelArgument(TestCase):
    def test_margin_accepts_perceptron(self):
        model, _ = train_model(*THREE_POINT_DATASET)
        self.assertEqual(margin(model, *THREE_POINT_DATASET), sqrt(0.5))

    def test_accuracy_calls_overridden_predict(self):
        class NegatedPerceptron(Perceptron):
            def predict(self, x):
                return [-label for label in super().predict(x)]

        model = NegatedPerceptron(weights=[1, 1], bias=-3)
        self.assertEqual(accuracy(model, *THREE_POINT_DATASET), 0)

    def test_mistakes_with_list_as_model_raises_type_error(self):
        call = partial(mistakes, [1, 1], *THREE_POINT_DATASET)
        self.assertRaisesWithMessage(TypeError, call, "model is of type list")

    def test_margin_with_none_as_model_raises_type_error(self):
        call = partial(margin, None, *THREE_POINT_DATASET)
        self.assertRaisesWithMessage(TypeError, call, "type NoneType", "Perceptron")

    def test_accuracy_with_zero_one_predictions_raises_value_error(self):
        X, y = THREE_POINT_DATASET
        estimator = import_or_skip("sklearn.linear_model").Perceptron().fit(X, [0, 0, 1])
        call = partial(accuracy, estimator, X, y)
        self.assertRaisesWithMessage(ValueError, call, "must predict -1 or +1")

    def test_mistakes_with_scikit_learn_estimator_raises_type_error(self):
        X, y = THREE_POINT_DATASET
        estimator = import_or_skip("sklearn.linear_model").Perceptron().fit(X, [0, 0, 1])
        call = partial(mistakes, estimator, X, y)
        self.assertRaisesWithMessage(TypeError, call, "this library's Perceptron")
