"""The perceptron algorithm as a `Rule`, and known variants of it.

Each variant is a hypothesis about a loop that deviates. It is named as the cause only if
replaying it reproduces every recorded step.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import trunc
from typing import NamedTuple

from perceptron._recording.step_log import Parameters
from perceptron.geometry import is_mistake
from perceptron.vector import Exact, Vector, vector


@dataclass
class LoopState:
    """The variables of a loop at the start of a step."""

    w: Vector
    b: Exact
    x: Vector
    y: int
    at_zero: int | None
    rate: Exact
    bias_rate: Exact  # `rate`, or 0 without `use_bias`
    observed_bias_rate: Exact  # the factor of y in the loop's own first change of b
    previous_a: Exact
    is_pass_start: bool
    pass_start: Parameters


class Rule(NamedTuple):
    """Lines 5 to 8 of the listing, as functions of the state `s`. The defaults are correct.

    `cause` may name the fields `bias_rate` and `observed_bias_rate` of the state.
    """

    cause: str
    activation: Callable[[LoopState], Exact] = lambda s: s.w @ s.x + s.b
    test: Callable[[LoopState, Exact], bool] = lambda s, a: is_mistake(s.y, a, s.at_zero)
    update_w: Callable[[LoopState], Vector] = lambda s: s.w + s.rate * s.y * s.x
    update_b: Callable[[LoopState], Exact] = lambda s: s.b + s.bias_rate * s.y
    records_before_update: bool = False


def _compute_stale_activation(s: LoopState) -> Exact:
    w, b = s.pass_start
    return w @ s.x + b  # type: ignore[no-any-return]


PERCEPTRON_RULE = Rule("the perceptron algorithm")

INVERTED_TEST = "the test is inverted: it updates when y*a > 0, not when y*a <= 0."
ACCUMULATED_ACTIVATION = "a is never reset between rows, so it includes earlier rows' sums."
REVERSED_SIGN = "the update has the wrong sign: add rate*y*x to w, and rate*y to b."
ASSIGNMENT = "the update has = where it needs +=."

VARIANTS = [
    # Line 5: the activation.
    Rule("b is missing from a = w @ x + b.", activation=lambda s: s.w @ s.x),
    Rule(
        "the activations are stale: compute a from the latest w and b, not once a pass.",
        activation=_compute_stale_activation,
    ),
    Rule(ACCUMULATED_ACTIVATION, activation=lambda s: s.previous_a + s.w @ s.x + s.b),
    Rule(  # a = 0 once a pass
        ACCUMULATED_ACTIVATION,
        activation=lambda s: (0 if s.is_pass_start else s.previous_a) + s.w @ s.x + s.b,
    ),
    Rule(  # a = b once a pass
        ACCUMULATED_ACTIVATION,
        activation=lambda s: (s.b if s.is_pass_start else s.previous_a) + s.w @ s.x,
    ),
    # Line 6: the test.
    Rule(
        "the loop predicts +1 at a = 0. Start the run from Hyperplane(w, b, at_zero=+1).",
        test=lambda s, a: is_mistake(s.y, a, at_zero=+1),
    ),
    Rule(
        "the loop predicts -1 at a = 0. Start the run from Hyperplane(w, b, at_zero=-1).",
        test=lambda s, a: is_mistake(s.y, a, at_zero=-1),
    ),
    Rule(
        "the loop counts every a = 0 as a mistake. Start the run without at_zero.",
        test=lambda s, a: s.y * a <= 0,
    ),
    Rule("the test is y*a < 0, not y*a <= 0.", test=lambda s, a: s.y * a < 0),
    Rule("y is missing from the test y*a <= 0.", test=lambda s, a: a <= 0),
    Rule(INVERTED_TEST, test=lambda s, a: s.y * a > 0),
    Rule(INVERTED_TEST, test=lambda s, a: s.y * a >= 0),
    # Lines 7 and 8: the update.
    Rule(REVERSED_SIGN, update_w=lambda s: s.w - s.rate * s.y * s.x),
    Rule(
        REVERSED_SIGN,
        update_w=lambda s: s.w - s.rate * s.y * s.x,
        update_b=lambda s: s.b - s.bias_rate * s.y,
    ),
    Rule("y is missing from w = w + rate*y*x.", update_w=lambda s: s.w + s.rate * s.x),
    Rule(
        "line 8, b = b + rate*y, is missing. (For no bias, start from use_bias=False.)",
        update_b=lambda s: s.b,
    ),
    Rule(
        "the bias update adds {observed_bias_rate}*y, but should add {bias_rate}*y.",
        update_b=lambda s: s.b + s.observed_bias_rate * s.y,
    ),
    Rule(ASSIGNMENT, update_w=lambda s: s.rate * s.y * s.x),
    Rule(ASSIGNMENT, update_b=lambda s: s.bias_rate * s.y),
    Rule(
        ASSIGNMENT,
        update_w=lambda s: s.rate * s.y * s.x,
        update_b=lambda s: s.bias_rate * s.y,
    ),
    Rule(
        "w is truncated to integers, as in an int array. Start it from floats.",
        update_w=lambda s: vector(map(trunc, s.w + s.rate * s.y * s.x)),
    ),
    # The record.
    Rule("run.record is above the update; move it below.", records_before_update=True),
]
