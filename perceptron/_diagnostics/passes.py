"""Passes that repeat a row, and passes that skip rows."""

from dataclasses import dataclass

from perceptron._recording.run_data import RunData


@dataclass(frozen=True)
class IncompletePass:
    """A pass that ended at `step_index`, after only `row_count` rows."""

    step_index: int
    row_count: int


class PassChecker:
    """Finds the first `repeating_pass` number, and the first `incomplete_pass`."""

    def __init__(self, data: RunData) -> None:
        self.repeating_pass: int | None = None
        self.incomplete_pass: IncompletePass | None = None
        self._data = data
        self._checked_pass_count = 0

    def check_new_passes(self) -> None:
        """Check the passes that were open, or not begun, at the previous call."""
        log = self._data.log
        for pass_number in range(self._checked_pass_count + 1, log.pass_count + 1):
            steps = log.get_pass_steps(pass_number)
            is_closed = log.is_pass_end(steps[-1])
            if not is_closed and self.repeating_pass is not None:
                return  # it could show nothing new, and may be as long as the run
            row_count = len(set(map(log.get_row, steps)))
            has_every_row = row_count == len(self._data.dataset.labels)
            if row_count < len(steps):
                self.repeating_pass = self.repeating_pass or pass_number
            elif is_closed and not has_every_row and not self._ends_at_first_update(steps):
                incomplete_pass = IncompletePass(steps[-1], row_count)
                self.incomplete_pass = self.incomplete_pass or incomplete_pass
            if is_closed:
                self._checked_pass_count = pass_number

    def _ends_at_first_update(self, steps: range) -> bool:
        log = self._data.log
        last_step = steps[-1]
        if log.count_updates_before(last_step) > log.count_updates_before(steps[0]):
            return False
        # An update on x = 0 with no bias changes nothing, so it may not be recorded as one.
        direction = self._data.get_update_direction(log.get_row(last_step))
        return log.is_update_step(last_step) or not any(direction)
