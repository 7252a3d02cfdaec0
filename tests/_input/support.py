"""Assertions that the input validation tests share."""

from functools import partial

from perceptron import Perceptron
from tests.support import THREE_POINT_DATASET, TestCase, get_parameters, train_model


class InputTestCase(TestCase):
    def assertTrainRaises(self, exception_type, *phrases, **overrides):
        """Assert that `train` raises, and leaves the model unchanged.

        `overrides` are arguments of `train`. X and y default to `THREE_POINT_DATASET`.
        """
        X, y = THREE_POINT_DATASET
        model = Perceptron(weights=[1, 2], bias=3)
        call = partial(model.train, **{"X": X, "y": y} | overrides)
        self.assertRaisesWithMessage(exception_type, call, *phrases)
        self.assertEqualWithType(get_parameters(model), ([1, 2], 3))

    def assertTrainsLikeLists(self, X, y, result_type=int):
        """Assert that `X` and `y`, a form of `THREE_POINT_DATASET`, give its solution."""
        model, _ = train_model(X, y)
        expected = [result_type(1), result_type(1)], result_type(-3)
        self.assertEqualWithType(get_parameters(model), expected)
