"""Replay a `Rule` in exact arithmetic, and compare it with a run's recorded steps.

The replay takes the rows in the recorded order. A loop of floats drifts from it, so what
is compared is the change in (w, b) at each step.
"""

from copy import copy
from dataclasses import dataclass

from perceptron._diagnostics.rules import LoopState, Rule
from perceptron._numeric.floats import MAX_RESIDUE
from perceptron._recording.rate import ZERO, RateEstimate
from perceptron._recording.reader import is_short_binary_fraction
from perceptron._recording.run_data import RunData
from perceptron._recording.step_log import Parameters
from perceptron.vector import Exact, Vector, append_element, exact


@dataclass(frozen=True)
class Deviation:
    """A step at which the loop differs from the rule, at some indices of (w, b)."""

    step_index: int
    activation: Exact
    should_update: bool
    has_updated: bool
    previous_w: Vector
    expected: Parameters
    actual: Parameters
    mismatched_indices: list[int]


class Replay:
    """The progress of `rule` through a run. It stops at the first `deviation`.

    `float_tie` is the first deviation that rounding error explains. There the replay
    follows the loop's decision, and continues.
    """

    def __init__(
        self,
        data: RunData,
        rule: Rule,
        rate: RateEstimate,
        observed_bias_rate: Exact | None,
    ) -> None:
        start = data.start.w, data.start.b
        x, y = data.get_example(0)
        bias_rate = rate.value if data.use_bias else ZERO
        self.rule = rule
        self.state = LoopState(
            *start,
            x=x,
            y=y,
            at_zero=data.start.at_zero,
            rate=rate.value,
            bias_rate=bias_rate,
            observed_bias_rate=observed_bias_rate or bias_rate,
            previous_a=ZERO,
            is_pass_start=True,
            pass_start=start,
        )
        self.deviation: Deviation | None = None
        self.float_tie: Deviation | None = None
        self._data = data
        self._rate = rate
        self._step_count = 0
        self._pass_number = 0
        self._parameters = start  # the rule's w and b
        self._expected = start  # what the rule recorded at the last step
        self._actual = start  # what the loop recorded there

    def continue_replay(self, step_count: int) -> Replay:
        """Return a copy that has replayed `step_count` steps, or has found a deviation."""
        replay = copy(self)
        replay.state = copy(self.state)
        while replay._step_count < step_count and replay.deviation is None:
            replay._replay_step()
        return replay

    def _replay_step(self) -> None:
        log = self._data.log
        state = self.state
        pass_number = log.get_pass_number(self._step_count)
        state.is_pass_start = pass_number != self._pass_number
        if state.is_pass_start:
            state.pass_start = self._parameters
        state.w, state.b = self._parameters
        state.x, state.y = self._data.get_example(log.get_row(self._step_count))
        actual = log.get_parameters_after(self._step_count, self._actual)

        a = self.rule.activation(state)
        should_update = self.rule.test(state, a)
        parameters, expected = self._apply_rule(should_update)
        if mismatched_indices := self._find_mismatched_indices(expected, actual):
            has_updated = actual is not self._actual
            deviation = Deviation(
                self._step_count,
                a,
                should_update,
                has_updated,
                state.w,
                expected,
                actual,
                mismatched_indices,
            )
            parameters, expected = self._apply_rule(not should_update)
            if self._is_float_tie(a) and not self._find_mismatched_indices(
                expected, actual
            ):
                self.float_tie = self.float_tie or deviation
            else:
                self.deviation = deviation

        state.previous_a = a
        self._parameters = parameters
        self._expected = expected
        self._actual = actual
        self._pass_number = pass_number
        self._step_count += 1

    def _apply_rule(self, should_update: bool) -> tuple[Parameters, Parameters]:
        """Return the rule's w and b after this step, and those that it would record."""
        parameters = self._parameters
        if should_update:
            parameters = self.rule.update_w(self.state), self.rule.update_b(self.state)
        # `pass_was_clean` replaces a pass's last step, so that one is never early.
        log = self._data.log
        if self.rule.records_before_update and not log.is_pass_end(self._step_count):
            return parameters, self._parameters
        return parameters, parameters

    def _find_mismatched_indices(
        self, expected: Parameters, actual: Parameters
    ) -> list[int]:
        is_unchanged = expected is self._expected and actual is self._actual
        if is_unchanged or expected == actual:
            return []
        expected_change = append_element(*expected) - append_element(*self._expected)
        before = append_element(*self._actual)
        after = append_element(*actual)
        return self._rate.find_mismatched_indices(before, after, expected_change)

    def _is_float_tie(self, a: Exact) -> bool:
        """Return whether the loop's rounding error could have changed the sign of `a`."""
        data = self._data
        x = self.state.x
        if not data.has_floats:
            return False
        if a == 0:
            # Floats miss no tie while w and b have only been 0, or with exact operands.
            has_updated = data.log.count_updates_before(self._step_count) > 0
            has_been_nonzero = has_updated or any(append_element(*self._actual))
            inputs = [*x, *data.start.weights, data.start.bias]
            has_exact_inputs = all(map(is_short_binary_fraction, inputs))
            can_round = data.reader.has_inexact_values or not has_exact_inputs
            return has_been_nonzero and can_round
        w, b = self._actual
        drift = abs((w - self.state.w) @ x + (b - self.state.b))
        rounding_error = self._rate.rtol * (abs(w) @ abs(x) + abs(b))
        # Each factor that is read as 0 may have been a residue in the loop's own floats.
        terms = zip([*w, b], [*x, 1])
        residue = exact(MAX_RESIDUE) * sum(abs(p + q) for p, q in terms if p == 0 or q == 0)
        return bool(abs(a) <= drift + rounding_error + residue)
