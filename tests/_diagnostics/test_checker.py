"""`run.check()` fails no correct loop, and names only causes that reproduce the run."""

import pickle
import tracemalloc
from fractions import Fraction
from functools import partial
from itertools import product
from math import cos, sin, tau
from random import Random
from unittest.mock import patch

from perceptron import Hyperplane, Perceptron, Run, draw_update, dual
from perceptron._diagnostics import rules
from tests.oracle import compute_activation, parse_fraction, predict_label
from tests.support import (
    AND_DATASET,
    OR_DATASET,
    THREE_POINT_DATASET,
    XOR_DATASET,
    TestCase,
    generate_training_cases,
    import_or_skip,
    make_gaussian_dataset,
    make_integer_dataset,
    patch_source,
    train_model,
)

# A student's loop. A bug is introduced by replacing some of its text.
LOOP = """
a = 0
for pass_index in range(passes):
    pass
    for row, (x, y) in enumerate(zip(X, Y)):
        a = sum(wi * xi for wi, xi in zip(w, x)) + b
        if y * a <= 0:
            w = [wi + rate * y * xi for wi, xi in zip(w, x)]
            b = b + rate * y
        run.record(row, w, b)
    if run.pass_was_clean(w, b):
        break
"""
PASS_START = "    pass\n"
TEST = "y * a <= 0"
WEIGHT_UPDATE = "wi + rate * y * xi"
BIAS_UPDATE = "b = b + rate * y"
RECORD = "        run.record(row, w, b)\n"
FIRES_AT_ZERO = {TEST: "(1 if a >= 0 else -1) != y"}
QUIET_AT_ZERO = {TEST: "(1 if a > 0 else -1) != y"}
STRICT_TEST = {TEST: "y * a < 0"}
NO_BIAS_UPDATE = {BIAS_UPDATE: "pass"}
DOUBLE_BIAS_UPDATE = {BIAS_UPDATE: "b = b + 2 * rate * y"}
REVERSED_SIGN = {"wi + rate": "wi - rate", "b + rate": "b - rate"}
RESET_ONCE_A_PASS = {PASS_START: "    a = 0\n", "a = sum": "a += sum"}
STALE = {PASS_START: "    v, c = w, b\n", "zip(w, x)) + b": "zip(v, x)) + c"}

# A phrase of each cause, and the loops that have it.
KNOWN_BUGS = {
    "b is missing from a": [{"x)) + b": "x))"}],
    "stale": [STALE],
    "never reset": [
        {"a = sum": "a += sum"},
        RESET_ONCE_A_PASS,
        {PASS_START: "    a = b\n", "a = sum": "a += sum", "x)) + b": "x))"},
    ],
    "at_zero=+1": [FIRES_AT_ZERO],
    "at_zero=-1": [QUIET_AT_ZERO],
    "y*a < 0": [STRICT_TEST],
    "y is missing from the test": [{TEST: "a <= 0"}],
    "inverted": [{TEST: "y * a > 0"}, {TEST: "y * a >= 0"}],
    "wrong sign": [REVERSED_SIGN, {"wi + rate": "wi - rate"}],
    "y is missing from w": [{WEIGHT_UPDATE: "wi + rate * xi"}],
    "line 8": [NO_BIAS_UPDATE],
    "the bias update adds": [
        DOUBLE_BIAS_UPDATE,
        {BIAS_UPDATE: "b = b + y"},
        {BIAS_UPDATE: "b = b - rate * y"},
    ],
    "= where it needs +=": [
        {WEIGHT_UPDATE: "rate * y * xi"},
        {BIAS_UPDATE: "b = rate * y"},
        {WEIGHT_UPDATE: "rate * y * xi", BIAS_UPDATE: "b = rate * y"},
    ],
    "truncated": [{WEIGHT_UPDATE: f"int({WEIGHT_UPDATE})"}],
    "above the update": [{RECORD: "", "        if y *": RECORD + "        if y *"}],
}
UNKNOWN_BUGS = {
    "b subtracted in a": {"x)) + b": "x)) - b"},
    "b updated by a 0/1 label": {BIAS_UPDATE: "b = b + rate * (y > 0)"},
    "b updated at every step": {"    b = b + rate": "b = b + rate"},
    "x missing from w's update": {WEIGHT_UPDATE: "wi + rate * y"},
    "last weight never updated": {"zip(w, x)]": "zip(w, [*x[:-1], 0])]"},
    "a margin": {TEST: "y * a <= 3"},
    "weight decay": {WEIGHT_UPDATE: "wi / Fraction(2) + rate * y * xi"},
    "X shuffled and enumerated": {
        "zip(X, Y))": "Random(pass_index).sample([*zip(X, Y)], len(X)))"
    },
}


def run_custom_loop(X, Y, bug=None, rate=1, passes=50, w=None, b=0, run=None, **options):
    """Run LOOP with the replacements `bug`. `options` are those of the start model."""
    w = w or [0] * len(X[0])
    run = run or Run(Perceptron(weights=w, bias=b, **options), X, Y)
    variables = {"X": X, "Y": Y, "rate": rate, "passes": passes, "w": w, "b": b, "run": run}
    exec(
        patch_source(LOOP, bug or {}), variables | {"Random": Random, "Fraction": Fraction}
    )
    return run


def get_location(step):
    return step and (step.pass_number, step.row)


def get_cause_lines(result):
    lines = str(result).splitlines()
    return [line for line in lines if line.startswith(("Cause: ", "Or: "))]


def find_expected_deviation(run, X, Y, rate):
    """Redo a run of exact numbers from zero, and return the first step that differs."""
    w = [0] * len(X[0])
    b = 0
    for step in run.steps():
        x = X[step.row]
        y = Y[step.row]
        if y * compute_activation(w, b, x) <= 0:
            w = [wi + rate * y * xi for wi, xi in zip(w, x)]
            b += rate * y
        if [*w, b] != list(map(parse_fraction, [*step.after.weights, step.after.bias])):
            return step
    return None


def generate_small_datasets(count, seed):
    rng = Random(seed)
    for _ in range(count):
        X = [[rng.randint(-4, 4), rng.randint(1, 4)] for _ in range(5)]
        yield X, rng.sample([1, -1, 1, -1, 1], 5), rng.choice([Fraction(1, 2), 0.25])


class CheckTestCase(TestCase):
    def assertDeviationAt(self, run, location, *phrases):
        result = run.check()
        self.assertFalse(result, result)
        self.assertEqual(get_location(result.step), location, result)
        self.assertIn(result.step, list(run.steps()))
        self.assertTrue(str(result).isascii())
        for printed in [run, run.table(), run.table(mistakes_only=True)]:
            self.assertEndsWith(str(printed), f"\n{result}")
        for phrase in phrases:
            self.assertIn(phrase, str(result))

    def assertOnlyCause(self, run, phrase):
        cause_lines = get_cause_lines(run.check())
        self.assertEqual(len(cause_lines), 1, run.check())
        self.assertIn(phrase, cause_lines[0])


class TestCorrectLoops(CheckTestCase):
    def test_every_run_of_train_passes(self):
        for seed, case in enumerate(generate_training_cases(600, seed=60)):
            with self.subTest(case=case):
                result = case.train_model(shuffle=seed % 2, seed=seed).check()
                self.assertTrue(result, result)
                self.assertIsNone(result.step)
        _, run = train_model(*make_gaussian_dataset(0, 40, 8), 20, rate=1 / 3)
        self.assertTrue(run.check())

    def compare_with_exact_loop(self, rng, number_type):
        """Run a correct loop in `number_type`, and return whether it missed a tie."""
        X, Y = make_integer_dataset(rng)
        unit = 1
        rate = rng.randint(1, 3)
        if number_type is not int:
            unit = rng.choice([1, Fraction(1, 10), 1000])
            rate = Fraction(rng.choice(["1", "2", ".1", ".5", ".01", ".003", ".37", "250"]))
        X = [[element * unit for element in x] for x in X]
        max_start = rng.choice([0, 3, 30])
        exact_w = [rng.randint(-max_start, max_start) * unit for _ in X[0]]
        exact_b = rng.randint(-max_start, max_start) * unit
        use_bias = rng.random() < 0.8
        at_zero = rng.choice([None, None, 1, -1])
        restart = rng.random() < 0.3
        given_rate = number_type(rate) if rng.random() < 0.3 else None
        rows = [list(map(number_type, x)) for x in X]
        w = list(map(number_type, exact_w))
        b = number_type(exact_b)
        model = Perceptron(weights=w, bias=b, use_bias=use_bias, at_zero=at_zero)
        run = Run(model, rows, Y, rate=given_rate)
        first_tie = None
        for pass_number in range(1, 12):
            for row in rng.sample(range(len(X)), len(X)):
                x = rows[row]
                y = Y[row]
                a = sum(wi * xi for wi, xi in zip(w, x)) + b
                exact_a = compute_activation(exact_w, exact_b, X[row])
                is_mistake = predict_label(a, at_zero) != y
                if is_mistake != (predict_label(exact_a, at_zero) != y):
                    first_tie = first_tie or (pass_number, row)
                if is_mistake:
                    w = [wi + number_type(rate) * y * xi for wi, xi in zip(w, x)]
                    exact_w = [wi + rate * y * xi for wi, xi in zip(exact_w, X[row])]
                if is_mistake and use_bias:
                    b += number_type(rate) * y
                    exact_b += rate * y
                run.record(row, w, b)
                if is_mistake and restart:
                    break
            run.pass_was_clean(w, b)
        result = run.check()
        self.assertTrue(result, result)
        self.assertEqual(get_location(result.step), first_tie, result)
        if first_tie:
            self.assertIn("the exact a is 0", str(run))
        if run.updates:
            self.assertIn(f"at rate {float(rate):g}.", str(result))
        return first_tie is not None

    def count_missed_ties(self, rng, number_type):
        tie_count = 0
        for index in range(200):
            with self.subTest(number_type=number_type, index=index):
                tie_count += self.compare_with_exact_loop(rng, number_type)
        return tie_count

    def test_ints_fractions_and_floats_pass_with_only_missed_ties_reported(self):
        rng = Random(61)
        self.assertEqual(self.count_missed_ties(rng, int), 0)
        self.assertEqual(self.count_missed_ties(rng, Fraction), 0)
        self.assertGreater(self.count_missed_ties(rng, float), 2)

    def test_numpy_floats_pass_with_only_missed_ties_reported(self):
        np = import_or_skip("numpy")
        rng = Random(62)
        for dtype in [np.float64, np.float32]:
            self.assertGreater(self.count_missed_ties(rng, dtype), 2)

    def test_long_float32_runs_pass_at_any_rate(self):
        np = import_or_skip("numpy")
        w = list(np.float32([0.3, -7, 1 / 3, 40]))
        for seed, rate in enumerate([1e-5, 1e-3, 1 / 3, 0.7182818, 1e6]):
            with self.subTest(rate=rate):
                X, Y = make_gaussian_dataset(seed, 100, 4)
                b = np.float32(0.2)
                run = run_custom_loop(np.float32(X), Y, rate=rate, passes=20, w=w, b=b)
                self.assertTrue(run.check(), run.check())

    def test_float_tie_is_reported_and_is_no_failure(self):
        run = run_custom_loop(*AND_DATASET, rate=0.1)
        result = run.check()
        self.assertTrue(result)
        self.assertEqual(get_location(result.step), (4, 2))  # a = 0.2 - 0.2
        self.assertIn("Fraction(str(x))", str(result))
        self.assertEndsWith(str(run), f"\n{result}")

    def test_float_tie_hides_no_later_bug(self):
        run = run_custom_loop(*AND_DATASET, rate=0.1)
        run.record(0, [0.2, 0.1], -0.3)  # a = -0.2 is no mistake
        self.assertDeviationAt(run, (5, 0), "correctly, but the loop made an update")

    def test_tie_after_a_residue_is_read_as_zero_is_a_float_tie(self):
        # Two updates leave w = 0.3 - 0.1 - 0.2, which is -2.8e-17 in floats.
        X = [[0.1], [0.2], [1.0]]
        run = run_custom_loop(X, [-1, -1, -1], NO_BIAS_UPDATE, w=[0.3], use_bias=False)
        result = run.check()
        self.assertEqual(result.step.before.weights, (0,))
        self.assertTrue(result, result)
        self.assertIn("the exact a is 0, yet the loop made no update", str(result))

    def test_float_loops_on_an_arange_grid_pass(self):
        grid = import_or_skip("numpy").arange(-1, 1.1, 0.1).tolist()
        rng = Random(67)
        for _ in range(150):
            X = [rng.choices(grid[7:14], k=2) for _ in range(4)]
            Y = rng.choices([-1, 1], k=4)
            rate = rng.choice([1, 0.1, 0.3])
            bug = rng.choice([{}, NO_BIAS_UPDATE])
            with self.subTest(X=X, Y=Y, rate=rate, bug=bug):
                run = run_custom_loop(X, Y, bug, rate, passes=10, use_bias=not bug)
                self.assertTrue(run.check(), run.check())

    def test_float_loops_on_the_unit_circle_pass(self):
        for n_samples in [4, 6]:
            angles = [tau * k / n_samples for k in range(n_samples)]
            X = [[cos(angle), sin(angle)] for angle in angles]
            for Y in product([-1, 1], repeat=n_samples):
                with self.subTest(Y=Y):
                    run = run_custom_loop(X, Y, passes=10)
                    self.assertTrue(run.check(), run.check())
                    self.assertEqual(sum(dual(run).alphas), run.updates)

    def test_float_tie_before_any_update_passes(self):
        for X, w, b in [([[1, 1]], [0.1, 0.2], -0.3), ([[0.1, 0.2, 0.3]], [1, 1, -1], 0)]:
            with self.subTest(X=X):
                run = run_custom_loop(X, [1], w=w, b=b)
                self.assertEqual(run.updates, 0)
                self.assertTrue(run.check(), run.check())

    def test_near_tie_passes_either_way(self):
        # The exact a is 1e-17, which is no mistake. Floats make it 0, and update.
        run = run_custom_loop([[1, 1e-17]], [1], w=[1.0, 1.0], b=-1.0)
        self.assertEqual(run.updates, 1)
        self.assertTrue(run.check())

    def test_rounding_error_in_w_alone_is_not_reported(self):
        run = run_custom_loop(*THREE_POINT_DATASET, rate=0.1)  # w passes 2.8e-17
        self.assertIsNone(run.check().step)
        self.assertEqual(str(run), str(train_model(*THREE_POINT_DATASET, rate=0.1)[1]))

    def test_fraction_of_a_float_passes_with_a_short_rate(self):
        bug = {"y * xi": "y * Fraction(xi)"}
        run = run_custom_loop([[5.1, 3.5], [7, 3.2]], [1, -1], bug)
        expected = "Every step matches the perceptron algorithm, at rate 1."
        self.assertEqual(str(run.check()), expected)

    def test_declared_conventions_pass(self):
        self.assertTrue(run_custom_loop(*OR_DATASET, FIRES_AT_ZERO, at_zero=+1).check())
        run = run_custom_loop(*THREE_POINT_DATASET, NO_BIAS_UPDATE, use_bias=False)
        self.assertTrue(run.check())

    def test_float32_run_has_a_dual_form_and_standard_updates(self):
        np = import_or_skip("numpy")
        X = [[5.1, 3.5], [7, 3.2]]
        expected = dual(train_model(X, [1, -1], rate=0.1)[1]).alphas
        for dtype in ["float32", "float64"]:
            with self.subTest(dtype):
                run = run_custom_loop(np.array(X, dtype), [1, -1], rate=0.1)
                self.assertEqual(dual(run).alphas, expected)
                for step in [step for step in run.steps() if step.mistake]:
                    self.assertNotIn("another rule", str(draw_update(step)))


class TestCauses(CheckTestCase):
    def assertCausesReproduceRun(self, run, X, Y, rate):
        """Assert that each named cause, as a real loop, records the same steps."""
        for line in get_cause_lines(run.check()):
            (phrase,) = [phrase for phrase in KNOWN_BUGS if phrase in line]
            reruns = [
                run_custom_loop(X, Y, bug, candidate_rate, passes=6)
                for bug in KNOWN_BUGS[phrase]
                for candidate_rate in [rate, 1]
            ]
            self.assertIn(list(run.steps()), [list(each.steps()) for each in reruns], line)

    def test_known_bugs_are_located_and_named_and_each_cause_reproduces_the_run(self):
        for phrase, bugs in KNOWN_BUGS.items():
            for bug in bugs:
                failure_count = 0
                for X, Y, rate in generate_small_datasets(12, seed=63):
                    with self.subTest(bug=bug, X=X, Y=Y, rate=rate):
                        run = run_custom_loop(X, Y, bug, rate, passes=6)
                        if run.check():  # the bug has no effect on this dataset
                            continue
                        failure_count += 1
                        self.assertIn(phrase, " ".join(get_cause_lines(run.check())))
                        self.assertCausesReproduceRun(run, X, Y, rate)
                self.assertGreater(failure_count, 2, bug)

    def test_any_bug_is_located_at_its_first_wrong_step(self):
        bugs = [*UNKNOWN_BUGS.values(), *(*bugs for bugs in KNOWN_BUGS.values())]
        for bug in bugs:
            for X, Y, rate in generate_small_datasets(8, seed=64):
                with self.subTest(bug=bug, X=X, Y=Y, rate=rate):
                    run = Run(Perceptron(), X, Y, rate=rate)
                    run_custom_loop(X, Y, bug, rate, passes=6, run=run)
                    expected = find_expected_deviation(run, X, Y, parse_fraction(rate))
                    self.assertEqual(run.check().step, expected)

    def test_unknown_bugs_almost_never_get_a_cause(self):
        results = [
            run_custom_loop(X, Y, bug, rate, passes=6).check()
            for bug in UNKNOWN_BUGS.values()
            for X, Y, rate in generate_small_datasets(25, seed=65)
        ]
        failures = [result for result in results if not result]
        self.assertGreater(len(failures), 150)
        self.assertLessEqual(len(list(filter(get_cause_lines, failures))), 4)

    def test_suggested_at_zero_makes_the_run_pass(self):
        suggestion_count = 0
        for bug in [FIRES_AT_ZERO, QUIET_AT_ZERO, STRICT_TEST, RESET_ONCE_A_PASS, STALE]:
            for X, Y, _ in generate_small_datasets(20, seed=66):
                message = str(run_custom_loop(X, Y, bug, rate=0.1, passes=6).check())
                for at_zero in [n for n in (1, -1) if f"at_zero={n:+}" in message]:
                    with self.subTest(bug=bug, X=X, Y=Y):
                        run = run_custom_loop(
                            X, Y, bug, rate=0.1, passes=6, at_zero=at_zero
                        )
                        self.assertTrue(run.check())
                        suggestion_count += 1
        self.assertGreater(suggestion_count, 15)

    def test_bias_update_is_named_although_first_x_is_zero(self):
        run = run_custom_loop(*AND_DATASET, {BIAS_UPDATE: "b = b + y"}, rate=0.1)
        self.assertEqual(
            str(run.check()).splitlines(),
            [
                "The loop deviates at pass 1, row 0: x = (0, 0), y = -1, a = 0.",
                "expected w = (0, 0), b = -0.1, at rate 0.1",
                "recorded w = (0, 0), b = -1",
                "Cause: the bias update adds 1*y, but should add 0.1*y.",
            ],
        )
        run = run_custom_loop(*AND_DATASET, DOUBLE_BIAS_UPDATE)
        self.assertOnlyCause(run, "adds 2*y, but should add 1*y")

    def test_reversed_sign_is_named(self):
        for X, Y in [AND_DATASET, THREE_POINT_DATASET]:
            with self.subTest(X=X):
                self.assertOnlyCause(run_custom_loop(X, Y, REVERSED_SIGN), "wrong sign")

    def test_missing_label_in_the_test_is_named(self):
        run = run_custom_loop(*OR_DATASET, {TEST: "a <= 0"})
        self.assertOnlyCause(run, "y is missing from the test")

    def test_accumulated_activation_is_named_and_no_convention_is(self):
        self.assertOnlyCause(
            run_custom_loop(*AND_DATASET, RESET_ONCE_A_PASS), "never reset"
        )

    def test_stale_activations_are_named(self):
        self.assertOnlyCause(run_custom_loop([[3], [1]], [-1, 1], STALE, w=[1]), "stale")

    def test_missing_bias_update_is_named_before_use_bias(self):
        run = run_custom_loop(*THREE_POINT_DATASET, NO_BIAS_UPDATE)
        self.assertOnlyCause(run, "Cause: line 8, b = b + rate*y, is missing.")

    def test_missing_bias_update_fails_when_the_rate_is_uncertain(self):
        for scale in [1, 0.1, 0.01]:
            with self.subTest(scale=scale):
                X = [[3e-5 * scale], [1e-5 * scale]]
                run = run_custom_loop(X, [1, -1], NO_BIAS_UPDATE, 0.1, w=[0.5], b=0.5)
                self.assertDeviationAt(run, (1, 1), "line 8")

    def test_convention_at_zero_is_named_for_ints_and_exact_floats(self):
        for rate in [1, 1.0]:
            with self.subTest(rate=rate):
                run = run_custom_loop(*OR_DATASET, FIRES_AT_ZERO, rate)
                self.assertDeviationAt(run, (1, 2))
                self.assertOnlyCause(run, "Hyperplane(w, b, at_zero=+1)")
        run = run_custom_loop(*THREE_POINT_DATASET, at_zero=+1)
        self.assertDeviationAt(run, (1, 0), "without at_zero")

    def test_strict_test_is_no_float_tie_and_no_convention(self):
        run = run_custom_loop([[0.3], [0.1]], [1, -1], STRICT_TEST, rate=0.1, w=[0.0])
        self.assertDeviationAt(run, (1, 0), "y*a < 0")
        self.assertNotIn("at_zero", str(run.check()))

    def test_cause_is_withdrawn_when_a_later_step_contradicts_it(self):
        run = run_custom_loop(*XOR_DATASET, DOUBLE_BIAS_UPDATE, passes=300)
        self.assertOnlyCause(run, "the bias update")
        run.record(0, [9, 9], 9)
        self.assertEqual(get_cause_lines(run.check()), [])


class TestDeviationMessage(CheckTestCase):
    def test_change_that_is_no_multiple_of_x_gets_no_rate(self):
        run = Run(Hyperplane([0, 0], 0), [[2, 6]], [1])
        run.record(0, [6, 0], 3)
        self.assertDeviationAt(run, (1, 0), "multiple of y*x = (2, 6)", "w = (6, 0), b = 3")
        self.assertNotIn("rate", str(run.check()))

    def test_unknown_bug_gets_only_what_differs(self):
        for name, location, difference in [
            ("b updated by a 0/1 label", (1, 2), "w is correct and b is not."),
            ("weight decay", (1, 2), "b is correct and w is not."),
            ("b updated at every step", (1, 1), "correctly, but the loop made an update."),
        ]:
            with self.subTest(name):
                run = run_custom_loop(*THREE_POINT_DATASET, UNKNOWN_BUGS[name])
                self.assertDeviationAt(run, location)
                self.assertEndsWith(str(run.check()), difference)

    def test_wrong_bias_is_found_beside_large_weights(self):
        run = run_custom_loop([[3e9, 1], [1e9, 2]], [1, -1], DOUBLE_BIAS_UPDATE, 0.1)
        self.assertDeviationAt(run, (1, 0), "the bias update")

    def test_ints_and_fractions_are_compared_exactly(self):
        bug = {BIAS_UPDATE: "b = b + rate * y + 1"}
        for rate in [10**30, Fraction(10**30, 3)]:
            with self.subTest(rate=rate):
                run = run_custom_loop(*THREE_POINT_DATASET, bug, rate)
                self.assertDeviationAt(run, (1, 0), "w is correct and b is not.")
                _, expected, recorded, _ = str(run.check()).splitlines()
                self.assertNotIn(recorded.partition("b = ")[2], expected)

    def test_given_rate_is_not_inferred(self):
        run = Run(Perceptron(), *THREE_POINT_DATASET, rate=1)
        run_custom_loop(*THREE_POINT_DATASET, rate=2, run=run)
        self.assertDeviationAt(run, (1, 0), "at rate 1\n", "Neither w nor b")
        self.assertRaisesWithMessage(
            ValueError, partial(dual, run), "no dual form", "1*y*x"
        )

    def test_long_vector_is_shown_where_it_differs(self):
        run = Run(Perceptron(), [[0.25] * 784], [1], rate=1)
        run.record(0, [0.25] * 783 + [0], 1)
        self.assertDeviationAt(run, (1, 0), "w[783] = 0.25, b = 1", "w[783] = 0, b = 1")
        self.assertLess(len(str(run.check())), 300)


class TestPassStructure(CheckTestCase):
    def test_repeated_rows_are_mentioned_and_are_no_failure(self):
        run = Run(Hyperplane([0], 0), [[2], [-1]], [1, -1])
        for row in [0, 0, 1]:  # a = 0, 5, -1
            run.record(row, [2], 1)
        self.assertTrue(run.check())
        self.assertIn("Pass 1 repeats a row", str(run))

    def test_repeated_rows_hide_no_later_bug(self):
        run = Run(Hyperplane([0], 0), [[2], [-1]], [1, -1])
        run.record(0, [2], 1)
        run.record(0, [2], 1)
        run.record(1, [3], 0)
        self.assertDeviationAt(run, (1, 1), "expected w = (2), b = 1, with no update")

    def test_sampling_with_replacement_passes(self):
        sample = "((i, (X[i], Y[i])) for i in Random(pass_index).choices(range(4), k=4))"
        run = run_custom_loop(*XOR_DATASET, {"enumerate(zip(X, Y))": sample})
        self.assertTrue(run.check())
        self.assertIn("sampling with replacement", str(run.check()))

    def test_skipped_row_fails(self):
        run = run_custom_loop(*THREE_POINT_DATASET, {"zip(X, Y))": "zip(X[:-1], Y))"})
        self.assertDeviationAt(run, (1, 1), "only 2 of the 3 rows")

    def test_pass_was_clean_inside_the_inner_loop_fails(self):
        bug = {"    if run.pass": "        if run.pass", "  break": "      break"}
        run = run_custom_loop(*THREE_POINT_DATASET, bug)
        self.assertDeviationAt(run, (2, 1), "only 1 of the 3 rows", "below the inner loop")

    def test_wrong_step_is_reported_before_an_earlier_incomplete_pass(self):
        run = Run(Hyperplane([1], 0), [[2], [-1]], [1, -1])
        run.record(0, [1], 0)
        run.pass_was_clean([1], 0)
        run.record(1, [5], 5)
        self.assertDeviationAt(run, (2, 1), "only 1 of the 2 rows")


class TestPrinting(CheckTestCase):
    def test_html_escapes_the_message_and_other_formats_omit_it(self):
        table = run_custom_loop(*THREE_POINT_DATASET, STRICT_TEST).table()
        self.assertRegex(table._repr_html_(), r"(?s)</table><pre>.*y\*a &lt; 0.*</pre>$")
        self.assertNotIn("deviates", table.markdown() + table.latex() + str(list(table)))

    def test_correct_loop_prints_as_train_does(self):
        actual = run_custom_loop(*AND_DATASET)
        _, expected = train_model(*AND_DATASET)
        self.assertEqual(str(actual), str(expected))
        self.assertEqual(str(actual.table()), str(expected.table()))
        self.assertEqual(actual.table()._repr_html_(), expected.table()._repr_html_())

    def test_early_stop_reports_the_remaining_mistakes_and_the_next_update(self):
        # The loop stops when its last row is correct, as it is in pass 2.
        bug = NO_BIAS_UPDATE | {"clean(w, b):": "clean(w, b) or y * a > 0:"}
        run = run_custom_loop(*OR_DATASET, bug, rate=0.1, b=-0.5, use_bias=False)
        self.assertEqual(
            str(run).splitlines(),
            [
                "Not converged: the loop stopped after 2 passes and 5 updates.",
                "The final hyperplane has 2 mistakes, "
                "so another pass would update at row 1.",
            ],
        )

    def test_printing_after_every_pass_is_linear(self):
        def count_tests(bug, passes):
            with patch.object(rules, "is_mistake", wraps=rules.is_mistake) as test:
                run_custom_loop(*XOR_DATASET, bug, passes=passes)
            return test.call_count

        printing = {"run.pass_was_clean(w, b)": "run.pass_was_clean(w, b) or not str(run)"}
        never_closed = {"run.pass_was_clean(w, b)": "not str(run)"}
        for bug in [printing, printing | DOUBLE_BIAS_UPDATE, never_closed]:
            with self.subTest(bug):
                self.assertLess(count_tests(bug, 200), 2.1 * count_tests(bug, 100))

    def test_checked_run_can_be_pickled(self):
        run = run_custom_loop(*XOR_DATASET, passes=300)
        self.assertTrue(run.check())
        run.record(0, [0, 0], 0)  # it should have updated
        self.assertIn("pass 301, row 0", str(pickle.loads(pickle.dumps(run))))

    def test_step_that_pass_was_clean_replaces_is_checked_again(self):
        run = Run(Hyperplane([0], 0), [[3]], [1], rate=1)
        run.record(0, [6], 1)
        self.assertFalse(run.check())
        run.pass_was_clean([3], 1)
        self.assertTrue(run.check())

    def test_memory_does_not_grow_with_the_passes(self):
        def measure_peak_memory(passes):
            _, run = train_model(*XOR_DATASET, passes)
            tracemalloc.start()
            self.addCleanup(tracemalloc.stop)
            self.assertTrue(run.check())
            _, peak = tracemalloc.get_traced_memory()
            tracemalloc.stop()
            return peak

        self.assertLess(measure_peak_memory(400), measure_peak_memory(20) + 2000)
