"""Copies and pickles, including pickles written by releases 1.0 and 2.0."""

import copy
import pickle
from base64 import b64decode
from fractions import Fraction

from perceptron import Hyperplane, Perceptron
from perceptron.vector import to_fraction
from tests.support import (
    THREE_POINT_DATASET,
    XOR_DATASET,
    TestCase,
    generate_training_cases,
    get_parameters,
    make_gaussian_dataset,
    train_model,
)

# The activation at x = 1 after one update on 0.123456789012 with rate 0.987654321098.
# It has more digits than a float holds.
HIGH_PRECISION_ACTIVATION = Fraction("0.987654321098") * Fraction("1.123456789012")
# Shuffled passes 4 and 5 of seed 7, as release 1.0 ordered them.
RESUMED_ROW_ORDER = [2, 0, 1, 3, 3, 1, 0, 2]


class NamedPerceptron(Perceptron):
    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.name = "a"


def copy_with_pickle(value):
    return pickle.loads(pickle.dumps(value))


def copy_with_repr(value):
    return eval(repr(value))


class TestRoundTrip(TestCase):
    def test_hyperplane_round_trips_through_pickle_and_repr(self):
        for case in generate_training_cases(100, seed=4):
            with self.subTest(case=case):
                model = case.create_model()
                case.train_model(model)
                hyperplane = model.hyperplane
                unpickled = copy_with_pickle(hyperplane)
                self.assertEqualWithType(
                    get_parameters(unpickled), get_parameters(hyperplane)
                )
                self.assertEqual(unpickled, hyperplane)
                self.assertEqual(copy_with_repr(hyperplane), hyperplane)

    def test_model_copy_trains_like_original(self):
        for case in generate_training_cases(100, seed=4):
            for copy_model in [copy_with_repr, copy.copy, copy_with_pickle]:
                with self.subTest(case=case, method=copy_model.__name__):
                    model = case.create_model()
                    case.train_model(model)
                    clone = copy_model(model)
                    case.train_model(model)
                    case.train_model(clone)
                    self.assertEqualWithType(get_parameters(clone), get_parameters(model))
                    self.assertEqual(clone.hyperplane, model.hyperplane)

    def test_repr_without_weights_shows_only_bias(self):
        self.assertEqual(repr(Perceptron()), "Perceptron(bias=0)")

    def test_copy_is_independent_and_resumes_shuffle_sequence(self):
        X, y = make_gaussian_dataset(0, 20, 2)
        model, _ = train_model(X, y, 2, shuffle=True)
        clone = copy.copy(model)
        self.assertIsNot(clone.weights, model.weights)
        clone.train(X, y, 2, shuffle=True)
        expected, _ = train_model(X, y, 4, shuffle=True)
        self.assertEqual(get_parameters(clone), get_parameters(expected))

    def test_copy_keeps_subclass_and_custom_attributes(self):
        model = NamedPerceptron(2, at_zero=-1)
        model.note = [1]
        for copy_model in [copy.copy, copy.deepcopy, copy_with_pickle]:
            with self.subTest(method=copy_model.__name__):
                clone = copy_model(model)
                self.assertIs(type(clone), NamedPerceptron)
                self.assertEqual(clone.name, "a")
                self.assertEqual(clone.note, [1])
                self.assertEqual(
                    repr(clone), "Perceptron(weights=[0, 0], bias=0, at_zero=-1)"
                )

    def test_pickle_keeps_digits_beyond_float_precision(self):
        model, _ = train_model([[0.123456789012]], [1], rate=0.987654321098)
        clone = copy_with_pickle(model)
        self.assertEqual(clone.activation([Fraction(1)]), HIGH_PRECISION_ACTIVATION)


class TestVersion1BinaryPickle(TestCase):
    def setUp(self):
        objects = pickle.loads(b64decode(RELEASE_1_0_BINARY))
        self.model, self.hyperplane, self.float_model, self.untrained_model = objects

    def test_load_restores_fractions_and_defaults_at_zero(self):
        expected = [Fraction(1, 3), Fraction(0)], Fraction(0)
        for name, loaded in [
            ("model", self.model),
            ("hyperplane", self.hyperplane),
            ("model pickled again", copy_with_pickle(self.model)),
        ]:
            with self.subTest(name):
                self.assertEqualWithType(get_parameters(loaded), expected)
                self.assertIsNone(loaded.at_zero)

    def test_load_restores_feature_names(self):
        self.assertEqual(self.model.hyperplane.columns, ("u", "v"))
        self.assertEqual(self.hyperplane.columns, ("u", "v"))

    def test_load_restores_untrained_model(self):
        self.assertEqual(repr(self.untrained_model), "Perceptron(bias=2)")

    def test_loaded_model_resumes_shuffle_sequence(self):
        run = self.model.train(*XOR_DATASET, 2, shuffle=True, seed=7)
        self.assertEqual([step.row for step in run.steps()], RESUMED_ROW_ORDER)

    def test_weight_with_rounding_error_keeps_version_1_prediction(self):
        self.assertEqual(self.float_model.weights, [0.1 + 0.2, -0.3])
        self.assertEqual(self.float_model.predict([1, 1]), 1)


class TestVersion1TextPickle(TestCase):
    def setUp(self):
        self.model, self.hyperplane = pickle.loads(RELEASE_1_0)

    def test_load_keeps_digits_beyond_float_precision(self):
        activation = self.model.activation([Fraction(1), 0])
        self.assertEqual(activation, Fraction(10**20 + 1, 10**20))

    def test_load_restores_parameters_and_use_bias(self):
        self.assertEqual(self.model.weights[1], 0.5)
        self.assertEqual(self.model.bias, 0)
        self.assertIs(self.model.use_bias, False)

    def test_load_restores_hyperplane(self):
        model, _ = train_model(*THREE_POINT_DATASET)
        self.assertEqual(self.hyperplane, model.hyperplane)
        self.assertIsInstance(self.hyperplane, Hyperplane)


class TestVersion2Pickle(TestCase):
    def setUp(self):
        objects = pickle.loads(b64decode(RELEASE_2_0))
        self.model, self.hyperplane, *self.high_precision_objects, self.untrained_model = (
            objects
        )

    def test_load_restores_fractions_and_at_zero(self):
        expected = [Fraction(0), Fraction(-1)], Fraction(1, 3)
        for loaded in [self.model, self.hyperplane]:
            with self.subTest(type=type(loaded).__name__):
                self.assertEqualWithType(get_parameters(loaded), expected)
                self.assertEqual(loaded.at_zero, -1)

    def test_load_restores_feature_names(self):
        self.assertEqual(self.model.hyperplane.columns, ("u", "v"))
        self.assertEqual(self.hyperplane.columns, ("u", "v"))

    def test_load_restores_use_bias_and_custom_attribute(self):
        self.assertIs(self.model.use_bias, False)
        self.assertEqual(self.model.note, "mine")

    def test_load_restores_untrained_model(self):
        self.assertEqual(self.untrained_model.weights, [])

    def test_loaded_model_resumes_shuffle_sequence(self):
        run = self.model.train(*XOR_DATASET, 2, shuffle=True, seed=7)
        self.assertEqual([step.row for step in run.steps()], RESUMED_ROW_ORDER)

    def test_load_keeps_digits_beyond_float_precision(self):
        for loaded in self.high_precision_objects:
            with self.subTest(type=type(loaded).__name__):
                self.assertEqual(
                    loaded.activation([Fraction(1)]), HIGH_PRECISION_ACTIVATION
                )

    def test_floats_keep_their_version_2_values(self):
        # The weights were 1 / 3, 0.1 + 0.2 - 0.3, 1013.3 - 1013.1 and 6 * 0.1.
        texts = "0.3333333333333333", "5.551115123125783e-17", "0.1999999999999318", "0.6"
        for loaded in pickle.loads(b64decode(VERSION_2_FLOATS)):
            for model in [loaded, copy_with_pickle(loaded), copy.copy(loaded)]:
                with self.subTest(type=type(model).__name__):
                    actual = list(map(to_fraction, model.weights))
                    self.assertEqual(actual, list(map(Fraction, texts)))
                    bias = to_fraction(model.bias)
                    self.assertEqual(bias, Fraction("-0.6666666666666666"))

    def test_version_1_float_keeps_every_digit_of_a_third(self):
        hyperplane = Hyperplane.__new__(Hyperplane)
        hyperplane.__setstate__(((1 / 3,), -1, None))
        self.assertEqual(hyperplane.activation([Fraction(3)]), Fraction(-1, 10**16))


class TestVersion3Pickle(TestCase):
    def test_floats_keep_their_current_values(self):
        model = Perceptron(weights=[1 / 3, 0.1 + 0.2 - 0.3], bias=-1)
        for original in [model, model.hyperplane]:
            with self.subTest(type=type(original).__name__):
                self.assertEqual(copy_with_pickle(original).activation([3, 1]), 0)

    def test_state_has_the_version_and_loaded_object_does_not(self):
        model = Perceptron(1)
        common_state = {"_pickle_version": 3, "bias": 0, "at_zero": None}
        self.assertEqual(
            model.__getstate__(), common_state | {"weights": [0], "use_bias": True}
        )
        self.assertEqual(
            model.hyperplane.__getstate__(),
            common_state | {"weights": (0,), "columns": None},
        )
        self.assertEqual(vars(copy_with_pickle(model)), vars(model))


# Never regenerate these: they represent files that users have stored.
RELEASE_1_0 = (
    b"(ccopy_reg\n_reconstructor\np0\n(cperceptron.model\nPerceptron\np1\nc__b"
    b"uiltin__\nobject\np2\nNtp3\nRp4\n((lp5\ng0\n(cperceptron._exact\nRounded\np"
    b"6\nc__builtin__\nfloat\np7\nF1.0\ntp8\nRp9\n(dp10\nVexact\np11\ncfractions\nF"
    b"raction\np12\n(L100000000000000000001L\nL100000000000000000000L\ntp13\n"
    b"Rp14\nsbaF0.5\naF0.0\nI00\nNI0\ntp15\nbg0\n(cperceptron.geometry\nHyperpla"
    b"ne\np16\ng2\nNtp17\nRp18\n((I1\nI1\ntp19\nI-3\nNtp20\nbtp21\n."
)
RELEASE_1_0_BINARY = """
gASV3gAAAAAAAAAojBBwZXJjZXB0cm9uLm1vZGVslIwKUGVyY2VwdHJvbpSTlCmBlChdlCiMCWZyYWN0aW9u
c5SMCEZyYWN0aW9ulJOUSwFLA4aUUpRoB0sASwGGlFKUZWgHSwBLAYaUUpSIjAF1lIwBdpSGlEsDdJRijBNw
ZXJjZXB0cm9uLmdlb21ldHJ5lIwKSHlwZXJwbGFuZZSTlCmBlGgJaAuGlGgNaBCHlGJoAimBlChdlChHP9Mz
MzMzMzRHv9MzMzMzMzNlSwCITksAdJRiaAIpgZQoXZRLAohOSwB0lGJ0lC4=
"""
RELEASE_2_0 = """
gASV7AEAAAAAAAAojBBwZXJjZXB0cm9uLm1vZGVslIwKUGVyY2VwdHJvbpSTlCmBlH2UKIwHd2VpZ2h0c5RdlCiM
CWZyYWN0aW9uc5SMCEZyYWN0aW9ulJOUSwBLAYaUUpRoCUr/////SwGGlFKUZYwEYmlhc5RoCUsBSwOGlFKUjAh1
c2VfYmlhc5SJjAdhdF96ZXJvlEr/////jAhfY29sdW1uc5SMAXWUjAF2lIaUjBBfc2h1ZmZsZWRfcGFzc2VzlEsD
jARub3RllIwEbWluZZR1YowTcGVyY2VwdHJvbi5nZW9tZXRyeZSMCkh5cGVycGxhbmWUk5QpgZR9lChoBWgJSwBL
AYaUUpRoCUr/////SwGGlFKUhpRoDmgJSwFLA4aUUpRoEkr/////jAdjb2x1bW5zlGgWdWJoAimBlH2UKGgFXZSM
EXBlcmNlcHRyb24uX2V4YWN0lIwHUm91bmRlZJSTlEc/vzb6Fwv/hYWUgZR9lIwFZXhhY3SUaAmKCvnxBaX+0GU/
OgOKCgAAILSd2XlDeBqGlFKUc2JhaA5HP++a3TwbzspoEYhoEk5oE05oF0sAdWJoHCmBlH2UKGgFaC6FlGgORz/v
mt08G87KaBJOaCZOdWJoAimBlH2UKGgFXZRoDksAaBGIaBJOdWJ0lC4=
"""
VERSION_2_FLOATS = """
gAWV9QAAAAAAAACMEHBlcmNlcHRyb24ubW9kZWyUjApQZXJjZXB0cm9ulJOUKYGUfZQojARiaWFzlEe/5VVVVVVV
VYwIdXNlX2JpYXOUiIwHYXRfemVyb5ROjAd3ZWlnaHRzlF2UKEc/1VVVVVVVVUc8kAAAAAAAAEc/yZmZmZmQAEc/
4zMzMzMzNGV1YowTcGVyY2VwdHJvbi5nZW9tZXRyeZSMCkh5cGVycGxhbmWUk5QpgZR9lChoCChHP9VVVVVVVVVH
PJAAAAAAAABHP8mZmZmZkABHP+MzMzMzMzR0lGgFR7/lVVVVVVVVjAdjb2x1bW5zlE5oB051YoaULg==
"""
