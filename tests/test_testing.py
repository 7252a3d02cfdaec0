"""`check_implementation` accepts every correct submission, and rejects each buggy one."""

import io
import random
import sys
from contextlib import redirect_stdout
from fractions import Fraction
from functools import partial
from random import Random

from perceptron import Perceptron, check_implementation
from tests.oracle import compute_reference_steps
from tests.support import TestCase, import_or_skip, patch_source

# A student's function. A variant is made by replacing some of its text.
SUBMISSION = """
def train(X, Y, maxiter):
    w = [0] * len(X[0])
    b = 0
    for _ in range(maxiter):
        converged = True
        for x, y in zip(X, Y):
            a = sum(wi * xi for wi, xi in zip(w, x)) + b
            if y * a <= 0:
                w = [wi + rate * y * xi for wi, xi in zip(w, x)]
                b = b + rate * y
                converged = False
        if converged:
            break
    return w, b
"""
PASS_START = "        converged = True\n"
TEST = "y * a <= 0"
BIAS_UPDATE = "b = b + rate * y"
NO_EARLY_STOPPING = {"if converged:": "if False:"}
CONVENTIONS = {
    None: {},
    1: {TEST: "(1 if a >= 0 else -1) != y"},
    -1: {TEST: "(1 if a > 0 else -1) != y"},
}
# Each bug has its replacements, and a phrase of its message.
BUGS = {
    "rate left off b": ({BIAS_UPDATE: "b = b + y"}, "w is correct and b is not."),
    "b updated twice": (
        {BIAS_UPDATE: "b = b + 2 * rate * y"},
        "w is correct and b is not.",
    ),
    "b never updated": ({BIAS_UPDATE: "pass"}, "w is correct and b is not."),
    "b updated for each feature": (
        {BIAS_UPDATE: "b = b + len(x) * rate * y"},
        "w is correct and b is not.",
    ),
    "sign reversed": ({"wi + rate": "wi - rate", "b + rate": "b - rate"}, "negated"),
    "y missing from the test": ({TEST: "a <= 0"}, "The last row (y = -1"),
    "strict test": ({TEST: "y * a < 0"}, "a = 0) is a mistake, but its update"),
    "a reset once a pass": (
        {PASS_START: PASS_START + "        a = 0\n", "a = sum": "a += sum"},
        "The last row",
    ),
    "stale activations": (
        {
            PASS_START: PASS_START + "        v, c = w, b\n",
            "zip(w, x)) + b": "zip(v, x)) + c",
        },
        "The last row",
    ),
    "w changed by no multiple of x": (
        {"zip(w, x)]": "zip(w, [x[-1]] + [0] * len(x))]"},
        "b is correct and w is not.",
    ),
    "return b, w": ({"return w, b": "return b, w"}, "It must return (w, b)"),
    "maxiter ignored": ({"range(maxiter)": "iter(int, 1)"}, "result for maxiter="),
    "one pass too many": ({"range(maxiter)": "range(maxiter + 1)"}, "maxiter=2, not 1."),
    "return inside the pass loop": (
        {"    return w, b": "        return w, b", "break": "pass"},
        "result for maxiter=1, not",
    ),
    "flag from the last sample only": (
        {"            a = sum": "            converged = True\n            a = sum"},
        "result for maxiter=1, not",
    ),
    "w and b reset each pass": (
        {PASS_START: PASS_START + "        w, b = [0] * len(w), 0\n"},
        "result for maxiter=1, not",
    ),
    "last sample skipped": ({"zip(X, Y)": "zip(X[:-1], Y)"}, "its update is missing"),
    "rows reversed": ({"zip(X, Y)": "zip(X[::-1], Y[::-1])"}, "row order [1, 0]"),
    "0/1 predictions against -1/+1 labels": (
        {TEST: "int(a >= 0) != y"},
        "is no mistake, but it got an update",
    ),
    "w does not start at zero": (
        {"[0] * len": "[1] * len"},
        "w starts at (1, 1), not at zero.",
    ),
    "b does not start at zero": ({"    b = 0": "    b = -1"}, "if b starts at -1, not"),
    "two features assumed": ({"a = sum": "x[1]; a = sum"}, "raised IndexError"),
    "exit at convergence": ({"break": "raise SystemExit"}, "raised SystemExit"),
    "constant appended to X": (
        {"    return": "    X[0].append(1)\n    return"},
        "modified its arguments, to X = [[2, 3, 1]]",
    ),
    "residue returned": ({"return w, b": "return [0] * len(w), 2**-54"}, "w is not"),
    "huge values returned": ({"return w, b": "return w[:-1] + [1e308], 1e308"}, "1e+308"),
    "no return": ({"return w, b": "pass"}, "returned None\nIt must return (w, b)"),
    "NaN returned": ({"return w, b": "return w, float('nan')"}, "returned ([0.2,"),
}


def build_submission(replacements, rate=1):
    namespace = {"rate": rate}
    exec(patch_source(SUBMISSION, replacements), namespace)
    return namespace["train"]


class TestCorrectSubmissions(TestCase):
    def assertPasses(self, train, conventions):
        result = check_implementation(train)
        self.assertTrue(result, result)
        self.assertIsNone(result.counterexample)
        self.assertEndsWith(str(result), f"with learning rate {conventions}.")

    def test_lists_with_and_without_early_stopping_pass(self):
        self.assertPasses(build_submission({}), "1 and a = 0 as a mistake")
        self.assertPasses(build_submission(NO_EARLY_STOPPING), "1 and a = 0 as a mistake")

    def test_random_rates_and_every_convention_pass(self):
        rng = Random(70)
        for at_zero in [None, 1, -1] * 4:
            rate = rng.choice([0.1, 0.01, 1 / 3, Fraction(2, 7), 10 ** rng.uniform(-9, 9)])
            convention = f"at_zero={at_zero:+}" if at_zero else "a = 0 as a mistake"
            with self.subTest(rate=rate, at_zero=at_zero):
                train = build_submission(CONVENTIONS[at_zero], rate)
                self.assertPasses(train, f"{float(rate):g} and {convention}")

    def test_numpy_in_float64_and_float32_passes(self):
        np = import_or_skip("numpy")

        def train(X, y, maxiter, dtype, rate):
            w = np.zeros(len(X[0]), dtype)
            b = dtype(0)
            for _ in range(maxiter):
                for xi, yi in zip(np.array(X, dtype), np.array(y, dtype)):
                    if yi * (w @ xi + b) <= 0:
                        w += rate * yi * xi
                        b += rate * yi
            return w, b

        for dtype in [np.float64, np.float32]:
            for rate in [0.01, 0.7, 3e-6]:
                with self.subTest(dtype=dtype, rate=rate):
                    submission = partial(train, dtype=dtype, rate=rate)
                    self.assertPasses(submission, f"{rate:g} and a = 0 as a mistake")

    def test_binary_labels_with_bias_folded_into_w_pass(self):
        def train(X, targets, epochs):
            w = [0.0] * (len(X[0]) + 1)
            for _ in range(epochs):
                for x, target in zip(X, targets):
                    output = int(sum(wi * xi for wi, xi in zip(w, [1, *x])) > 0)
                    w = [wi + 0.1 * (target - output) * xi for wi, xi in zip(w, [1, *x])]
            return w[1:], w[0]

        self.assertPasses(
            lambda X, y, maxiter: train(X, [int(label > 0) for label in y], maxiter),
            "0.1 and at_zero=-1",
        )

    def test_class_with_fit_passes_at_twice_its_eta(self):
        np = import_or_skip("numpy")

        class Classifier:
            def __init__(self, eta, n_iter):
                self.eta = eta
                self.n_iter = n_iter

            def fit(self, X, y):
                self.w_ = np.zeros((X.shape[1], 1))
                self.b_ = np.zeros(1)
                for _ in range(self.n_iter):
                    for xi, target in zip(X, y):
                        prediction = np.where(xi @ self.w_ + self.b_ >= 0, 1, -1)
                        self.w_[:, 0] += self.eta * (target - prediction) * xi
                        self.b_ += self.eta * (target - prediction)
                return self.w_, self.b_

        self.assertPasses(
            lambda X, y, maxiter: Classifier(0.1, maxiter).fit(np.array(X), np.array(y)),
            "0.2 and at_zero=+1",
        )


class TestBuggySubmissions(TestCase):
    def test_each_bug_fails_with_its_observation(self):
        for name, (replacements, phrase) in BUGS.items():
            with self.subTest(name):
                result = check_implementation(build_submission(replacements, rate=0.1))
                self.assertFalse(result)
                X, y, maxiter = result.counterexample
                self.assertStartsWith(str(result), f"Failed: train({X}, {y}, {maxiter})\n")
                self.assertIn(phrase, str(result))
                self.assertLessEqual(len(str(result).splitlines()), 4)
                self.assertLessEqual(len(X), 3, "it should be easy to trace by hand")

    def test_counterexample_differs_from_the_oracle(self):
        for name in ["y missing from the test", "stale activations", "maxiter ignored"]:
            with self.subTest(name):
                train = build_submission(BUGS[name][0])
                result = check_implementation(train)
                last_step = compute_reference_steps(*result.counterexample)[-1]
                self.assertNotEqual(
                    train(*result.counterexample), (last_step.w, last_step.b)
                )
                self.assertIn(f"b = {last_step.b}\nreturned", str(result))

    def test_integer_array_that_truncates_fails(self):
        np = import_or_skip("numpy")

        def train(X, Y, maxiter):
            w = np.array([0] * len(X[0]))
            b = 0
            for x, y in list(zip(X, Y)) * maxiter:
                if y * (w @ x + b) <= 0:
                    w[:] = w + y * np.array(x)
                    b += y
            return w, b

        self.assertEndsWith(str(check_implementation(train)), "b is correct and w is not.")

    def test_fraction_of_a_float_is_not_a_bug(self):
        train = build_submission({"y * xi for": "y * type(rate)(xi) for"}, Fraction(1, 10))
        self.assertTrue(check_implementation(train))

    def test_failure_names_conventions_that_are_not_the_default(self):
        train = build_submission(CONVENTIONS[1] | {BIAS_UPDATE: "pass"}, rate=0.5)
        self.assertEqual(
            str(check_implementation(train)).splitlines(),
            [
                "Failed: train([[2, 3]], [-1], 1)",
                "expected w = (-1, -1.5), b = -0.5, at learning rate 0.5, with at_zero=+1",
                "returned w = (-1, -1.5), b = 0",
                "w is correct and b is not.",
            ],
        )

    def test_random_code_points_to_run(self):
        for replacements in [
            {"    b = 0": "    import random; b = random.random()"},
            {"zip(X, Y)": "__import__('random').sample([*zip(X, Y)], len(X))"},
        ]:
            with self.subTest(replacements):
                result = check_implementation(build_submission(replacements))
                self.assertRegex(str(result), "(?s)Two equal calls gave different.*Run")


class TestCheckImplementation(TestCase):
    def test_argument_that_is_not_callable_raises(self):
        call = partial(check_implementation, ([2, 3], 1))
        self.assertRaisesWithMessage(TypeError, call, "train is ([2, 3], 1)", "function")

    def test_result_is_repeatable_and_random_state_is_restored(self):
        train = build_submission({"    b = 0": "    import random; b = random.random()"})
        results = []
        for seed in [1, 2]:
            random.seed(seed)
            state = random.getstate()
            results.append(check_implementation(train))
            self.assertEqual(random.getstate(), state)
        self.assertEqual(results[0], results[1])

    def test_mutating_a_counterexample_does_not_change_later_inputs(self):
        train = build_submission(BUGS["b never updated"][0])
        check_implementation(train).counterexample.X[0][0] = 99
        self.assertEqual(check_implementation(train).counterexample, ([[2, 3]], [1], 1))

    def test_printed_output_is_discarded(self):
        train = build_submission({"    return": "    print(w)\n    return"})
        with redirect_stdout(io.StringIO()) as output:
            self.assertTrue(check_implementation(train))
            self.assertIs(sys.stdout, output)
        self.assertEqual(output.getvalue(), "")

    def test_inputs_are_varied_have_no_ties_and_end_with_the_inseparable(self):
        train = build_submission({})
        inputs = []
        check_implementation(
            lambda *arguments: inputs.append(arguments) or train(*arguments)
        )
        self.assertEqual({len(X[0]) for X, _, _ in inputs}, {1, 2, 3})
        elements = {element for X, _, _ in inputs for x in X for element in x}
        self.assertLessEqual({-1, 0, 0.5}, elements)
        for X, y, maxiter in inputs:
            _, *later_steps = compute_reference_steps(X, y, maxiter)
            self.assertNotIn(0, [step.activation for step in later_steps], (X, y, maxiter))
        converges = [Perceptron().train(X, y, 500).converged for X, y, _ in inputs]
        self.assertEqual(converges, sorted(converges, reverse=True))
        self.assertGreater(converges.count(False), 20)
