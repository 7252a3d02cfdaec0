"""`Run` and `Step`, and the calls `record` and `pass_was_clean`."""

from collections import Counter
from functools import partial
from inspect import signature
from itertools import pairwise
from math import inf, nan
from operator import setitem

from perceptron import (
    Hyperplane,
    Perceptron,
    Run,
    averaged,
    draw_curve,
    draw_run,
    pocket,
    voted,
)
from tests.oracle import compute_activation, compute_reference_steps, predict_label
from tests.pictures.svg_parser import parse_panels
from tests.run_support import apply_update, make_margin_rule, record_run, snapshot_run
from tests.support import (
    THREE_POINT_DATASET,
    TestCase,
    generate_training_cases,
    get_parameters,
    make_gaussian_dataset,
    train_model,
)


class TestRun(TestCase):
    def test_counts_agree_with_steps(self):
        for case in generate_training_cases(200, seed=6):
            with self.subTest(case=case):
                run = case.train_model(shuffle=True)
                steps = list(run.steps())
                mistake_counts = Counter(step.pass_number for step in steps if step.mistake)
                expected = [mistake_counts[n] for n in range(1, run.passes + 1)]
                self.assertEqual(run.updates_per_pass, expected)
                self.assertEqual(run.converged, mistake_counts[run.passes] == 0)
                if not case.restart:
                    self.assertEqual(len(steps), run.passes * len(case.X))

    def test_public_attributes_are_fixed(self):
        _, run = train_model(*THREE_POINT_DATASET)
        self.assertEqual(
            {name for name in dir(run) if not name.startswith("_")},
            {"start", "rate", "examples", "record", "pass_was_clean", "steps", "table"}
            | {"check", "weights", "bias", "predict"}
            | {"converged", "passes", "updates", "updates_per_pass", "hyperplane"},
        )

    def test_constructor_parameters_are_fixed(self):
        self.assertEqual(list(signature(Run).parameters), ["model", "X", "y", "rate"])

    def test_constructor_rejects_wrong_weight_count(self):
        call = partial(Run, Hyperplane([0], 0), *THREE_POINT_DATASET)
        self.assertRaisesWithMessage(ValueError, call, "2 features", "1 weight")

    def test_constructor_rejects_list_as_model(self):
        call = partial(Run, [0, 0], *THREE_POINT_DATASET)
        self.assertRaisesWithMessage(TypeError, call, "model is of type list")

    def test_converged_requires_pass_without_update(self):
        # The last update is in pass 5.
        for maxiter, expected in [(5, False), (6, True)]:
            with self.subTest(maxiter=maxiter):
                _, run = train_model(*THREE_POINT_DATASET, maxiter)
                self.assertEqual(run.converged, expected)

    def test_examples_are_immutable(self):
        X = [[3, 3], [4, 3], [1, 1]]
        y = [1, 1, -1]
        _, run = train_model(X, y)
        for row, x, _ in run.examples(1):
            with self.subTest(row=row):
                self.assertRaises(TypeError, setitem, x.numerators, 0, 100)
        # Training on the same X again takes these rows from a cache.
        model, _ = train_model(X, y)
        self.assertEqual(get_parameters(model), ([1, 1], -3))


class TestStep(TestCase):
    def test_steps_follow_from_previous_hyperplane(self):
        for case in generate_training_cases(200, seed=6):
            with self.subTest(case=case):
                run = case.train_model(shuffle=True)
                steps = list(run.steps())
                for step, next_step in pairwise(steps):
                    self.assertEqual(step.after, next_step.before)
                    self.assertEqual(step.activation, step.before.activation(step.x))
                    prediction = predict_label(step.activation, case.at_zero)
                    self.assertEqual(step.mistake, prediction != step.y)
                self.assertEqual(steps[-1].after, run.hyperplane)

    def test_steps_with_many_features_match_reference(self):
        X, y = make_gaussian_dataset(4, 3, 250)
        # Two rows are repeated with the opposite label, so the run cannot converge.
        X = [[round(element, 1) for element in x] for x in X + X[:2]]
        y = [*y, -y[0], -y[1]]
        for use_bias, restart in [(True, False), (False, True)]:
            with self.subTest(use_bias=use_bias, restart=restart):
                model = Perceptron(use_bias=use_bias)
                run = model.train(X, y, 45, rate=0.3, restart=restart)
                reference_steps = compute_reference_steps(
                    X, y, 45, 0.3, use_bias=use_bias, restart=restart
                )
                actual = [
                    (step.pass_number, step.row, step.activation, step.mistake)
                    for step in run.steps()
                ]
                expected = [
                    (step.pass_number, step.row, float(step.activation), step.mistake)
                    for step in reference_steps
                ]
                self.assertEqual(actual, expected)


class TestRunRecord(TestCase):
    def setUp(self):
        self.recorded_run = Run(Hyperplane([0, 0], 0), *THREE_POINT_DATASET)
        self.recorded_run.record(0, [3, 3], 1)
        self.snapshot = snapshot_run(self.recorded_run)

    def assertRunUnchanged(self):
        self.assertEqual(snapshot_run(self.recorded_run), self.snapshot)
        self.assertEqualWithType(self.recorded_run.hyperplane.bias, 1)

    def test_invalid_row_raises_and_leaves_run_unchanged(self):
        for row, exception_type in [
            (3, ValueError),
            (-1, ValueError),
            (1.0, TypeError),
            ("1", TypeError),
            (None, TypeError),
        ]:
            with self.subTest(row=row):
                call = partial(self.recorded_run.record, row, [1, 1], 0)
                self.assertRaisesWithMessage(exception_type, call, f"row is {row!r}")
        self.assertRunUnchanged()

    def test_invalid_parameters_raise_and_leave_run_unchanged(self):
        cases = [
            ([1, 2, 3], 0, ValueError, "w has 3 numbers, but the number of features is 2"),
            ([1, nan], 0, ValueError, "w[1] is nan"),
            ([1, -inf], 0, ValueError, "smaller rate"),
            ([1, 2], nan, ValueError, "b is nan"),
            (None, 0, TypeError, "w is None"),
            ([1.5, 2], "0", TypeError, "b is '0'"),
        ]
        # Each case runs twice, since a rejected input must not be cached as valid.
        for w, b, exception_type, phrase in cases * 2:
            with self.subTest(w=w, b=b):
                record = partial(self.recorded_run.record, 1, w, b)
                self.assertRaisesWithMessage(exception_type, record, phrase)
                end_pass = partial(self.recorded_run.pass_was_clean, w, b)
                self.assertRaisesWithMessage(exception_type, end_pass, phrase)
        self.assertRunUnchanged()


class TestRunPassWasClean(TestCase):
    def assertRaisesForEmptyPass(self, call):
        phrases = ["no step", "record(row, w, b) at every step", "once"]
        self.assertRaisesWithMessage(ValueError, call, *phrases)

    def test_loop_that_records_only_mistakes_raises(self):
        def record_mistakes_only():
            X = [[2], [3], [0]]
            labels = [1, 1, -1]
            w = [0]
            b = 0
            run = Run(Hyperplane(w, b), X, labels)
            for _ in range(9):
                for row, (x, y) in enumerate(zip(X, labels)):
                    if y * compute_activation(w, b, x) > 0:
                        continue
                    w, b = apply_update(w, b, x, y)
                    run.record(row, w, b)
                run.pass_was_clean(w, b)

        self.assertRaisesForEmptyPass(record_mistakes_only)

    def test_second_call_for_same_pass_raises(self):
        run = record_run(*THREE_POINT_DATASET, make_margin_rule(0), maxiter=1)
        self.assertRaisesForEmptyPass(partial(run.pass_was_clean, [2, 2], 0))
        self.assertEqual(run.updates_per_pass, [2])

    def test_call_before_first_step_raises(self):
        # As in `while not run.pass_was_clean(w, b):`.
        run = Run(Perceptron(), *THREE_POINT_DATASET)
        self.assertRaisesForEmptyPass(partial(run.pass_was_clean, [0, 0], 0))


class TestEmptyRun(TestCase):
    """A run stays empty after `pass_was_clean` rejects a change that has no step."""

    def setUp(self):
        self.empty_run = Run(Perceptron(), *THREE_POINT_DATASET)
        call = partial(self.empty_run.pass_was_clean, [1, 1], 0)
        self.assertRaisesWithMessage(ValueError, call, "run.record")

    def test_run_has_no_passes(self):
        self.assertEqual(self.empty_run.passes, 0)
        self.assertFalse(self.empty_run.converged)

    def test_table_has_only_header(self):
        self.assertEqual(len(list(self.empty_run.table())), 1)

    def test_repr_reports_no_step(self):
        self.assertIn("no step", repr(self.empty_run))

    def test_pocket_returns_start(self):
        self.assertEqual(pocket(self.empty_run), self.empty_run.hyperplane)

    def test_draw_run_has_one_panel(self):
        self.assertEqual(len(parse_panels(draw_run(self.empty_run))), 1)

    def test_functions_that_need_steps_raise(self):
        for function in [averaged, voted, draw_curve]:
            with self.subTest(function=function.__name__):
                call = partial(function, self.empty_run)
                self.assertRaisesWithMessage(ValueError, call, "no steps yet")
