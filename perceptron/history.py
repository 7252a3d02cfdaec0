"""The record of training: a `Run`, which any loop can write and then read."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import log10
lazy from typing import Any

from perceptron._formatting.text import format_count
from perceptron._input import IntegerLike, LabelsLike, MatrixLike, ScalarLike, VectorLike
from perceptron._input.arguments import (
    check_bool,
    check_instance,
    check_positive,
    check_row_index,
)
from perceptron._input.datasets import check_X_y
from perceptron._numeric.ratios import Number, NumericResult
from perceptron._recording.options import TrainingOptions, iter_random_indices
from perceptron._recording.run_data import RunData
from perceptron.geometry import (
    Hyperplane,
    ModelLike,
    check_model,
)
from perceptron.vector import Exact, Vector, exact
lazy from perceptron._diagnostics.checker import RuleChecker
lazy from perceptron._diagnostics.messages import CheckResult, format_report
lazy from perceptron._diagnostics.summary import format_summary
lazy from perceptron._formatting.table import Table
lazy from perceptron.step import Step as Step
lazy from perceptron.step import build_table, iter_steps

type IndexedExample = tuple[int, Vector, int]  # row, x, y


class Run:
    """The record of a training loop. `train` returns one, and a custom loop can make one.

    A run starts from a model's weights, and knows no learning rule. The loop reports w
    and b after each step, and again after each pass (epoch):

    >>> X, Y = [[1], [-1]], [1, -1]
    >>> w, b = [0], 0
    >>> run = Run(Hyperplane(w, b), X, Y)
    >>> for _ in range(100):
    ...     for row, (x, y) in enumerate(zip(X, Y)):
    ...         if y * (w[0] * x[0] + b) <= 0:
    ...             w, b = [w[0] + y * x[0]], b + y
    ...         run.record(row, w, b)
    ...     if run.pass_was_clean(w, b):
    ...         break
    >>> run
    Converged: pass 2 had no mistake, after 2 updates.

    A *mistake* is a step with y·a <= 0, allowing for `at_zero`. An *update* is a step that
    changed w or b. In the perceptron algorithm they are the same steps, and `train` counts
    even its update on x = 0 with no bias.

    A run may be read at any time, even in the middle of a pass. If a custom loop deviates
    from the perceptron algorithm, printing the run or its table says where: see `check`.
    `start`, `rate` and `examples` supply `train` with exact numbers.
    """

    def __init__(
        self,
        model: ModelLike,
        X: MatrixLike,
        y: LabelsLike,
        *,
        rate: ScalarLike | None = None,
    ) -> None:
        rate = None if rate is None else check_positive(rate, "rate")
        self._set_data(_create_run_data(model, X, y, rate, options=None))

    def _set_data(self, data: RunData) -> None:
        rows = data.dataset.X.rows
        self._data = data
        self._log = data.log
        self._n_samples = len(rows)
        self._examples = list(zip(range(len(rows)), rows, data.dataset.labels))

    @property
    def start(self) -> Hyperplane:
        """The initial w and b.

        >>> from perceptron import Perceptron
        >>> Perceptron().train([[3]], [1]).start
        Hyperplane([0], 0)
        """
        return self._data.start

    @property
    def rate(self) -> Exact:
        """The learning rate that the run was given, or else 1, as an exact number.

        >>> Run(Hyperplane([0], 0), [[3]], [1], rate=0.1).rate * 3
        0.3
        """
        return exact(1) if self._data.rate is None else self._data.rate

    def examples(self, pass_number: int) -> Iterable[IndexedExample]:
        """Return (row, x, y) for each example, in the order of that pass of `train`.

        >>> Run(Hyperplane([0], 0), [[3], [4]], [-1, 1]).examples(1)
        [(0, (3), -1), (1, (4), 1)]
        """
        options = self._data.options
        if options is not None and options.restart:
            return self._iter_examples_until_update(options, pass_number)
        examples = self._examples.copy()
        if options is not None and options.shuffle:
            options.create_rng(pass_number).shuffle(examples)
        return examples

    def _iter_examples_until_update(
        self, options: TrainingOptions, pass_number: int
    ) -> Iterator[IndexedExample]:
        rows: Iterable[int] = range(self._n_samples)
        if options.shuffle:
            rows = iter_random_indices(self._n_samples, options.create_rng(pass_number))
        update_steps = self._log.get_update_steps()
        earlier_update_count = len(update_steps)
        for row in rows:
            yield self._examples[row]
            if len(update_steps) > earlier_update_count:
                return

    def record(self, row: IntegerLike, w: VectorLike, b: ScalarLike) -> None:
        """Append one step: `row` is its index into X, and `w` and `b` are its outcome.

        `w` may be a list, a tuple or an array. It is copied, so the loop may mutate it.

        >>> run = Run(Hyperplane([0], 0), [[3], [4]], [-1, 1])
        >>> run.record(1, [4], 1)
        >>> print(run.table())
        pass  row    x   y  a  mistake    w  b
           1    1  (4)  +1  0      yes  (4)  1
        """
        log = self._log
        if type(row) is not int or row < 0 or row >= self._n_samples:
            row = check_row_index(row, self._n_samples)
        if w is log.w and b is log.b:  # exact values are immutable, so they are unchanged
            log.append_unchanged_step(row)
        else:
            w, b = self._data.reader.read_parameters(w, b)
            log.append_step(row, w, b)

    def pass_was_clean(self, w: VectorLike, b: ScalarLike) -> bool:
        """End the pass at `w` and `b`, and return whether it made no update.

        A change that first appears here belongs to the pass's last step, so a batch rule
        makes one update a pass. A pass with no step raises ValueError.

        >>> run = Run(Hyperplane([0], 0), [[3]], [1])
        >>> run.record(0, [0], 0)
        >>> run.pass_was_clean([3], 1), run.updates
        (False, 1)
        """
        log = self._log
        if not log.has_open_pass:
            raise ValueError(
                "this pass has no step. Call run.record(row, w, b) at every step, mistake "
                "or not, and pass_was_clean once, below the inner loop"
            )
        if w is not log.w or b is not log.b:
            w, b = self._data.reader.read_parameters(w, b)
            log.replace_last_step(w, b)
        update_count = log.end_pass()
        options = self._data.options
        if options is not None and options.verbose:
            self._print_progress(update_count, options.maxiter)
        return update_count == 0

    def _print_progress(self, update_count: int, maxiter: int) -> None:
        # Passes 1, 2, ... 10, 20, ... 100, 200, ..., so that a long run stays readable.
        interval = 10 ** int(log10(self.passes))
        if update_count > 0 and self.passes % interval == 0:
            updates = format_count(update_count, "update")
            print(f"pass {self.passes:,}: {updates}", file=sys.stderr)
        if update_count == 0 or self.passes == maxiter:
            print(self, file=sys.stderr)

    @property
    def hyperplane(self) -> Hyperplane:
        """The latest w and b.

        >>> Run(Hyperplane([1], -2), [[3]], [1]).hyperplane
        Hyperplane([1], -2)
        """
        return self._data.build_hyperplane(self._log.w, self._log.b)

    @property
    def weights(self) -> tuple[NumericResult, ...]:
        """The weights of `.hyperplane`.

        >>> from perceptron import Perceptron
        >>> Perceptron().train([[3, 4]], [1]).weights
        (3, 4)
        """
        return self.hyperplane.weights

    @property
    def bias(self) -> NumericResult:
        """The bias of `.hyperplane`.

        >>> from perceptron import Perceptron
        >>> Perceptron().train([[3, 4]], [1]).bias
        1
        """
        return self.hyperplane.bias

    def predict(self, x: VectorLike | MatrixLike) -> Any:
        """Return the label that `.hyperplane` gives a point, or a list for rows.

        >>> from perceptron import Perceptron
        >>> Perceptron().train([[1], [-1]], [1, -1]).predict([[5], [-5]])
        [1, -1]
        """
        return self.hyperplane.predict(x)

    @property
    def updates_per_pass(self) -> list[int]:
        """The number of updates in each pass.

        >>> from perceptron import Perceptron
        >>> Perceptron().train([[1], [-1]], [1, -1]).updates_per_pass
        [2, 0]
        """
        return list(map(self._log.count_updates, range(1, self.passes + 1)))

    @property
    def updates(self) -> int:
        """The number of steps that changed w or b.

        >>> from perceptron import Perceptron
        >>> Perceptron().train([[1]], [1]).updates
        1
        """
        return self._log.update_count

    @property
    def passes(self) -> int:
        """The number of passes, including one with no update, and one that is still open.

        >>> from perceptron import Perceptron
        >>> Perceptron().train([[1]], [1]).passes
        2
        """
        return self._log.pass_count

    @property
    def converged(self) -> bool:
        """Whether the last pass made no update, and the final hyperplane has no mistake.

        >>> from perceptron import Perceptron
        >>> [Perceptron().train([[1]], [1], maxiter).converged for maxiter in (1, 2)]
        [False, True]
        """
        return self._data.is_converged()

    def steps(self) -> Iterator[Step]:
        """Yield every step in order, one at a time.

        >>> from perceptron import Perceptron
        >>> run = Perceptron().train([[1], [-1]], [1, -1])
        >>> [step.activation for step in run.steps()]
        [0, 0, 2, -2]
        """
        return iter_steps(self._data, range(self._log.step_count))

    def table(self, mistakes_only: bool = False) -> Table:
        """Return the steps as a table, with w and b as they are after each step.

        >>> from perceptron import Perceptron
        >>> print(Perceptron().train([[1], [-1]], [1, -1]).table())
        pass  row     x   y   a  mistake    w  b
           1    0   (1)  +1   0      yes  (1)  1
           1    1  (-1)  -1   0      yes  (2)  0
           2    0   (1)  +1   2       no  (2)  0
           2    1  (-1)  -1  -2       no  (2)  0

        `mistakes_only=True` keeps only the updates.

        Notebooks show it as HTML. `.markdown()` and `.latex()` return it as text, and
        `csv.writer(file).writerows(table)` writes it. `at_zero` adds a column for the
        predicted label. Past 200 steps, only the first and last 30 are shown; a number
        of more than 12 digits is shown to 6. For a custom loop, text and HTML end with
        the message of `check`, if it has something to report.
        """
        step_indices: Sequence[int] = range(self._log.step_count)
        if check_bool(mistakes_only, "mistakes_only"):
            step_indices = self._log.get_update_steps()
        return build_table(self._data, step_indices, self._format_report())

    def check(self) -> CheckResult[Step]:
        """Replay the perceptron algorithm, and find the first step that deviates from it.

        >>> run = Run(Hyperplane([0], 0), [[3], [4]], [-1, 1])
        >>> run.record(0, [-0.3], -0.1)
        >>> run.check()
        Every step matches the perceptron algorithm, at rate 0.1.
        >>> run.record(1, [0.1], -0.1)  # a = -1.3 is a mistake, and b should become 0
        >>> bool(run.check()), run.check().step.row
        (False, 1)

        The result is true if no step deviates, and its `.step` is the `Step` that its
        message is about, or None. The message names a cause only if replaying that known
        bug reproduces every recorded step. It tests the steps alone: to test a function's
        stopping rule and result too, use `check_implementation`.

        The rate is inferred from w, at the first update whose x is not 0, unless the run
        was given one. `at_zero` and `use_bias` are the start model's. Rows may come in any
        order, and may repeat. A pass that skips rows without repeating any is a failure,
        unless it ends at its first update.

        Ints and Fractions are compared exactly. Floats have a relative tolerance of 1e-6 at
        each step. A tie (a = 0) that rounding could have resolved the other way is
        reported, but is no failure: checking continues from the loop's own decision.
        """
        report = self._checker.check_run()
        step = None
        if report.step_index is not None:
            step = next(iter_steps(self._data, [report.step_index]))
        return CheckResult(report.is_correct, step, format_report(self._data, report))

    @cached_property
    def _checker(self) -> RuleChecker:
        return RuleChecker(self._data)

    def _format_report(self) -> str | None:
        """Return the message of `check` for a custom loop that has something to report."""
        if self._data.options is not None:
            return None
        report = self._checker.check_run()
        if report.step_index is None and report.repeating_pass is None:
            return None
        return format_report(self._data, report)

    def __repr__(self) -> str:
        summary = format_summary(self._data)
        report = self._format_report()
        return summary if report is None else f"{summary}\n{report}"


def create_training_run(
    model: ModelLike, X: MatrixLike, y: LabelsLike, rate: object, options: TrainingOptions
) -> Run:
    """Return a run for `train`, whose `examples` follow `options`."""
    run = Run.__new__(Run)  # `options` is not a parameter of the public constructor
    run._set_data(_create_run_data(model, X, y, check_positive(rate, "rate"), options))
    return run


def get_run_data(run: object) -> RunData:
    """Return the data of `run`, or raise if it is not a `Run`."""
    return check_instance(run, Run, "run", "a Run, from model.train(X, y)")._data


def _create_run_data(
    model: Any,  # a ModelLike; only a Perceptron has `use_bias`, or can lack weights
    X: MatrixLike,
    y: LabelsLike,
    rate: Number | None,
    options: TrainingOptions | None,
) -> RunData:
    """Validate the model and the dataset of a new run."""
    dataset = check_X_y(X, y)
    if getattr(model, "weights", None) == []:
        zeros = [0] * dataset.X.n_features
        start = Hyperplane(zeros, model.bias, at_zero=model.at_zero)
    else:
        start = check_model(model, dataset.X)
    use_bias = check_bool(getattr(model, "use_bias", True), "use_bias")
    return RunData(start, dataset, use_bias, rate, options)
