"""The step log: its memory use, its atomicity, and the replacement of its last step."""

import tracemalloc
from functools import partial

from perceptron import Perceptron, Run
from perceptron._numeric.floats import read_float
from tests.run_support import apply_update, make_margin_rule, record_run
from tests.support import (
    THREE_POINT_DATASET,
    XOR_DATASET,
    TestCase,
    call_with_interrupt,
    get_parameters,
    make_gaussian_dataset,
    train_model,
)

MAX_BYTES_PER_STEP = 24


def measure_memory(function, *args, **kwargs):
    """Return the bytes that a call leaves allocated, and the call's result."""
    read_float.cache_clear()  # a full cache may be resized, whatever the run allocates
    tracemalloc.start()
    try:
        result = function(*args, **kwargs)
        byte_count, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    return byte_count, result


def count_steps(run):
    return sum(1 for _ in run.steps())


class TestStepLogMemory(TestCase):
    def test_memory_per_step_is_independent_of_n_features(self):
        for n_features, restart in [(2, False), (200, False), (2, True)]:
            with self.subTest(n_features=n_features, restart=restart):
                rows, _ = make_gaussian_dataset(0, 5, n_features)
                # Each row has both labels, so most steps are mistakes.
                X = [x for x in rows for _ in range(2)]
                train = partial(train_model, X, [1, -1] * 5)
                measure_memory(train, 1)  # caches X, so that no later call converts it
                options = {"shuffle": True, "restart": restart}
                short_bytes, (_, short_run) = measure_memory(train, 50, **options)
                long_bytes, (_, long_run) = measure_memory(train, 500, **options)
                extra_steps = count_steps(long_run) - count_steps(short_run)
                self.assertLess(long_bytes - short_bytes, MAX_BYTES_PER_STEP * extra_steps)

    def test_memory_per_step_is_bounded_for_custom_loop_on_short_decimals(self):
        X = [[0.5, 0.25] * 50] * 2 + [[1, 2] * 50] * 2
        labels = [1, -1, -1, 1]

        def apply_unconditional_rule(pass_number, w, b, x, y):
            return apply_update(w, b, x, y)

        def measure_run(maxiter):
            byte_count, run = measure_memory(
                record_run, X, labels, apply_unconditional_rule, maxiter
            )
            self.assertEqual(run.updates, 4 * maxiter)
            return byte_count

        measure_run(1)  # caches X, so that no later call converts it
        extra_bytes = measure_run(300) - measure_run(20)
        self.assertLess(extra_bytes, MAX_BYTES_PER_STEP * 4 * 280)


class TestStepLogWrites(TestCase):
    def test_append_is_atomic_under_keyboard_interrupt(self):
        _, complete_run = train_model(*THREE_POINT_DATASET)
        expected_steps = list(complete_run.steps())
        step_counts = set()
        for event_index in range(200):
            with self.subTest(event_index=event_index):
                run = Run(Perceptron(), *THREE_POINT_DATASET)
                call_with_interrupt(partial(run.record, 0, [3, 3], 1), event_index)
                steps = list(run.steps())
                step_count = len(steps)
                step_counts.add(step_count)
                self.assertEqual(steps, expected_steps[:step_count])
                self.assertEqual(run.updates, step_count)
                self.assertEqual(len(list(run.table(mistakes_only=True))), 1 + step_count)
                self.assertEqual(run.hyperplane.bias, step_count)
        self.assertEqual(step_counts, {0, 1})

    def test_replacement_is_atomic_under_keyboard_interrupt(self):
        for recorded_w in [[0, 0], [3, 3]]:
            outcomes = set()
            for event_index in range(300):
                with self.subTest(recorded_w=recorded_w, event_index=event_index):
                    run = Run(Perceptron(), *THREE_POINT_DATASET)
                    run.record(0, recorded_w, 0)
                    call_with_interrupt(partial(run.pass_was_clean, [5, 5], 0), event_index)
                    (step,) = run.steps()
                    self.assertEqual(step.after, run.hyperplane)
                    self.assertEqual(run.updates, any(run.weights))
                    outcomes.add(run.weights)
            self.assertEqual(outcomes, {tuple(recorded_w), (5, 5)})

    def test_change_at_end_of_pass_replaces_last_step(self):
        for final_w, update_count in [([5, 5], 1), ([0, 0], 0)]:
            with self.subTest(final_w=final_w):
                run = Run(Perceptron(), *THREE_POINT_DATASET)
                run.record(0, [3, 3], 0)
                self.assertEqual(run.pass_was_clean(final_w, 0), update_count == 0)
                run.record(1, [3, 3], 0)
                self.assertEqual(run.updates_per_pass, [update_count, 1])
                weights = [list(step.after.weights) for step in run.steps()]
                self.assertEqual(weights, [final_w, [3, 3]])

    def test_rate_change_late_in_long_run_is_recorded(self):
        rule = make_margin_rule(0, lambda n: 2 if 1270 <= n < 1280 else 1)
        expected = []

        def apply_and_log_rule(*arguments):
            parameters = rule(*arguments)
            expected.append(parameters)
            return parameters

        run = record_run(*XOR_DATASET, apply_and_log_rule, maxiter=1300)
        self.assertEqual([get_parameters(step.after) for step in run.steps()], expected)
