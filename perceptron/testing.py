"""Test an implementation of the perceptron algorithm, by differential testing.

Differential testing calls two implementations with the same inputs, and compares their
results. Here the reference is `Perceptron.train`. The inputs go from small to large, so the
first counterexample is short enough to trace by hand.
"""

import io
import random
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from itertools import islice, permutations
from operator import add
from typing import Any, NamedTuple

from perceptron._formatting.formulas import (
    format_significant,
    format_vector,
)
from perceptron._formatting.text import format_count, format_value
from perceptron._input.arguments import check_bias, check_vector
from perceptron.geometry import Hyperplane
from perceptron.history import Run
from perceptron.model import Perceptron
from perceptron.theory import separability

DATASET_COUNT = 200
MAX_SAMPLES = 6
MAX_FEATURES = 3
MAX_PASSES = 6
ELEMENTS: list[float] = [-3, -2, -1, 0, 1, 2, 3, 4, -1.5, -0.5, 0.5, 2.5]
RELATIVE_TOLERANCE = 1e-4  # far above float32's rounding error, and far below one update
LONG_RUN_PASSES = 100  # to recognize the result for another maxiter
REPEAT_COUNT = 20  # calls that are repeated in order to detect randomness

type Implementation = Callable[[list[list[float]], list[int], int], Any]
type ParameterList = list[float]  # the weights, and then the bias


class TrainingInput(NamedTuple):
    """The arguments of one call."""

    X: list[list[float]]
    y: list[int]
    maxiter: int

    def copy_arguments(self) -> TrainingInput:
        """Return the same arguments in new lists."""
        return TrainingInput([x.copy() for x in self.X], self.y.copy(), self.maxiter)


POSITIVE_INPUT = TrainingInput([[2, 3]], [1], 1)
NEGATIVE_INPUT = TrainingInput([[2, 3]], [-1], 1)
ZERO_INPUTS = [TrainingInput([[0, 0]], [1], 1), TrainingInput([[0, 0]], [-1], 1)]


@dataclass(frozen=True, repr=False)
class ImplementationResult:
    """The result of `check_implementation`. It is true if there is no counterexample."""

    counterexample: TrainingInput | None
    message: str

    def __bool__(self) -> bool:
        return self.counterexample is None

    def __repr__(self) -> str:
        return self.message


class CallError(Exception):
    """A call with `training_input` that gave no valid (w, b), for `reason`."""

    def __init__(self, training_input: TrainingInput, reason: str) -> None:
        self.training_input = training_input
        self.reason = reason


def check_implementation(train: Callable[..., Any]) -> ImplementationResult:
    """Test a function `train(X, y, maxiter)` that returns `(w, b)`, without changing it.

    >>> def train(X, Y, maxiter):
    ...     w, b = [0] * len(X[0]), 0
    ...     for x, y in list(zip(X, Y)) * maxiter:
    ...         if y * (sum(wi * xi for wi, xi in zip(w, x)) + b) <= 0:
    ...             w, b = [wi + y * xi for wi, xi in zip(w, x)], b + 2 * y  # a bug
    ...     return w, b
    >>> check_implementation(train)
    Failed: train([[2, 3]], [1], 1)
    expected w = (2, 3), b = 1
    returned w = (2, 3), b = 2
    w is correct and b is not.

    The result is true if every input matches. Its `.counterexample` is the first failing
    `(X, y, maxiter)`, or None, so `train(*result.counterexample)` repeats the failure. X is
    a list of lists, and y a list of -1 and +1; a lambda adapts any other signature. What
    `train` prints is discarded.

    `train` must start from zero and take the rows in order. Any learning rate and any
    `at_zero` are accepted, and reported. No input has a = 0 after its first update, so
    floating-point error cannot fail correct code. An exception, a result of the wrong shape
    or a modified argument is a failure. For code that is random by design, use `Run`.

    The inputs have up to 6 rows, 3 features and 6 passes, so a bug that needs more is
    missed. There is no timeout: if `train` never returns, neither does this call.
    """
    if not callable(train):
        raise TypeError(
            f"train is {format_value(train)}, but must be a function; pass it without "
            "calling it: check_implementation(train)"
        )
    # If `train` uses `random`, the result is still repeatable, and the state is restored.
    random_state = random.getstate()
    try:
        random.seed(0)
        with redirect_stdout(io.StringIO()):
            return _find_counterexample(train)
    except CallError as error:
        return _build_failure(error.training_input, [error.reason])
    finally:
        random.setstate(random_state)


def _find_counterexample(train: Implementation) -> ImplementationResult:
    reference = _infer_reference(train)
    training_inputs = _generate_inputs(reference.at_zero)
    for training_input in training_inputs:
        expected = reference.compute_parameters(training_input)
        actual = _call_implementation(train, training_input)
        if not _are_close(actual, expected):
            lines = _describe_mismatch(train, reference, training_input, actual)
            return _build_failure(training_input, lines)
    convention = "a = 0 as a mistake"
    if reference.at_zero is not None:
        convention = f"at_zero={reference.at_zero:+}"
    message = (
        f"Passed: {len(training_inputs)} inputs match the perceptron "
        f"algorithm, with learning rate {reference.rate:g} and {convention}."
    )
    return ImplementationResult(None, message)


def _call_implementation(
    train: Implementation, training_input: TrainingInput
) -> ParameterList:
    """Return the w and b that `train` returns, or raise CallError."""
    arguments = training_input.copy_arguments()
    try:
        result = train(*arguments)
    except (Exception, SystemExit) as error:
        reason = f"raised {type(error).__name__}: {error}"
        raise CallError(training_input, reason) from error
    if repr(arguments) != repr(training_input):
        reason = f"modified its arguments, to X = {arguments.X}, y = {arguments.y}."
        raise CallError(training_input, reason)
    n_features = len(training_input.X[0])
    try:
        w, b = result
        return list(map(float, [*check_vector(w, "w", n_features), check_bias(b)]))
    except TypeError, ValueError, OverflowError:
        reason = (
            f"returned {format_value(result)}\nIt must return (w, b): a list of "
            f"{format_count(n_features, 'finite number')}, and then one number."
        )
        raise CallError(training_input, reason) from None


def _are_close(actual: ParameterList, expected: ParameterList) -> bool:
    return not _find_mismatched_indices(actual, expected)


def _find_mismatched_indices(actual: ParameterList, expected: ParameterList) -> list[int]:
    tolerance = RELATIVE_TOLERANCE * max(map(abs, expected))
    return [j for j in range(len(expected)) if abs(actual[j] - expected[j]) > tolerance]


# The reference implementation, and the inputs.


class Reference(NamedTuple):
    """`Perceptron.train`, with the conventions of the function under test."""

    rate: float
    at_zero: int | None

    def train_model(self, training_input: TrainingInput) -> Run:
        """Return the run for `training_input`, from zero."""
        return Perceptron(at_zero=self.at_zero).train(*training_input, rate=self.rate)

    def compute_parameters(self, training_input: TrainingInput) -> ParameterList:
        """Return the expected result for `training_input`."""
        return _get_parameters(self.train_model(training_input).hyperplane)


def _get_parameters(hyperplane: Hyperplane) -> ParameterList:
    return list(map(float, [*hyperplane.weights, hyperplane.bias]))


def _infer_reference(train: Implementation) -> Reference:
    """Infer the conventions from the first step, which has a = 0, for each label."""
    positive = _call_implementation(train, POSITIVE_INPUT)
    negative = _call_implementation(train, NEGATIVE_INPUT)
    at_zero = None
    if any(positive) != any(negative):  # the label that made no update is the output at 0
        at_zero = -1 if any(positive) else +1
    w1, w2, b = positive if any(positive) else negative
    [[x1, x2]] = POSITIVE_INPUT.X
    is_multiple_of_x = w1 != 0 and _are_close([w2 / x2], [w1 / x1])
    rate = abs(w1 / x1 if is_multiple_of_x else b)
    if not 1e-100 < rate < 1e100:  # no usable rate
        rate = 1
    return Reference(float(f"{rate:.6g}"), at_zero)


@cache
def _generate_inputs(at_zero: int | None) -> list[TrainingInput]:
    """Return the same random inputs each time, with the simplest first."""
    rng = random.Random(0)
    ranked_inputs = []
    for _ in range(DATASET_COUNT):
        n_samples = rng.randint(1, MAX_SAMPLES)
        n_features = rng.randint(1, MAX_FEATURES)
        X = [rng.choices(ELEMENTS, k=n_features) for _ in range(n_samples)]
        y = rng.choices([-1, 1], k=n_samples)
        run = Perceptron(at_zero=at_zero).train(X, y, MAX_PASSES)
        if _has_tie(run):
            continue
        # Inseparable inputs go last: on those, code that ignores maxiter never returns.
        is_inseparable = not separability(X, y)
        for maxiter in range(1, run.passes + 1):
            rank = is_inseparable, n_samples, maxiter, n_features
            ranked_inputs.append((rank, TrainingInput(X, y, maxiter)))
    random_inputs = [training_input for _, training_input in sorted(ranked_inputs)]
    return [POSITIVE_INPUT, NEGATIVE_INPUT, *random_inputs]


def _has_tie(run: Run) -> bool:
    """Return whether a = 0 after the first update, where rounding could change the test."""
    has_updated = False
    for step in run.steps():
        if has_updated and step.activation == 0:
            return True
        if step.mistake:
            has_updated = True
    return False


# The report of a failure.


def _describe_mismatch(
    train: Implementation,
    reference: Reference,
    training_input: TrainingInput,
    actual: ParameterList,
) -> list[str]:
    """Return lines with the expected and `actual` results, and what those show."""
    results = (_call_implementation(train, training_input) for _ in range(REPEAT_COUNT))
    if any(result != actual for result in results):
        return [
            "Two equal calls gave different results: it is random, or it keeps state",
            "between calls. For code that is random by design, use Run and run.check().",
        ]
    expected = _format_parameters(reference.compute_parameters(training_input))
    if reference.rate != 1:
        expected += f", at learning rate {reference.rate:g}"
    if reference.at_zero is not None:
        expected += f", with at_zero={reference.at_zero:+}"
    observations = _iter_observations(train, reference, training_input, actual)
    first_observation = islice(observations, 1)
    return [
        f"expected {expected}",
        f"returned {_format_parameters(actual)}",
        *first_observation,
    ]


def _iter_observations(
    train: Implementation,
    reference: Reference,
    training_input: TrainingInput,
    actual: ParameterList,
) -> Iterator[str]:
    """Yield what is true of the wrong result `actual`, the most specific fact first."""
    X, y, maxiter = training_input
    expected = reference.compute_parameters(training_input)
    if _are_close(actual, [-value for value in expected]):
        yield "It returned the expected result, negated."

    long_run = reference.train_model(TrainingInput(X, y, LONG_RUN_PASSES))
    pass_results = {step.pass_number: step.after for step in long_run.steps()}
    for pass_number, hyperplane in pass_results.items():
        if _are_close(actual, _get_parameters(hyperplane)):
            yield f"That is the correct result for maxiter={pass_number}, not {maxiter}."

    if training_input in (POSITIVE_INPUT, NEGATIVE_INPUT):  # a wrong start fails on these
        # On x = 0, w keeps its initial value, and so does b for one of the two labels.
        starts = [_call_implementation(train, zero_input) for zero_input in ZERO_INPUTS]
        (*w, _), (*other_w, _) = starts
        if any(w) and w == other_w:
            yield f"w starts at {format_vector(w, format_significant)}, not at zero."
        for *_, b in starts:
            model = Perceptron(bias=b, at_zero=reference.at_zero)
            run = model.train(X, y, maxiter, rate=reference.rate)
            if _are_close(actual, _get_parameters(run.hyperplane)):
                yield f"That is the correct result if b starts at {b:g}, not 0."

    *_, last = reference.train_model(training_input).steps()
    before = _get_parameters(last.before)
    update = [reference.rate * last.y * element for element in [*last.x, 1]]
    last_row = f"The last row (y = {last.y:+}, a = {last.activation:g})"
    if last.mistake and _are_close(actual, before):
        yield f"{last_row} is a mistake, but its update is missing."
    if not last.mistake and _are_close(actual, list(map(add, before, update))):
        yield f"{last_row} is no mistake, but it got an update."

    for order in permutations(range(len(X))):
        reordered = TrainingInput([X[i] for i in order], [y[i] for i in order], maxiter)
        if _are_close(actual, reference.compute_parameters(reordered)):
            yield f"That is the correct result for the row order {list(order)}."

    bias_index = len(expected) - 1
    mismatched_indices = _find_mismatched_indices(actual, expected)
    if mismatched_indices == [bias_index]:
        yield "w is correct and b is not."
    if bias_index not in mismatched_indices:
        yield "b is correct and w is not."


def _build_failure(training_input: TrainingInput, lines: list[str]) -> ImplementationResult:
    X, y, maxiter = training_input
    message = "\n".join([f"Failed: train({X}, {y}, {maxiter})", *lines])
    return ImplementationResult(training_input.copy_arguments(), message)


def _format_parameters(parameters: ParameterList) -> str:
    *w, b = parameters
    return f"w = {format_vector(w, format_significant)}, b = {format_significant(b)}"
