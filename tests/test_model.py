"""`Perceptron`: its state, the options of `train`, and the run that `train` returns."""

import io
import pickle
import traceback
from contextlib import redirect_stderr, redirect_stdout
from copy import deepcopy
from functools import partial
from itertools import batched, count
from random import Random
from unittest.mock import patch

from perceptron import Perceptron
from perceptron.vector import Vector
from tests.support import (
    THREE_POINT_DATASET,
    XOR_DATASET,
    TestCase,
    call_with_interrupt,
    get_parameters,
    make_gaussian_dataset,
    train_model,
)


def get_row_order(run):
    return [step.row for step in run.steps()]


class TestPerceptronState(TestCase):
    def test_parameters_default_to_zero(self):
        self.assertEqualWithType(get_parameters(Perceptron(2)), ([0, 0], 0))
        self.assertEqualWithType(get_parameters(Perceptron()), ([], 0))

    def test_constructor_sets_initial_parameters(self):
        model = Perceptron(2, weights=[1, 2], bias=3)
        self.assertEqualWithType(get_parameters(model), ([1, 2], 3))

    def test_activation_uses_assigned_and_mutated_parameters(self):
        model = Perceptron()
        model.bias = -1
        model.weights = (2, 3)
        self.assertEqual(model.activation([1, 1]), 4)
        model.weights[0] += 0.1
        self.assertEqual(model.activation([1, 1]), 4.1)
        model.weights.append(5)
        self.assertEqual(model.activation([1, 1, 1]), 9.1)

    def test_weights_pop_removes_feature(self):
        model = Perceptron(weights=[1, 0])
        model.weights.pop()
        self.assertEqual(model.activation([5]), 5)

    def test_weights_list_is_aliased_until_train_replaces_it(self):
        model = Perceptron(2)
        weights = model.weights
        model.bias = 1
        self.assertEqual(model.activation([1, 1]), 1)
        weights[0] = 5
        self.assertEqual(model.activation([1, 1]), 6)
        model.train([[1, 1]], [-1], 1)
        self.assertEqual(weights, [5, 0])
        self.assertEqual(model.weights, [4, -1])

    def test_predict_uses_assigned_at_zero(self):
        model = Perceptron(1)
        self.assertEqual(model.predict([1]), -1)
        model.at_zero = 1
        self.assertEqual(model.predict([1]), 1)

    def test_invalid_weights_raise_on_assignment(self):
        model = Perceptron(weights=[1], bias=2)
        self.assertRaisesWithMessage(
            TypeError, lambda: setattr(model, "weights", ["3"]), "weights[0] is '3'"
        )
        self.assertEqualWithType(get_parameters(model), ([1], 2))

    def test_invalid_assigned_bias_raises_in_predict(self):
        model = Perceptron(weights=[1], bias=2)
        model.bias = None
        self.assertRaisesWithMessage(TypeError, lambda: model.predict([1]), "bias is None")

    def test_invalid_assigned_use_bias_raises_in_train(self):
        model = Perceptron(weights=[1], bias=2)
        model.use_bias = "no"
        self.assertRaisesWithMessage(
            TypeError, lambda: model.train([[1]], [1]), "use_bias is 'no'"
        )


class TestTrain(TestCase):
    def test_maxiter_defaults_to_1000(self):
        _, run = train_model(*XOR_DATASET)
        self.assertEqual(run.passes, 1000)

    def test_train_without_use_bias_applies_but_never_updates_bias(self):
        model = Perceptron(bias=-5, use_bias=False)
        model.train([[2]], [1])  # a = -5, -1, 3
        self.assertEqual(get_parameters(model), ([4], -5))

    def test_keyboard_interrupt_leaves_model_unchanged(self):
        activations = [0] * 9 + [KeyboardInterrupt]
        for model in [Perceptron(), Perceptron(weights=[1, 2], bias=3)]:
            with self.subTest(model=repr(model)):
                expected = pickle.dumps(model)
                with (
                    patch.object(Vector, "__matmul__", side_effect=activations),
                    self.assertRaises(KeyboardInterrupt),
                ):
                    model.train(*XOR_DATASET, shuffle=True)
                self.assertEqual(pickle.dumps(model), expected)

    def test_keyboard_interrupt_at_any_call_leaves_model_unchanged(self):
        for event_index in count():
            model = Perceptron(weights=[1], bias=3)
            expected = pickle.dumps(model)
            train = partial(model.train, [[2]], [-1], 1, shuffle=True)
            if not call_with_interrupt(train, event_index):
                break
            self.assertEqual(pickle.dumps(model), expected, event_index)
        self.assertEqual(get_parameters(model), ([-1], 2))
        self.assertGreater(event_index, 50)

    def test_train_shares_no_state_with_arguments_or_earlier_run(self):
        X, y = deepcopy(THREE_POINT_DATASET)
        weights = [0, 0]
        model = Perceptron(weights=weights)
        first_run = model.train(X, y, 2)
        expected_steps = list(first_run.steps())
        model.train(X, y)
        self.assertEqual((X, y), THREE_POINT_DATASET)
        self.assertEqual(weights, [0, 0])
        X[0][0] = 99
        y[0] = -1
        model.weights[0] = 99
        self.assertEqual(list(first_run.steps()), expected_steps)

    def test_train_prints_nothing_by_default(self):
        stdout = self.enterContext(redirect_stdout(io.StringIO()))
        stderr = self.enterContext(redirect_stderr(io.StringIO()))
        train_model(*XOR_DATASET, 25)
        self.assertEqual(stdout.getvalue(), "")
        self.assertEqual(stderr.getvalue(), "")

    def test_verbose_prints_to_stderr_at_growing_intervals(self):
        stdout = self.enterContext(redirect_stdout(io.StringIO()))
        stderr = self.enterContext(redirect_stderr(io.StringIO()))
        _, run = train_model(*XOR_DATASET, 25, verbose=True)
        progress_lines = [f"pass {number}: 4 updates" for number in [*range(1, 11), 20]]
        self.assertEqual(stderr.getvalue().splitlines(), [*progress_lines, repr(run)])
        self.assertEqual(stdout.getvalue(), "")


class TestTrainResult(TestCase):
    """Users of scikit-learn's `fit` treat the result of `train` as the model."""

    def test_run_exposes_trained_parameters_and_predict(self):
        X, y = THREE_POINT_DATASET
        run = Perceptron().train(X, y)
        self.assertEqualWithType(run.weights, (1, 1))
        self.assertEqualWithType(run.bias, -3)
        self.assertEqual(run.predict(X), y)
        self.assertEqual(run.predict([0, 0]), -1)

    def test_attribute_error_does_not_suggest_run_start(self):
        run = Perceptron().train(*THREE_POINT_DATASET)
        model_names = {*dir(Perceptron(2)), *dir(run.hyperplane), "coef_"}
        missing_names = model_names - set(dir(run))
        self.assertLessEqual({"activation", "distance", "w", "b"}, missing_names)
        for name in sorted(missing_names):
            with self.subTest(name=name):
                # assertRaises would clear the traceback, which the suggestion may use.
                try:
                    getattr(run, name)
                except AttributeError as error:
                    self.assertNotIn("start", traceback.format_exception_only(error)[-1])
                else:
                    self.fail(f"run.{name} did not raise AttributeError")


class TestShuffle(TestCase):
    def test_shuffle_gives_each_pass_distinct_permutation(self):
        X, y = make_gaussian_dataset(0, 20, 2)
        _, run = train_model(X, y, 3, shuffle=True)
        unique_orders = set(batched(get_row_order(run), 20))
        self.assertEqual([sorted(order) for order in unique_orders], [list(range(20))] * 3)

    def test_seed_defaults_to_zero(self):
        X, y = make_gaussian_dataset(0, 20, 2)
        _, default_run = train_model(X, y, 3, shuffle=True)
        _, seed_0_run = train_model(X, y, 3, shuffle=True, seed=0)
        _, seed_1_run = train_model(X, y, 3, shuffle=True, seed=1)
        self.assertEqual(get_row_order(seed_0_run), get_row_order(default_run))
        self.assertNotEqual(get_row_order(seed_1_run), get_row_order(default_run))

    def test_unshuffled_passes_do_not_advance_shuffle_sequence(self):
        model, _ = train_model(*XOR_DATASET, 3)  # each pass returns to w = 0, b = 0
        actual = model.train(*XOR_DATASET, 5, shuffle=True)
        expected = Perceptron().train(*XOR_DATASET, 5, shuffle=True)
        self.assertEqual(list(actual.steps()), list(expected.steps()))

    def test_parameter_assignment_does_not_reset_shuffle_sequence(self):
        X, y = make_gaussian_dataset(0, 20, 2)
        model, _ = train_model(X, y, 2, shuffle=True)
        model.bias = model.bias
        model.weights = model.weights
        model.train(X, y, 2, shuffle=True)
        expected, _ = train_model(X, y, 4, shuffle=True)
        self.assertEqual(get_parameters(model), get_parameters(expected))

    def test_seed_none_gives_new_order_that_run_replays(self):
        X, y = make_gaussian_dataset(0, 30, 2)
        for restart in [False, True]:
            with self.subTest(restart=restart):
                _, run = train_model(X, y, 30, shuffle=True, seed=None, restart=restart)
                _, other_run = train_model(
                    X, y, 30, shuffle=True, seed=None, restart=restart
                )
                steps = list(run.steps())
                self.assertEqual(list(run.steps()), steps)
                self.assertNotEqual(list(other_run.steps()), steps)
                expected_flags = [step.y * step.activation <= 0 for step in steps]
                self.assertEqual([step.mistake for step in steps], expected_flags)


class TestRestart(TestCase):
    def test_maxiter_counts_updates(self):
        for shuffle in [False, True]:
            with self.subTest(shuffle=shuffle):
                _, run = train_model(*XOR_DATASET, 50, restart=True, shuffle=shuffle)
                self.assertEqual(run.updates_per_pass, [1] * 50)
                self.assertIn("reached maxiter after 50 updates.", repr(run))

    def test_shuffle_selects_mistake_uniformly(self):
        X = [[1], [-1], [2], [3], [-2], [4], [5], [-3]]
        selected_rows = []
        for seed in range(900):
            with self.subTest(seed=seed):
                model = Perceptron(weights=[1])
                run = model.train(X, [1] * 8, 1, restart=True, shuffle=True, seed=seed)
                rows = get_row_order(run)
                selected_rows.append(rows[-1])
                self.assertEqual(len(rows), len(set(rows)))
        for row in [1, 4, 7]:
            with self.subTest(row=row):
                self.assertAlmostEqual(selected_rows.count(row), 300, delta=45)  # 3 sigma

    def test_shuffle_draws_one_random_index_per_step(self):
        X = [[0]] * 2000
        y = [1, -1] * 1000
        spy = patch.object(Random, "randrange", autospec=True, side_effect=Random.randrange)
        with spy as randrange:
            _, run = train_model(X, y, 50, restart=True, shuffle=True)
        self.assertEqual(randrange.call_count, len(list(run.steps())))
        self.assertLess(randrange.call_count, 200)
