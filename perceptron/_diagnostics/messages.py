"""The result of `run.check()`, and its message."""

from dataclasses import dataclass

from perceptron._diagnostics.checker import Report
from perceptron._diagnostics.passes import IncompletePass
from perceptron._diagnostics.replay import Deviation, Replay
from perceptron._formatting.formulas import (
    format_significant,
    format_vector,
    round_significant,
)
from perceptron._numeric.ratios import MAX_INPUT_DIGITS
from perceptron._recording.run_data import RunData
from perceptron.vector import Exact, Vector, append_element

MAX_SHOWN_ELEMENTS = 5
MAX_EXACT_WIDTH = 10
MIN_DIGITS = 7  # enough to show an error that is past the tolerance for floats


@dataclass(frozen=True, repr=False)
class CheckResult[StepType]:
    """The result of `run.check()`. It is true if the loop is correct."""

    is_correct: bool
    step: StepType | None
    message: str

    def __bool__(self) -> bool:
        return self.is_correct

    def __repr__(self) -> str:
        return self.message


def format_report(data: RunData, report: Report) -> str:
    """Return the message for `report`: the first failure, or else any remarks."""
    if report.is_correct:
        return "\n".join(_describe_correct_run(data, report))
    lines = []
    if report.deviation is not None:
        lines += _describe_deviation(data, report, report.deviation)
    if report.incomplete_pass is not None:
        lines += _describe_incomplete_pass(data, report.incomplete_pass)
    return "\n".join(lines)


def _describe_correct_run(data: RunData, report: Report) -> list[str]:
    details = "with no update"
    if data.log.update_count > 0:
        details = f"at rate {_format_rate(report)}"
    lines = [f"Every step matches the perceptron algorithm, {details}."]
    if (tie := report.float_tie) is not None:
        location = _format_location(data, tie.step_index)
        action = "made no update" if tie.should_update else "made an update"
        lines += [
            f"One exception is within floating-point error: at {location},",
            f"the exact a is {_format_number(tie.activation)}, yet the loop {action}.",
            "For exact results, convert the rate and each x with Fraction(str(x)).",
        ]
    if (pass_number := report.repeating_pass) is not None:
        lines += [
            f"Pass {pass_number:,} repeats a row, as sampling with replacement does.",
            "If that is not intended, check row, and call pass_was_clean after each pass.",
        ]
    return lines


def _describe_incomplete_pass(data: RunData, incomplete_pass: IncompletePass) -> list[str]:
    location = _format_location(data, incomplete_pass.step_index)
    n_samples = len(data.dataset.labels)
    return [
        f"A pass ends at {location}, with only {incomplete_pass.row_count:,} of the "
        f"{n_samples:,} rows recorded.",
        "The inner loop must take every row, and call run.record for each.",
        "Call pass_was_clean once, below the inner loop.",
    ]


def _describe_deviation(data: RunData, report: Report, deviation: Deviation) -> list[str]:
    """Give the step, the expected and recorded parameters, and any verified cause."""
    x, y = data.get_example(data.log.get_row(deviation.step_index))
    index = deviation.mismatched_indices[0]
    digits = _count_distinguishing_digits(deviation, index)
    shown_index = index if index < len(x) else 0

    def format_named_vector(name: str, elements: Vector) -> str:
        if len(elements) > MAX_SHOWN_ELEMENTS:
            return (
                f"{name}[{shown_index}] = {_format_number(elements[shown_index], digits)}"
            )
        return f"{name} = {format_vector(elements, lambda n: _format_number(n, digits))}"

    def format_parameters(w: Vector, b: Exact) -> str:
        return f"{format_named_vector('w', w)}, b = {_format_number(b, digits)}"

    has_rate = report.rates.weight_rate is not None
    needs_unknown_rate = deviation.should_update and any(x) and not has_rate
    expected = format_parameters(*deviation.expected)
    if needs_unknown_rate:
        old_w = format_named_vector("w", deviation.previous_w)
        expected = f"{old_w} to change by a multiple of {format_named_vector('y*x', y * x)}"
    elif deviation.should_update:
        expected += f", at rate {_format_rate(report)}"
    else:
        expected += ", with no update"
    location = _format_location(data, deviation.step_index)
    example = f"{format_named_vector('x', x)}, y = {y:+}"
    a = _format_number(deviation.activation)
    lines = [
        f"The loop deviates at {location}: {example}, a = {a}.",
        f"expected {expected}",
        f"recorded {format_parameters(*deviation.actual)}",
    ]
    causes = dict.fromkeys(map(_format_cause, report.causes))
    if causes:
        return [*lines, "Cause: " + "\nOr: ".join(causes)]
    return [*lines, _describe_difference(deviation, needs_unknown_rate)]


def _describe_difference(deviation: Deviation, needs_unknown_rate: bool) -> str:
    """Say what differs: the test, w or b."""
    if not deviation.has_updated:
        return "The row is misclassified, but the loop made no update."
    if not deviation.should_update:
        return "The row is classified correctly, but the loop made an update."
    if needs_unknown_rate:
        return "The change in w is no multiple of y*x."
    w, _ = deviation.expected
    bias_index = len(w)
    if deviation.mismatched_indices == [bias_index]:
        return "w is correct and b is not."
    if bias_index not in deviation.mismatched_indices:
        return "b is correct and w is not."
    return "Neither w nor b is correct."


def _format_cause(replay: Replay) -> str:
    return replay.rule.cause.format(
        bias_rate=_format_number(replay.state.bias_rate),
        observed_bias_rate=_format_number(replay.state.observed_bias_rate),
    )


def _format_location(data: RunData, step_index: int) -> str:
    pass_number = data.log.get_pass_number(step_index)
    return f"pass {pass_number:,}, row {data.log.get_row(step_index):,}"


def _format_rate(report: Report) -> str:
    return _format_number(report.rates.list_candidates()[0].value)


def _format_number(number: Exact, digits: int = MIN_DIGITS) -> str:
    text = str(number)
    return text if len(text) <= MAX_EXACT_WIDTH else format_significant(number, digits)


def _count_distinguishing_digits(deviation: Deviation, index: int) -> int:
    """Return the digits that tell expected from actual, at `index` of (w, b)."""
    expected = append_element(*deviation.expected)[index]
    actual = append_element(*deviation.actual)[index]
    for digits in range(MIN_DIGITS, MAX_INPUT_DIGITS):
        if round_significant(expected, digits) != round_significant(actual, digits):
            return digits
    return MIN_DIGITS
