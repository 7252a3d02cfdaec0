"""The w and b that a loop reports, in any container, as exact values."""

from math import inf
lazy from fractions import Fraction

from perceptron._input.arguments import check_scalar, check_vector
from perceptron._input.containers import flatten_to_list, unwrap_scalar
from perceptron._numeric.ratios import Number, ResultType, promote_types
from perceptron._recording.step_log import DIVERGENCE_HINT, Parameters
from perceptron.geometry import Hyperplane
from perceptron.vector import Exact, Vector, vector


class ParameterReader:
    """Validates each w and b of a loop that began at `start`.

    `result_type` is promoted by the types that the loop reports. `has_floats` is whether
    any value came from a float, and `has_inexact_values` whether any could be rounded.
    """

    def __init__(self, start: Hyperplane, result_type: ResultType) -> None:
        self.result_type = result_type
        self.has_floats = False
        self.has_inexact_values = False
        self._n_features = len(start.weights)
        self._last_input: object = list(start.weights), start.bias
        self._last_parameters = start.w, start.b

    def read_parameters(self, w: object, b: object) -> Parameters:
        """Return `w` and `b` as exact values; the same objects, if they are unchanged."""
        if type(w) is Vector and type(b) is Exact and len(w.numerators) == self._n_features:
            return w, b
        elements = flatten_to_list(w, "w", "a list of numbers")  # a copy
        bias = unwrap_scalar(b)
        loop_input = elements, bias
        if loop_input != self._last_input:
            parameters = self._convert_parameters(elements, bias)
            self._last_input = loop_input
            self._last_parameters = parameters
        return self._last_parameters

    def _convert_parameters(self, w: list[object], b: object) -> Parameters:
        if inf in w or -inf in w:
            raise ValueError(f"w has overflowed to infinity; {DIVERGENCE_HINT}")
        numbers = [*check_vector(w, "w", self._n_features), check_scalar(b, "b")]
        parameters = vector(numbers)
        # The log shares equal deltas only while the denominator stays the same.
        last_w, _ = self._last_parameters
        denominator = last_w.denominator
        if denominator % parameters.denominator != 0:
            denominator = parameters.denominator
        numerators = parameters.scale_numerators(denominator)
        types = set(map(type, numbers))
        self.result_type = promote_types([self.result_type, *types])
        if float in types or any(map(_is_converted_float, numbers)):
            self.has_floats = True
        if not self.has_inexact_values:
            self.has_inexact_values = not all(map(is_short_binary_fraction, numbers))
        return Vector(numerators[:-1], denominator), Exact(numerators[-1], denominator)


def is_short_binary_fraction(number: Number | Exact) -> bool:
    """Return whether `number` is like 3 or 0.25, on which float arithmetic is exact."""
    _, denominator = number.as_integer_ratio()
    return 2**10 % denominator == 0


def _is_converted_float(number: Number) -> bool:
    """Return whether `number` has the long binary denominator of `Fraction(0.1)`."""
    return type(number) is Fraction and number.denominator % 2**40 == 0
