"""Python's numbers to and from integer ratios."""

from collections.abc import Iterable
lazy from fractions import Fraction
lazy from typing import Any

from perceptron._exact import Rounded
from perceptron._numeric.floats import POWERS_OF_TEN, read_float

type Number = int | float | Fraction
type ResultType = type[int] | type[float] | type[Fraction]
type NumericResult = Any  # a public result: a Number whose type depends on the input

MAX_INPUT_DIGITS = 1000  # of a numerator or denominator
MAX_MAGNITUDE: int = 10**MAX_INPUT_DIGITS  # exclusive
SHORT_DENOMINATORS = set(POWERS_OF_TEN[:24])


def to_integer_ratio(number: Any) -> tuple[int, int]:
    """Return the numerator and denominator of `number`, not always in lowest terms.

    >>> to_integer_ratio(0.25), to_integer_ratio(Fraction(1, 3))
    ((1, 4), (1, 3))
    """
    if isinstance(number, float):
        if type(number) is not Rounded or number.exact is None:
            return read_float(float(number))
        number = number.exact
    if hasattr(number, "as_integer_ratio"):
        return number.as_integer_ratio()  # type: ignore[no-any-return]
    return int(number.numerator), int(number.denominator)  # such as NumPy's ints


def promote_types(input_types: Iterable[type]) -> ResultType:
    """Return the type of a result that is computed from numbers of `input_types`."""
    types = set(input_types)
    if types <= {int, bool}:
        return int
    if types <= {int, bool, float, Rounded}:
        return float
    return Fraction


def convert_ratio(numerator: int, denominator: int, result_type: ResultType) -> Number:
    """Return the ratio as `result_type`; as a float if that is int and it is no integer.

    A ratio beyond the range of floats is returned as a Fraction.

    >>> convert_ratio(3, 10, Fraction), convert_ratio(30, 10, int)
    (Fraction(3, 10), 3)
    >>> convert_ratio(3, 10, int)
    0.3
    """
    if result_type is int and numerator % denominator == 0:
        return numerator // denominator
    if result_type not in (int, float):  # naming Fraction here would import it
        return Fraction(numerator, denominator)
    if abs(numerator) < 10**12 and denominator in SHORT_DENOMINATORS:
        return numerator / denominator  # a short decimal is read back unchanged
    try:
        nearest = numerator / denominator
    except OverflowError:
        return Fraction(numerator, denominator)
    has_underflowed = nearest == 0 and numerator != 0
    if has_underflowed and denominator < MAX_MAGNITUDE:  # a longer one is invalid input
        return Fraction(numerator, denominator)
    read_numerator, read_denominator = read_float(nearest)
    if read_numerator * denominator == numerator * read_denominator:
        return nearest
    return Rounded.from_fraction(Fraction(numerator, denominator))
