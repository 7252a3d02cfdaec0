"""One `Step` of a run, as it is read back from the record, and the table of steps."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from perceptron._numeric.ratios import Number, NumericResult
from perceptron._recording.run_data import RunData
from perceptron.geometry import Hyperplane, is_mistake, predict_label
from perceptron.vector import Exact, Vector, convert_scalar, convert_vector
lazy from perceptron._formatting.table import Cell, MathText, Table, truncate_indices


class Step(NamedTuple):
    """The processing of one example. Passes count from 1; `row` is an index into X.

    `activation` and `mistake` are computed from `before`. The step is an update if
    `after` differs from `before`.

    >>> from perceptron import Perceptron
    >>> step = next(Perceptron().train([[3, 4]], [-1]).steps())
    >>> step.pass_number, step.row, step.x, step.y, step.activation, step.mistake
    (1, 0, (3, 4), -1, 0, True)
    >>> step.before, step.after
    (Hyperplane([0, 0], 0), Hyperplane([-3, -4], -1))
    """

    pass_number: int
    row: int
    x: tuple[NumericResult, ...]
    y: int
    activation: NumericResult
    mistake: bool
    before: Hyperplane
    after: Hyperplane


def iter_steps(data: RunData, step_indices: Iterable[int]) -> Iterator[Step]:
    """Yield the steps at `step_indices`, which must ascend."""
    log = data.log
    matrix = data.dataset.X
    labels = data.dataset.labels
    states = enumerate(log.iter_parameters())

    @cache
    def convert_row(row: int) -> tuple[Number, ...]:
        return convert_vector(matrix.rows[row], matrix.result_type)

    @lru_cache(1)  # consecutive steps share a Hyperplane until the next update
    def get_state_after(update_count: int) -> tuple[Vector, Exact, Hyperplane]:
        w, b = next(state for count, state in states if count == update_count)
        return w, b, data.build_hyperplane(w, b)

    for step_index in step_indices:
        w, b, before = get_state_after(log.count_updates_before(step_index))
        _, _, after = get_state_after(log.count_updates_before(step_index + 1))
        pass_number = log.get_pass_number(step_index)
        row = log.get_row(step_index)
        y = labels[row]
        a = w @ matrix.rows[row] + b
        activation = convert_scalar(a, data.reader.result_type)
        mistake = is_mistake(y, a, before.at_zero)
        yield Step(
            pass_number, row, convert_row(row), y, activation, mistake, before, after
        )


def build_table(data: RunData, step_indices: Sequence[int], footer: str | None) -> Table:
    """Return the table of the steps at `step_indices`."""
    steps = list(iter_steps(data, truncate_indices(step_indices)))
    at_zero = data.start.at_zero
    columns: dict[str, list[Cell]] = {
        "pass": [step.pass_number for step in steps],
        "row": [step.row for step in steps],
        MathText("x"): [step.x for step in steps],
        MathText("y"): [MathText(f"{step.y:+}") for step in steps],
        MathText("a"): [step.activation for step in steps],
    }
    if at_zero is not None:
        predictions = [predict_label(step.activation, at_zero) for step in steps]
        columns["predicted"] = [MathText(f"{label:+}") for label in predictions]
    columns["mistake"] = ["yes" if step.mistake else "no" for step in steps]
    columns[MathText("w")] = [step.after.weights for step in steps]
    columns[MathText("b")] = [step.after.bias for step in steps]
    has_hyperplane = [any(step.after.weights) for step in steps]
    if not all(has_hyperplane):
        columns[""] = ["" if flag else "no line" for flag in has_hyperplane]
    rows = list(map(list, zip(*columns.values())))
    omitted_count = len(step_indices) - len(steps)
    return Table(list(columns), rows, omitted_count, footer)
