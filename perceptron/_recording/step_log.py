"""The step log: the row of each step, and the parameters (w, b) after each update.

Parameters are encoded as a list of ints: their numerators and their two denominators. For
each update the log stores a *delta*, the new ints minus the old, so the parameters are
the running sum. A delta that equals the same row's previous one is shared with it. The
perceptron algorithm has one delta for each row, so it costs a few bytes a step, however
many features there are.

Step indices count from 0, and pass numbers from 1.
"""

from array import array
from bisect import bisect, bisect_left
from collections.abc import Container, Iterator, Sequence
from itertools import accumulate, pairwise
from operator import add, sub

from perceptron._numeric.ratios import MAX_INPUT_DIGITS, MAX_MAGNITUDE
from perceptron.vector import Exact, Vector

type Parameters = tuple[Vector, Exact]  # w, b

DIVERGENCE_HINT = "try a smaller rate, or rescale X"


class StepLog:
    """The steps of a run from `start`, on `n_samples` rows. `w` and `b` are the latest.

    On `null_update_rows` an update adds 0, so there a new object is an update even if it
    equals the old one.

    Python raises KeyboardInterrupt only at a call or a loop. So each method makes its
    writes with no call between them, and Ctrl-C cannot leave half a step.
    """

    def __init__(
        self, start: Parameters, n_samples: int, null_update_rows: Container[int]
    ) -> None:
        self.w, self.b = start
        self._start = start
        self._null_update_rows = null_update_rows
        self._encoded_parameters = _encode_parameters(*start)
        self._row_indices = array("I")  # one for each step
        self._update_step_indices = array("I")  # one for each update
        self._deltas: list[list[int]] = []  # one for each update
        self._last_delta_by_row: list[list[int] | None] = [None] * n_samples
        self._pass_offsets = array("I", [0])  # each pass's first step, the open pass last

    def append_unchanged_step(self, row: int) -> None:
        """Append a step on `row` that made no update."""
        self._row_indices.append(row)

    def append_step(self, row: int, w: Vector, b: Exact) -> None:
        """Append a step on `row` that ended at `w` and `b`."""
        if self._is_update(row, w, b):
            encoded = _encode_parameters(w, b)
            delta = self._share_delta(row, encoded, self._encoded_parameters)
            self._update_step_indices += array("I", [len(self._row_indices)])
            self._deltas += [delta]
            self._encoded_parameters = encoded
        self.w = w
        self.b = b
        self._row_indices.append(row)

    def replace_last_step(self, w: Vector, b: Exact) -> None:
        """Make `w` and `b` the outcome of the last step."""
        if w == self.w and b == self.b:
            return
        step_index = self.step_count - 1
        earlier_update_count = self.count_updates_before(step_index)
        encoded_before = self._encoded_parameters
        if self.is_update_step(step_index):
            encoded_before = list(map(sub, encoded_before, self._deltas[-1]))
        encoded = encoded_before
        step_indices = array("I")
        deltas = []
        if (w, b) != _decode_parameters(encoded_before):
            encoded = _encode_parameters(w, b)
            step_indices.append(step_index)
            deltas.append(self._share_delta(self._row_indices[-1], encoded, encoded_before))
        self._update_step_indices[earlier_update_count:] = step_indices
        self._deltas[earlier_update_count:] = deltas
        self._encoded_parameters = encoded
        self.w = w
        self.b = b

    def end_pass(self) -> int:
        """Close the open pass, and return its number of updates."""
        earlier_update_count = self.count_updates_before(self._pass_offsets[-1])
        self._pass_offsets.append(len(self._row_indices))
        return len(self._deltas) - earlier_update_count

    def _is_update(self, row: int, w: Vector, b: Exact) -> bool:
        if b.numerator * self.b.denominator != self.b.numerator * b.denominator:
            return True  # the usual case, and much faster than `b != self.b`
        if w is self.w and b is self.b:
            return False
        return w != self.w or row in self._null_update_rows

    def _share_delta(self, row: int, encoded: list[int], previous: list[int]) -> list[int]:
        """Return `encoded` - `previous`, as the last delta of `row` if they are equal."""
        delta = [*map(sub, encoded, previous)]
        last_delta = self._last_delta_by_row[row]
        if delta == last_delta:
            return last_delta
        _check_magnitude(encoded)
        self._last_delta_by_row[row] = delta
        return delta

    @property
    def step_count(self) -> int:
        """The number of steps."""
        return len(self._row_indices)

    @property
    def update_count(self) -> int:
        """The number of steps that were updates."""
        return len(self._deltas)

    @property
    def pass_count(self) -> int:
        """The number of passes that have a step, including an open pass."""
        return self.get_pass_number(self.step_count - 1)

    @property
    def has_open_pass(self) -> bool:
        """Whether a step has been appended since the last `end_pass`."""
        return len(self._row_indices) > self._pass_offsets[-1]

    def get_row(self, step_index: int) -> int:
        """Return the row index of a step."""
        return self._row_indices[step_index]

    def get_pass_number(self, step_index: int) -> int:
        """Return the number of a step's pass."""
        return bisect(self._pass_offsets, step_index)

    def get_pass_steps(self, pass_number: int) -> range:
        """Return the step indices of a pass, so far."""
        start = self._pass_offsets[pass_number - 1]
        if pass_number == len(self._pass_offsets):
            return range(start, self.step_count)
        return range(start, self._pass_offsets[pass_number])

    def get_update_steps(self) -> Sequence[int]:
        """Return the step index of each update, as a read-only sequence."""
        return self._update_step_indices

    def is_pass_end(self, step_index: int) -> bool:
        """Return whether a step is the last of a closed pass."""
        return self.get_pass_number(step_index + 1) > self.get_pass_number(step_index)

    def is_update_step(self, step_index: int) -> bool:
        """Return whether a step was an update."""
        earlier_update_count = self.count_updates_before(step_index)
        return self.count_updates_before(step_index + 1) > earlier_update_count

    def count_updates_before(self, step_index: int) -> int:
        """Return the number of updates at earlier steps."""
        return bisect_left(self._update_step_indices, step_index)

    def count_updates(self, pass_number: int) -> int:
        """Return the number of updates in a pass, so far."""
        steps = self.get_pass_steps(pass_number)
        earlier_update_count = self.count_updates_before(steps.start)
        return self.count_updates_before(steps.stop) - earlier_update_count

    def get_parameters_after(self, step_index: int, before: Parameters) -> Parameters:
        """Return the parameters after a step; `before` itself, if it made no update."""
        update_count = bisect(self._update_step_indices, step_index)
        if update_count and self._update_step_indices[update_count - 1] == step_index:
            return _apply_delta(before, self._deltas[update_count - 1])
        return before

    def iter_parameters(self) -> Iterator[Parameters]:
        """Yield the start, and then the parameters after each update."""
        return accumulate(self._deltas, _apply_delta, initial=self._start)

    def iter_updates(self) -> Iterator[tuple[int, Parameters, Parameters]]:
        """Yield each update's row index, with the parameters before and after it."""
        transitions = pairwise(self.iter_parameters())
        for step_index, (before, after) in zip(self._update_step_indices, transitions):
            yield self._row_indices[step_index], before, after


def _encode_parameters(w: Vector, b: Exact) -> list[int]:
    return [*w.numerators, b.numerator, w.denominator, b.denominator]


def _decode_parameters(encoded: list[int]) -> Parameters:
    *w_numerators, b_numerator, w_denominator, b_denominator = encoded
    return Vector(tuple(w_numerators), w_denominator), Exact(b_numerator, b_denominator)


def _apply_delta(before: Parameters, delta: list[int]) -> Parameters:
    return _decode_parameters([*map(add, _encode_parameters(*before), delta)])


def _check_magnitude(encoded: list[int]) -> None:
    """Stop a diverging rule, whose numbers would get longer and slower without bound."""
    *w_numerators, b_numerator, w_denominator, b_denominator = encoded
    max_weight = max(map(abs, w_numerators)) // w_denominator
    if max_weight >= MAX_MAGNITUDE or abs(b_numerator) // b_denominator >= MAX_MAGNITUDE:
        raise ValueError(
            f"training took the weights past the limit of {MAX_INPUT_DIGITS} digits; "
            + DIVERGENCE_HINT
        )
