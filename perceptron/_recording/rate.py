"""The learning rate that recorded updates show, allowing for floating-point error."""

from itertools import islice
from typing import NamedTuple

from perceptron._formatting.formulas import round_significant
from perceptron._numeric.floats import MAX_RESIDUE
from perceptron._recording.run_data import RunData
from perceptron.vector import Exact, Vector, append_element, exact, vector

ZERO = exact(0)
FLOAT32_RTOL = exact(5e-7)  # of each weight, in one update: a few last bits of a float32
MAX_UNCERTAINTY = exact(0.5)  # rounding cannot more than double a change


class RateEstimate(NamedTuple):
    """A loop's learning rate, and the tolerances for comparing its updates."""

    value: Exact
    rtol: Exact  # relative to each weight; 0 unless the loop uses floats
    uncertainty: Exact = ZERO  # a bound on the relative error of `value`

    def find_mismatched_indices(
        self, before: Vector, after: Vector, expected_change: Vector
    ) -> list[int]:
        """Return the indices at which `after` is not `before` + `expected_change`."""
        error = abs(before + expected_change - after)
        tolerance = self.rtol * (abs(before) + abs(after))
        tolerance += self.uncertainty * abs(expected_change)
        excess = error - tolerance
        indices = [j for j, numerator in enumerate(excess.numerators) if numerator > 0]
        if self.rtol == 0:
            return indices
        # A value that is read as 0 may have been a residue in the loop's own floats.
        max_residue = MAX_RESIDUE * max(exact(1), abs(self.value))
        return [
            j
            for j in indices
            if error[j] > max_residue or 0 not in (before[j], after[j], expected_change[j])
        ]


def get_rtol(has_floats: bool) -> Exact:
    """Return the relative tolerance for a loop that does or does not use floats."""
    return FLOAT32_RTOL if has_floats else ZERO


def estimate_rate(
    before: Vector, after: Vector, direction: Vector, rtol: Exact
) -> RateEstimate | None:
    """Return the factor in `after` = `before` + factor·`direction`, of either sign.

    Return None if nothing changed, or if the change is no multiple of `direction`.
    """
    candidates = []
    for old, new, component in zip(before, after, direction):
        if component != 0 and new != old:
            uncertainty = rtol * (abs(old) + abs(new)) / abs(new - old)
            candidates.append(RateEstimate((new - old) / component, rtol, uncertainty))
    if not candidates:
        return None
    best = min(candidates, key=lambda candidate: candidate.uncertainty)
    uncertainty = min(best.uncertainty, MAX_UNCERTAINTY)
    value = _find_short_decimal(best.value, uncertainty * abs(best.value) / 2)
    estimate = RateEstimate(value, rtol, uncertainty)
    if estimate.find_mismatched_indices(before, after, value * direction):
        return None
    return estimate


def _find_short_decimal(value: Exact, tolerance: Exact) -> Exact:
    """Return the shortest decimal within `tolerance` of `value`, as a rate usually is."""
    for digits in range(1, 6):
        decimal = exact(round_significant(value, digits))
        if abs(decimal - value) < tolerance:
            return decimal
    return value


class RunRates(NamedTuple):
    """The factors by which a run's first updates changed w and b; None if unknown."""

    weight_rate: RateEstimate | None  # positive; the rate that the run was given, if any
    bias_rate: RateEstimate | None  # of either sign
    rtol: Exact

    def list_candidates(self) -> list[RateEstimate]:
        """Return the possible learning rates, with the most reliable first."""
        estimates = [self.weight_rate, self.bias_rate, RateEstimate(exact(1), self.rtol)]
        return [rate._replace(value=abs(rate.value)) for rate in estimates if rate]


def infer_rates(data: RunData) -> RunRates:
    """Return the rates that a run shows."""
    rtol = get_rtol(data.has_floats)
    weight_rate = _infer_weight_rate(data, rtol)
    bias_rate = None
    for row, (_, old_b), (_, new_b) in islice(data.log.iter_updates(), 1):
        _, y = data.get_example(row)
        bias_rate = estimate_rate(vector([old_b]), vector([new_b]), vector([y]), rtol)
    return RunRates(weight_rate, bias_rate, rtol)


def _infer_weight_rate(data: RunData, rtol: Exact) -> RateEstimate | None:
    """Return the given rate, or else that of w at the first update whose x is not 0."""
    if data.rate is not None:
        return RateEstimate(data.rate, rtol)
    for row, (old_w, old_b), (new_w, new_b) in data.log.iter_updates():
        x, y = data.get_example(row)
        if any(x.numerators):
            # If b agrees with w, it may show the same rate with less rounding error.
            before = append_element(old_w, old_b)
            after = append_element(new_w, new_b)
            rate = estimate_rate(before, after, data.get_update_direction(row), rtol)
            rate = rate or estimate_rate(old_w, new_w, y * x, rtol)
            return rate and rate._replace(value=abs(rate.value))
    return None
