"""Everything that a `Run` stores, for the modules that analyze a run."""

from perceptron._input.datasets import Dataset
from perceptron._numeric.ratios import Number, promote_types
from perceptron._recording.options import TrainingOptions
from perceptron._recording.reader import ParameterReader
from perceptron._recording.step_log import StepLog
from perceptron.geometry import Hyperplane, find_mistakes, get_result_type
from perceptron.vector import (
    Exact,
    Vector,
    append_element,
    convert_scalar,
    convert_vector,
    exact,
)


class RunData:
    """The validated inputs of a run, and its step log.

    `rate` is None if the run was not given one. `options` is None for a custom loop.
    """

    def __init__(
        self,
        start: Hyperplane,
        dataset: Dataset,
        use_bias: bool,
        rate: Number | None,
        options: TrainingOptions | None,
    ) -> None:
        self.start = start
        self.dataset = dataset
        self.use_bias = use_bias
        self.rate = None if rate is None else exact(rate)
        self.options = options
        result_type = get_result_type(start, dataset.X)
        if rate is not None:
            result_type = promote_types([result_type, type(rate)])
        self.reader = ParameterReader(start, result_type)
        rows = dataset.X.rows
        null_update_rows = set()
        if not use_bias:
            null_update_rows = {row for row, x in enumerate(rows) if not any(x.numerators)}
        self.log = StepLog((start.w, start.b), len(rows), null_update_rows)

    @property
    def has_floats(self) -> bool:
        """Whether a custom loop computes in floats, as its w and b or its inputs show."""
        is_custom_loop = self.options is None
        has_float_inputs = is_custom_loop and self.reader.result_type is float
        return self.reader.has_floats or has_float_inputs

    def get_example(self, row: int) -> tuple[Vector, int]:
        """Return x and y of `row`."""
        return self.dataset.X.rows[row], self.dataset.labels[row]

    def get_update_direction(self, row: int) -> Vector:
        """Return z = y·(x, 1): what the perceptron algorithm adds to (w, b) at rate 1."""
        x, y = self.get_example(row)
        return append_element(y * x, y if self.use_bias else 0)

    def build_hyperplane(self, w: Vector, b: Exact) -> Hyperplane:
        """Return `w` and `b` with the run's result type, `at_zero` and feature names."""
        weights = convert_vector(w, self.reader.result_type)
        bias = convert_scalar(b, self.reader.result_type)
        columns = self.start.columns or self.dataset.X.feature_names
        return Hyperplane(weights, bias, at_zero=self.start.at_zero, columns=columns)

    def find_mistakes(self) -> list[int]:
        """Return the indices of the rows that are mistakes for the latest w and b."""
        return find_mistakes(self.log.w, self.log.b, self.start.at_zero, self.dataset)

    def is_converged(self) -> bool:
        """Return whether the last pass made no update, and no row is a mistake."""
        if self.log.step_count == 0 or self.log.count_updates(self.log.pass_count) > 0:
            return False
        return not self.find_mistakes()

    def check_has_steps(self) -> None:
        """Raise if no step has been recorded."""
        if self.log.step_count == 0:
            raise ValueError("the run has no steps yet; call run.record(row, w, b) first")
