"""The pickle format, and migrations from each earlier one.

A pickle holds built-in values, so that it does not depend on the code's internals. The
versions also differ in how a float is read, so a migration attaches its old exact value.

Version 1  a tuple of the values of `PERCEPTRON_V1_FIELDS` or `HYPERPLANE_V1_FIELDS`
Version 2  a dict of attributes
Version 3  a dict of attributes, with the version under `VERSION_KEY`
"""

from collections.abc import Callable
from math import isfinite
lazy from fractions import Fraction
lazy from typing import Any

from perceptron._exact import Rounded
from perceptron._input.containers import unwrap_scalar
from perceptron._numeric.floats import has_excess_digits
from perceptron.vector import to_fraction

type State = dict[str, Any]  # users may add attributes of any type
type FloatReader = Callable[[float], Fraction]

VERSION = 3
VERSION_KEY = "_pickle_version"
PERCEPTRON_V1_FIELDS = "weights", "bias", "use_bias", "_columns", "_shuffled_passes"
HYPERPLANE_V1_FIELDS = "weights", "bias", "columns"


def add_version(attributes: State) -> State:
    """Return the state to pickle for `attributes`."""
    return {**attributes, VERSION_KEY: VERSION}


def migrate_state(state: State | tuple[Any, ...], v1_fields: tuple[str, ...]) -> State:
    """Convert a pickled `state` of any version to the current attributes."""
    if isinstance(state, tuple):
        return _preserve_values(dict(zip(v1_fields, state), at_zero=None), _read_v1_float)
    if VERSION_KEY not in state:
        return _preserve_values(state, _read_v2_float)
    return {name: value for name, value in state.items() if name != VERSION_KEY}


def _read_v1_float(number: float) -> Fraction:
    """Version 1 read a float as every digit of its repr."""
    return Fraction(repr(number))


def _read_v2_float(number: float) -> Fraction:
    """Version 2 did too, unless it was within a relative 1e-13 of a 9-digit decimal."""
    short_decimal = f"{number:.9g}"
    is_near = abs(float(short_decimal) - number) <= 1e-13 * abs(number)
    if is_near and has_excess_digits(number) and not number.is_integer():
        return Fraction(short_decimal)
    return Fraction(repr(number))


def _preserve_values(attributes: State, read_old_float: FloatReader) -> State:
    """Return `attributes`, with each weight and the bias keeping its old exact value."""

    def preserve_value(value: object) -> object:
        number = unwrap_scalar(value)  # a NumPy value may have been assigned
        if not isinstance(number, float) or not isfinite(number):
            return value
        if isinstance(number, Rounded) and number.exact is not None:
            return value
        old_value = read_old_float(float(number))
        return (
            value if old_value == to_fraction(number) else Rounded.from_fraction(old_value)
        )

    weights = tuple(map(preserve_value, attributes["weights"]))
    return {**attributes, "weights": weights, "bias": preserve_value(attributes["bias"])}
