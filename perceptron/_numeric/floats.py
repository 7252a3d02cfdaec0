"""The exact value that a float is read as: the number that its writer meant.

The rule looks at one float alone, so a point means the same in `train` and `predict`.
"""

from functools import lru_cache
from math import gcd, lcm
lazy from decimal import Decimal

type Ratio = tuple[int, int]  # a numerator and a denominator

MAX_SAFE_INTEGER = 2**53  # exclusive; floats hold every integer below it
MAX_SHORT_DIGITS = 14  # a float with more significant digits is a full-precision float
MAX_SHORT_SIGNIFICAND = 10**MAX_SHORT_DIGITS  # exclusive
MAX_SIMPLE_MAGNITUDE = 100  # exclusive; for fractions, and decimals after a subtraction
MIN_RESIDUE = 1e-20
MAX_RESIDUE = 1e-10
MAX_SIMPLE_DENOMINATOR = 10_000
# Every simple denominator divides this, so the common denominator of X stays short.
COMMON_DENOMINATOR = lcm(*range(1, 31))
POWERS_OF_TEN = [10**exponent for exponent in range(325)]  # the least float is 5e-324


@lru_cache(10_000)  # so that repeated runs on the same rows convert them once
def read_float(number: float) -> Ratio:
    """Return the decimal that `number` prints as, or else a simple number very near it.

    >>> read_float(0.25), read_float(6 * 0.1), read_float(1 / 3), read_float(2**0.5)
    ((1, 4), (3, 5), (1, 3), (14142135623730951, 10000000000000000))
    """
    if -1e8 < number < 1e8:  # the usual case, 6 decimals at most, is faster without `repr`
        millionths = round(number * 1e6)
        if millionths / 1e6 == number:
            return reduce_ratio(millionths, 10**6)
    text = repr(number)
    if "e" in text:
        text = f"{Decimal(text):f}"  # the same digits, without an exponent
    integer_digits, _, fraction_digits = text.partition(".")
    if number.is_integer():
        return int(integer_digits), 1
    digits = integer_digits + fraction_digits
    numerator = int(digits)
    decimal = numerator, POWERS_OF_TEN[len(fraction_digits)]
    if abs(numerator) < MAX_SHORT_SIGNIFICAND:
        return decimal
    simple_number = match_zero(number)
    if simple_number is None and ("000" in digits or "999" in digits):  # a cheap filter
        simple_number = match_short_decimal(number)
    return simple_number or match_simple_fraction(number) or decimal


def match_zero(number: float) -> Ratio | None:
    """Match the residue of a cancellation: it is tiny, and has at most 10 significant bits.

    >>> match_zero(0.1 + 0.2 - 0.3), match_zero(1.6e-19 / 3)
    ((0, 1), None)
    """
    if MIN_RESIDUE < abs(number) < MAX_RESIDUE:
        binary_significand, _ = number.as_integer_ratio()
        if binary_significand.bit_length() <= 10:
            return 0, 1
    return None


def match_short_decimal(number: float) -> Ratio | None:
    """Match a decimal of 9 digits within a relative 1e-13, or a small one of 4 within 1e-9.

    The second allows for a subtraction, which keeps the error of its larger operands.

    >>> match_short_decimal(6 * 0.1), match_short_decimal(1013.3 - 1013.1)
    ((3, 5), (1, 5))
    """
    nine_digits = float(f"{number:.9g}")
    if abs(nine_digits - number) <= 1e-13 * abs(number):
        return read_float(nine_digits)
    four_digits = float(f"{number:.4g}")
    is_small = abs(number) < MAX_SIMPLE_MAGNITUDE
    if is_small and abs(four_digits - number) <= 1e-9 * abs(number):
        return read_float(four_digits)
    return None


def match_simple_fraction(number: float) -> Ratio | None:
    """Match a fraction within 1e-14, if it is small and its denominator is simple.

    That is at most 10,000, and divides lcm(1, ..., 30), as 7, 150 and 255 do.

    >>> match_simple_fraction(5 / 7), match_simple_fraction(128 / 255)
    ((5, 7), (128, 255))
    """
    if abs(number) >= MAX_SIMPLE_MAGNITUDE:
        return None
    numerator = round(number * COMMON_DENOMINATOR)
    if numerator == 0 or abs(numerator / COMMON_DENOMINATOR - number) > 1e-14:
        return None
    numerator, denominator = reduce_ratio(numerator, COMMON_DENOMINATOR)
    return (numerator, denominator) if denominator <= MAX_SIMPLE_DENOMINATOR else None


def reduce_ratio(numerator: int, denominator: int) -> Ratio:
    """Return the ratio in lowest terms."""
    divisor = gcd(numerator, denominator)
    return numerator // divisor, denominator // divisor


def has_excess_digits(number: float, max_digits: int = MAX_SHORT_DIGITS) -> bool:
    """Return whether `number` needs more than `max_digits` significant digits.

    An integer that a float holds exactly never does.
    """
    if number.is_integer() and abs(number) < MAX_SAFE_INTEGER:
        return False
    return float(f"{number:.{max_digits}g}") != number
