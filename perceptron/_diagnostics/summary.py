"""Why a loop stopped, and the sentence that a run prints."""

from enum import Enum, auto

from perceptron._formatting.formulas import format_exact
from perceptron._formatting.text import format_count
from perceptron._recording.run_data import RunData


class StopReason(Enum):
    """Why a run has no further step."""

    NOT_STARTED = auto()
    CONVERGED = auto()
    STALLED = auto()  # the last pass made no update, yet some rows are mistakes
    REACHED_MAXITER = auto()
    STOPPED_WITH_MISTAKES = auto()  # by a stopping rule of the loop's own
    STOPPED_WITHOUT_MISTAKES = auto()


def get_stop_reason(data: RunData, mistake_count: int) -> StopReason:
    """Return why a run stopped, given the `mistake_count` of its latest w and b."""
    pass_count = data.log.pass_count
    if pass_count == 0:
        return StopReason.NOT_STARTED
    if data.log.count_updates(pass_count) == 0:
        return StopReason.STALLED if mistake_count else StopReason.CONVERGED
    if data.options is not None and pass_count == data.options.maxiter:
        return StopReason.REACHED_MAXITER
    if mistake_count:
        return StopReason.STOPPED_WITH_MISTAKES
    return StopReason.STOPPED_WITHOUT_MISTAKES


def format_status(reason: StopReason) -> str:
    """Return the heading for a run that stopped for `reason`."""
    if reason is StopReason.CONVERGED:
        return "Converged"
    if reason is StopReason.STOPPED_WITHOUT_MISTAKES:
        return "No mistake left"
    return "Not converged"


def format_summary(data: RunData) -> str:
    """Return a run's status, and why it stopped."""
    mistake_rows = data.find_mistakes()
    mistake_count = len(mistake_rows)
    mistakes = format_count(mistake_count, "mistake")
    reason = get_stop_reason(data, mistake_count)
    last_pass = f"pass {data.log.pass_count:,}"
    updates = format_count(data.log.update_count, "update")
    totals = f"{format_count(data.log.pass_count, 'pass')} and {updates}"
    match reason:
        case StopReason.NOT_STARTED:
            details = "no step has been recorded yet"
        case StopReason.CONVERGED:
            details = f"{last_pass} had no mistake, after {updates}"
        case StopReason.STALLED:
            details = f"{last_pass} made no update, but the final hyperplane has {mistakes}"
        case StopReason.REACHED_MAXITER:
            if data.options is not None and data.options.restart:
                totals = updates
            hint = _format_convergence_hint(data, mistake_count)
            details = f"reached maxiter after {totals}. {hint}"
        case StopReason.STOPPED_WITH_MISTAKES:
            details = (
                f"the loop stopped after {totals}.\nThe final hyperplane has {mistakes}, "
                f"so another pass would update at row {mistake_rows[0]:,}"
            )
        case StopReason.STOPPED_WITHOUT_MISTAKES:
            details = f"the loop stopped after {totals}"
    return f"{format_status(reason)}: {details}."


def _format_convergence_hint(data: RunData, mistake_count: int) -> str:
    if mistake_count == 0:
        return "The final hyperplane has no mistake, but the last pass made an update"
    if data.use_bias:
        return "separability(X, y) tests for linear separability"
    if data.start.b != 0:
        return f"The bias was held at {format_exact(data.start.bias)} by use_bias=False"
    return "separability(X, y, use_bias=False) tests for linear separability"
