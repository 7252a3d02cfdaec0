"""Data and helpers that several test files share."""

import importlib
import os
import subprocess
import sys
import unittest
from decimal import Decimal
from fractions import Fraction
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from perceptron import Perceptron
from tests import oracle

REPOSITORY_ROOT = Path(__file__).resolve().parent.parent
DOC_PATHS = [REPOSITORY_ROOT / "README.md", *sorted(REPOSITORY_ROOT.glob("examples/*.md"))]
MODULE_PATHS = sorted(
    [*REPOSITORY_ROOT.glob("perceptron/**/*.py"), *REPOSITORY_ROOT.glob("examples/*.py")]
)
THREE_POINT_DATASET = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
GATE_INPUTS = [[0, 0], [0, 1], [1, 0], [1, 1]]
AND_DATASET = GATE_INPUTS, [-1, -1, -1, 1]
OR_DATASET = GATE_INPUTS, [-1, 1, 1, 1]
XOR_DATASET = GATE_INPUTS, [-1, 1, 1, -1]


def get_module_name(path):
    return ".".join(path.relative_to(REPOSITORY_ROOT).with_suffix("").parts).removesuffix(
        ".__init__"
    )


def run_python(*arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, cwd=REPOSITORY_ROOT, capture_output=True, text=True, check=True
    ).stdout


def import_or_skip(name):
    """Import a peer library, or skip the test. CI requires every peer but torch."""
    try:
        return importlib.import_module(name)
    except ImportError:
        if os.environ.get("REQUIRE_PEERS") and name != "torch":
            raise
        raise unittest.SkipTest(f"needs {name}") from None


def patch_source(source, replacements):
    """Apply `replacements`, a dict from old text that occurs once to new text."""
    for old, new in replacements.items():
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def call_with_interrupt(call, event_index):
    """Raise KeyboardInterrupt at that call or return in `call`, and return if it did."""
    event_indices = count()
    caller = sys._getframe()

    def raise_interrupt(frame, event, arg):
        # Python handles a signal at a call or a return, but not before a C function.
        has_finished = frame is caller or (event == "return" and frame.f_back is caller)
        if event != "c_call" and not has_finished and next(event_indices) == event_index:
            raise KeyboardInterrupt

    try:
        sys.setprofile(raise_interrupt)
        call()
    except KeyboardInterrupt:
        return True
    finally:
        sys.setprofile(None)
    return False


def train_model(X, y, *args, **options):
    """Train a new Perceptron, and return it and its run."""
    model = Perceptron()
    return model, model.train(X, y, *args, **options)


def get_parameters(model):
    return list(model.weights), model.bias


def make_labels(rng, n_samples):
    return [rng.choice([-1, 1]) for _ in range(n_samples)]


def make_integer_dataset(rng, max_samples=8, max_features=3, max_magnitude=4):
    n_samples = rng.randint(1, max_samples)
    n_features = rng.randint(1, max_features)
    X = [
        [rng.randint(-max_magnitude, max_magnitude) for _ in range(n_features)]
        for _ in range(n_samples)
    ]
    return X, make_labels(rng, n_samples)


def make_gaussian_dataset(seed, n_samples, n_features):
    rng = Random(seed)
    X = [[rng.gauss(0, 1) for _ in range(n_features)] for _ in range(n_samples)]
    return X, make_labels(rng, n_samples)


def train_on_random_target(rng, n_samples):
    """Learn the line through two random points of the square, from `n_samples` more."""
    points = [[rng.uniform(-1, 1), rng.uniform(-1, 1)] for _ in range(n_samples + 2)]
    (p1, p2), (q1, q2), *X = points
    y = [1 if (q1 - p1) * (x2 - p2) > (q2 - p2) * (x1 - p1) else -1 for x1, x2 in X]
    return Perceptron().train(X, y, 10**6, restart=True, shuffle=True)


class TrainingCase(NamedTuple):
    """A dataset, a start and options, in the order of the oracle's parameters."""

    X: list
    y: list
    maxiter: int
    rate: object
    weights: list
    bias: object
    use_bias: bool
    at_zero: int | None
    restart: bool

    def create_model(self):
        options = {"use_bias": self.use_bias, "at_zero": self.at_zero}
        return Perceptron(weights=self.weights, bias=self.bias, **options)

    def train_model(self, model=None, **overrides):
        """Train `model`, or else a new one, and return the run."""
        model = model or self.create_model()
        options = {"maxiter": self.maxiter, "rate": self.rate, "restart": self.restart}
        return model.train(self.X, self.y, **options | overrides)

    def convert_expected(self, value):
        """Convert the Fraction `value` to the result type for this case's input."""
        elements = [element for x in self.X for element in x]
        types = set(map(type, [*elements, self.rate, *self.weights, self.bias]))
        if types & {Fraction, Decimal}:
            return value
        return float(value) if float in types or value.denominator > 1 else int(value)

    def compute_expected_steps(self):
        return oracle.compute_reference_steps(*self)


def generate_training_cases(case_count, seed):
    """Yield cases with small, short numbers, so that ties are common."""
    rng = Random(seed)
    converters = [
        lambda n: n,
        lambda n: n / 10,
        lambda n: n / 4,
        lambda n: Fraction(n, 3),
        lambda n: Decimal(n) / 10,
    ]
    subsets = [converters[:1], converters[:2], converters[1:2], converters[:3], converters]
    for _ in range(case_count):
        subset = rng.choice(subsets)

        def convert_number(integer, subset=subset):
            return rng.choice(subset)(integer)

        X, y = make_integer_dataset(rng, max_samples=5)
        max_start = rng.choice([0, 3])
        weights = [convert_number(rng.randint(-max_start, max_start)) for _ in X[0]]
        bias = convert_number(rng.randint(-max_start, max_start))
        yield TrainingCase(
            X=[list(map(convert_number, x)) for x in X],
            y=y,
            maxiter=rng.randint(1, 6),
            rate=convert_number(rng.randint(1, 3)),
            weights=weights,
            bias=bias,
            use_bias=rng.random() < 0.8,
            at_zero=rng.choice([None, None, 1, -1]),
            restart=rng.random() < 0.3,
        )


class TestCase(unittest.TestCase):
    def assertEqualWithType(self, actual, expected):
        """Assert equal values of the same type: int, float or Fraction."""
        if isinstance(expected, list | tuple):
            self.assertEqual(len(actual), len(expected))
            for pair in zip(actual, expected):
                self.assertEqualWithType(*pair)
        else:
            self.assertEqual(actual, expected)
            self.assertIsInstance(actual, type(expected))

    def assertRaisesWithMessage(self, exception_type, call, *phrases):
        with self.assertRaises(exception_type) as context:
            call()
        message = str(context.exception)
        self.assertTrue(message.isascii(), "some consoles could not print it")
        for phrase in phrases:
            self.assertIn(phrase, message)
