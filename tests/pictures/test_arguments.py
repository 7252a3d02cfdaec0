"""Validation of the arguments of the four draw functions."""

from functools import partial
from math import inf, nan

from perceptron import Perceptron, draw, draw_curve, draw_run, draw_update, separability
from tests.pictures.support import draw_all_pictures
from tests.pictures.svg_parser import get_texts, parse_svg
from tests.support import (
    THREE_POINT_DATASET,
    XOR_DATASET,
    TestCase,
    import_or_skip,
    train_model,
)

THREE_FEATURE_DATASET = [[1, 2, 3]], [1]


class TestFeatureCount(TestCase):
    def test_draw_rejects_three_features(self):
        model, _ = train_model(*THREE_FEATURE_DATASET)
        call = partial(draw, model, *THREE_FEATURE_DATASET)
        self.assertRaisesWithMessage(ValueError, call, "3 features", "draw_curve")

    def test_draw_run_rejects_three_features(self):
        _, run = train_model(*THREE_FEATURE_DATASET)
        self.assertRaisesWithMessage(ValueError, partial(draw_run, run), "3 features")

    def test_draw_update_rejects_three_features(self):
        _, run = train_model(*THREE_FEATURE_DATASET)
        call = partial(draw_update, next(run.steps()))
        self.assertRaisesWithMessage(ValueError, call, "3 features")

    def test_error_mentions_constant_column(self):
        xor_X, y = XOR_DATASET
        X = [[1, *x] for x in xor_X]
        model, run = train_model(X, y, 1)
        phrases = ["column is always 1", "the bias replaces it"]
        for call in [partial(draw, model, X, y), partial(draw_run, run)]:
            with self.subTest(function=call.func.__name__):
                self.assertRaisesWithMessage(ValueError, call, *phrases)


class TestFirstArgument(TestCase):
    def test_draw_of_an_inseparable_result_says_that_it_has_no_hyperplane(self):
        call = partial(draw, separability(*XOR_DATASET), *XOR_DATASET)
        self.assertRaisesWithMessage(
            TypeError, call, "no hyperplane", "not linearly separable"
        )

    def test_draw_rejects_list_as_named_model(self):
        call = partial(draw, {"f": [1, 1]}, *THREE_POINT_DATASET)
        self.assertRaisesWithMessage(TypeError, call, "model is of type list")

    def test_draw_rejects_named_model_with_wrong_weight_count(self):
        call = partial(draw, {"f": Perceptron(3)}, *THREE_POINT_DATASET)
        self.assertRaisesWithMessage(ValueError, call, "3 weights")

    def test_draw_update_rejects_step_without_update(self):
        _, run = train_model(*THREE_FEATURE_DATASET)
        call = partial(draw_update, list(run.steps())[1])
        self.assertRaisesWithMessage(ValueError, call, "made no update")

    def test_draw_update_rejects_run(self):
        _, run = train_model(*THREE_FEATURE_DATASET)
        call = partial(draw_update, run)
        self.assertRaisesWithMessage(TypeError, call, "step is", "run.steps()")

    def test_draw_curve_rejects_model(self):
        model, _ = train_model(*THREE_FEATURE_DATASET)
        self.assertRaisesWithMessage(TypeError, partial(draw_curve, model), "run is")


class TestNamesArgument(TestCase):
    def test_names_default_to_dataframe_columns(self):
        X, y = THREE_POINT_DATASET
        dataframe = import_or_skip("pandas").DataFrame(X, columns=["u", "v"])
        pictures = draw_all_pictures(dataframe, y)
        del pictures["draw_curve"]  # its axes are not features
        for name, picture in pictures.items():
            with self.subTest(picture=name):
                self.assertEqual(get_texts(parse_svg(picture), "name")[:2], ["u", "v"])

    def test_names_of_wrong_length_raise(self):
        call = partial(draw, Perceptron(2), *THREE_POINT_DATASET, names=["a"])
        self.assertRaisesWithMessage(ValueError, call, "1 name", "features is 2")

    def test_names_as_string_raise(self):
        call = partial(draw, Perceptron(2), *THREE_POINT_DATASET, names="ab")
        self.assertRaisesWithMessage(TypeError, call, "names is 'ab'")


class TestLimitsArgument(TestCase):
    def test_invalid_limits_raise(self):
        for limits, exception_type, phrase in [
            (
                [(0, 5), (5, 0)],
                ValueError,
                "limits[1] is (5, 0), but low must be below high",
            ),
            ([(0.3, 0.1 + 0.2), (0, 5)], ValueError, "low must be below high"),
            ([(0, inf), (0, 5)], ValueError, "limits[0][1] is inf"),
            ([(0, 5), (nan, 5)], ValueError, "limits[1][0] is nan"),
            ([(0, None), (0, 5)], TypeError, "limits[0][1] is None"),
            ((0, 5), TypeError, "[(0, 5), (0, 5)]"),
            ([(0, 5)], ValueError, "pair for each axis"),
            ([], ValueError, "pair for each axis"),
            ([(0, 1, 2), (0, 5)], ValueError, "pair for each axis"),
        ]:
            with self.subTest(limits=limits):
                call = partial(draw, None, *THREE_POINT_DATASET, limits=limits)
                self.assertRaisesWithMessage(exception_type, call, phrase)
