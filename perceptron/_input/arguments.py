"""Scalars, options and weights. Each check returns a built-in value, or raises.

`name` is the argument's name, for the error message.
"""

from collections.abc import Sequence
from math import hypot, inf, isfinite
lazy from decimal import Decimal
lazy from fractions import Fraction
lazy from numbers import Integral, Rational, Real

from perceptron._exact import Rounded
from perceptron._formatting.text import format_count, format_value
from perceptron._input import FeatureNames
from perceptron._input.containers import (
    flatten_to_list,
    is_sequence,
    iter_items,
    to_builtin,
    unwrap_scalar,
)
from perceptron._numeric.floats import MAX_SAFE_INTEGER
from perceptron._numeric.ratios import MAX_INPUT_DIGITS, MAX_MAGNITUDE, Number
from perceptron.vector import Exact, convert_scalar, exact

BUILTIN_NUMBER_TYPES = {int, float, bool}


def check_scalar(value: object, name: str) -> Number:
    """Return a finite number within the size limit, as an int, float or Fraction."""
    if type(value) is Exact:  # it limits its own denominator
        return convert_scalar(value, int)
    if type(value) is int or type(value) is float or type(value) is Rounded:
        number: Number = value
    else:
        number = _to_builtin_number(value, name)
    if isinstance(number, float):
        if isfinite(number):
            return number
        raise ValueError(
            f"{name} is {format_value(value)}, but must be finite; replace or remove it"
        )
    if abs(number.numerator) >= MAX_MAGNITUDE or number.denominator >= MAX_MAGNITUDE:
        raise ValueError(
            f"{name} is {format_value(value)}, past the limit of {MAX_INPUT_DIGITS} digits "
            "for a numerator or denominator; rescale or round it"
        )
    return number


def _to_builtin_number(value: object, name: str) -> Number:
    number = to_builtin(value)
    if isinstance(number, Integral):
        return int(number)
    if isinstance(number, Rational):  # a Fraction may hold NumPy's ints, which overflow
        return Fraction(int(number.numerator), int(number.denominator))
    if isinstance(number, Real):
        return float(number)
    if isinstance(number, Decimal):
        return _convert_decimal(number)
    hint = "replace or remove it"
    if isinstance(number, str):
        hint = "it is text: use float() or drop the quotes, and skip any header or label"
    raise TypeError(f"{name} is {format_value(value)}, but must be a real number; {hint}")


def _convert_decimal(number: Decimal) -> Number:
    """Convert `number` to a Fraction, or else to a value that `check_scalar` rejects."""
    if not number.is_finite():
        return inf
    _, digits, exponent = number.as_tuple()
    if len(digits) + abs(int(exponent)) > 9 * MAX_INPUT_DIGITS:
        return MAX_MAGNITUDE  # the conversion could take hours
    return Fraction(number)


def check_bias(value: object) -> Number:
    """Return a number, which may be wrapped in an array, as `intercept_` is."""
    return check_scalar(unwrap_scalar(value), "bias")


def check_positive(value: object, name: str) -> Number:
    """Return a number that is greater than 0."""
    number = check_scalar(value, name)
    if exact(number) <= 0:
        hint = ". It is read as rounding error; use a Fraction" if number > 0 else ""
        raise ValueError(
            f"{name} is {format_value(number)}, but must be greater than 0{hint}"
        )
    return number


def check_integer(value: object, name: str, hint: str) -> int:
    """Return an int. A bool is rejected, as it is probably meant for another parameter."""
    integer = to_builtin(value)
    if type(integer) is bool or not isinstance(integer, int):
        raise TypeError(f"{name} is {format_value(value)}, but must be an int; {hint}")
    return int(integer)


def check_positive_integer(value: object, name: str, hint: str) -> int:
    """Return an int that is greater than 0."""
    integer = check_integer(value, name, hint)
    check_positive(integer, name)
    return integer


def check_n_features(value: object) -> int | None:
    """Return the option `n_features`: a positive int, or None."""
    if value is None:
        return None
    hint = "for initial weights, write Perceptron(weights=...)"
    return check_positive_integer(value, "n_features", hint)


def check_row_index(value: object, n_samples: int) -> int:
    """Return an index into X, which has `n_samples` rows."""
    hint = "number the rows: for row, (x, y) in enumerate(zip(X, Y))"
    row = check_integer(value, "row", hint)
    if not 0 <= row < n_samples:
        raise ValueError(f"row is {row}, but must be an index into X: 0 to {n_samples - 1}")
    return row


def check_bool(value: object, name: str) -> bool:
    """Return True or False. Other values are rejected: the text "False" is truthy."""
    if type(value) is not bool and (is_sequence(value) or value not in (0, 1)):
        raise TypeError(f"{name} is {format_value(value)}, but must be True or False")
    return bool(value)


def check_at_zero(value: object) -> int | None:
    """Return the option `at_zero`. True is rejected, since False would not mean -1."""
    if value is None:
        return None
    label = to_builtin(value)
    if type(label) not in (int, float) or label not in (-1, 1):
        raise ValueError(
            f"at_zero is {format_value(value)}, but must be +1, -1 or None; "
            "where a book's output at a = 0 is 0, write -1"
        )
    return int(label)


def check_instance[T](value: object, expected_type: type[T], name: str, expected: str) -> T:
    """Return an instance of `expected_type`, which the error describes as `expected`."""
    if not isinstance(value, expected_type):
        raise TypeError(f"{name} is of type {type(value).__name__}, but must be {expected}")
    return value


def check_vector(value: object, name: str, n_features: int | None = None) -> list[Number]:
    """Return weights or a point as a new list, of length `n_features` if that is given."""
    elements = flatten_to_list(value, name, "a list of numbers")
    if elements and type(elements[0]) is tuple:
        raise ValueError(
            f"{name} has the shape ({len(elements)}, {len(elements[0])}), but must be one "
            "row or one column, with a number for each feature"
        )
    if n_features is not None:
        _check_length(elements, name, "number", n_features)
    types = set(map(type, elements))
    if bool not in types and are_safe_builtin_numbers(elements, types - {Rounded}):
        return elements
    return [check_scalar(element, f"{name}[{j}]") for j, element in enumerate(elements)]


def are_safe_builtin_numbers(elements: Sequence[float], types: set[type]) -> bool:
    """Return whether `elements`, of `types`, are finite ints or floats of moderate size.

    Such numbers need no `check_scalar`, and have the same exact value if they are equal.
    """
    try:
        return types <= BUILTIN_NUMBER_TYPES and hypot(*elements) < MAX_SAFE_INTEGER
    except OverflowError:  # an int too large for a float
        return False


def check_feature_names(value: object, name: str, n_features: int) -> FeatureNames | None:
    """Return one name for each of `n_features`, or None if `value` is None."""
    if value is None:
        return None
    feature_names = tuple(iter_items(value, name, "a list of names"))
    _check_length(feature_names, name, "name", n_features)
    return feature_names


def _check_length(items: Sequence[object], name: str, noun: str, n_features: int) -> None:
    if len(items) != n_features:
        raise ValueError(
            f"{name} has {format_count(len(items), noun)}, but the number of features "
            f"is {n_features}; give one for each"
        )
