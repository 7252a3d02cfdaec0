"""Exact arithmetic: the `Vector` and the `Exact` number that the training loop uses.

Nothing is stored as a float, so there is no floating-point error: an activation that is
0 by hand is 0 here.

>>> w, x = vector([0.51, 0.35]), vector([7, 3.2])
>>> print(w @ x + 0.1, w - 0.1 * x, exact(1) / 3)
4.79 (-0.19, 0.03) 1/3

A float is read as the number that was meant. If it prints with up to 14 digits, that is
the decimal that it prints as. A longer one is the simple number that it is within rounding
error of, if there is one: a short decimal, a simple fraction, or the zero that a
cancellation missed. Otherwise it keeps every digit. `_numeric/floats.py` has the limits.

>>> print(6 * 0.1, 1013.3 - 1013.1, 1 / 3, 0.1 + 0.2 - 0.3)
0.6000000000000001 0.1999999999999318 0.3333333333333333 5.551115123125783e-17
>>> vector([6 * 0.1, 1013.3 - 1013.1, 1 / 3, 0.1 + 0.2 - 0.3, 2**0.5])
(0.6, 0.2, 1/3, 0, 1.4142135623730951)

That is all you need in order to read the other files. Inside, a number is an integer
numerator over a positive denominator, and a vector's elements share one denominator.
Unlike a `Fraction`, neither is reduced to lowest terms at each operation, which makes
training several times faster.

A rule such as `w = 0.9 * w` lengthens the denominator without bound. Past 4,000 digits,
the number is rounded to 400 decimals, which is still finer than any float. A step size
such as `rate * (y - a)` is rounded sooner, past 1,000 digits: no valid rate is that long.
"""

import math
import operator
from collections.abc import Callable, Iterable, Iterator
lazy import struct
lazy from decimal import Context, Decimal
lazy from fractions import Fraction
lazy from numbers import Rational
lazy from typing import Any, SupportsFloat

from perceptron._numeric import dot
from perceptron._numeric.floats import reduce_ratio
from perceptron._numeric.ratios import (
    MAX_INPUT_DIGITS,
    Number,
    ResultType,
    convert_ratio,
    to_integer_ratio,
)

MAX_DENOMINATOR = 10**4000
MAX_STEP_DENOMINATOR = 10**MAX_INPUT_DIGITS
ROUNDED_DENOMINATOR = 10**400  # replaces a denominator that passes its maximum

type BinaryOperator = Callable[[Any, Any], Any]


def _make_comparison_method(compare: BinaryOperator) -> BinaryOperator:
    """Return the method of `Exact` for a comparison operator."""

    def compare_operands(left: Exact, right: Any) -> Any:
        if type(right) is int:
            return compare(left.numerator, right * left.denominator)
        if not _is_finite(right):
            return compare(float(left), right)
        right = exact(right)
        return compare(
            left.numerator * right.denominator, right.numerator * left.denominator
        )

    return compare_operands


def _make_division_methods(divide: BinaryOperator) -> tuple[BinaryOperator, BinaryOperator]:
    """Return the method of `Exact` for /, // or %, and its reflected method."""

    def divide_operands(dividend: Any, divisor: Any) -> Any:
        if not (_is_finite(dividend) and _is_finite(divisor)):
            return NotImplemented
        return exact(divide(to_fraction(dividend), to_fraction(divisor)))

    def divide_reflected(divisor: Any, dividend: Any) -> Any:
        return divide_operands(dividend, divisor)

    return divide_operands, divide_reflected


class Exact:
    """A rational number. It has a float's operators, and prints as a decimal if it can.

    `numerator` and `denominator` are not reduced to lowest terms. Where only a true float
    is accepted, as by `json` or `statistics`, write `float(a)`.
    """

    __slots__ = ("numerator", "denominator")

    def __init__(self, numerator: int, denominator: int) -> None:
        self.numerator = numerator
        self.denominator = denominator

    def __add__(self, other: Any) -> Any:
        if type(other) is not Exact:
            return self + exact(other) if _is_finite(other) else float(self) + other
        denominator = self.denominator
        if other.denominator == denominator:
            return Exact(self.numerator + other.numerator, denominator)
        if other.denominator == 1:
            return Exact(self.numerator + other.numerator * denominator, denominator)
        common = math.lcm(denominator, other.denominator)
        left = self.numerator * (common // denominator)
        right = other.numerator * (common // other.denominator)
        return _limit_denominator(left + right, common)

    def __mul__(self, other: Any) -> Any:
        if type(other) is int:
            return self if other == 1 else Exact(self.numerator * other, self.denominator)
        if type(other) is Vector:
            step = self
            if step.denominator > MAX_STEP_DENOMINATOR:
                step = _round_ratio(step.numerator, step.denominator)
            numerators = _scale_integers(step.numerator, other.numerators)
            return Vector(numerators, step.denominator * other.denominator)
        if not _is_finite(other):
            return float(self) * other
        other = exact(other)
        numerator = self.numerator * other.numerator
        denominator = self.denominator * other.denominator
        return _limit_denominator(numerator, denominator, MAX_STEP_DENOMINATOR)

    __radd__ = __add__
    __rmul__ = __mul__
    __truediv__, __rtruediv__ = _make_division_methods(operator.truediv)
    __floordiv__, __rfloordiv__ = _make_division_methods(operator.floordiv)
    __mod__, __rmod__ = _make_division_methods(operator.mod)
    __lt__ = _make_comparison_method(operator.lt)
    __eq__ = _make_comparison_method(operator.eq)
    __ge__ = _make_comparison_method(operator.ge)
    __gt__ = _make_comparison_method(operator.gt)

    def __le__(self, other: Any) -> Any:
        if other == 0:  # the mistake test, which runs at every step
            return self.numerator <= 0
        return self < other or self == other

    def __divmod__(self, other: Any) -> tuple[Any, Any]:
        return self // other, self % other

    def __pos__(self) -> Exact:
        return self

    def __neg__(self) -> Exact:
        return Exact(-self.numerator, self.denominator)

    def __abs__(self) -> Exact:
        return Exact(abs(self.numerator), self.denominator)

    def __sub__(self, other: Any) -> Any:
        return -(-self + other)

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __pow__(self, exponent: Any) -> Any:
        if type(exponent) is int:
            return exact(to_fraction(self) ** exponent)
        return float(self) ** exponent

    def __rpow__(self, base: Any) -> Any:
        return base ** float(self)

    def __hash__(self) -> int:
        return hash(to_fraction(self))

    def __bool__(self) -> bool:
        return self.numerator != 0

    def __float__(self) -> float:
        return self.numerator / self.denominator

    def __floor__(self) -> int:
        return self.numerator // self.denominator

    def __ceil__(self) -> int:
        return -(-self.numerator // self.denominator)

    def __trunc__(self) -> int:
        return int(to_fraction(self))

    __int__ = __trunc__

    def __round__(self, digits: int | None = None) -> Any:
        nearest = round(to_fraction(self), digits)
        return nearest if digits is None else exact(nearest)

    def is_integer(self) -> bool:
        """Return whether the number is an integer."""
        return self.numerator % self.denominator == 0

    def as_integer_ratio(self) -> tuple[int, int]:
        """Return the numerator and denominator in lowest terms, as `Fraction` expects."""
        return reduce_ratio(self.numerator, self.denominator)

    @property
    def __array_interface__(self) -> dict[str, object]:  # NumPy's functions see a float
        return {"shape": (), "typestr": "f8", "data": struct.pack("d", self)}

    def __format__(self, spec: str) -> str:
        if not spec:
            return str(self)
        if self.is_integer() and "." not in spec:
            return format(int(self), spec)
        return format(float(self), spec)

    def __repr__(self) -> str:
        numerator, denominator = self.as_integer_ratio()
        is_terminating_decimal = 10 ** denominator.bit_length() % denominator == 0
        if not is_terminating_decimal:
            # Through Decimal, since str(int) stops at 4300 digits.
            return f"{Decimal(numerator)}/{Decimal(denominator)}"
        context = Context(prec=numerator.bit_length() + denominator.bit_length())
        return f"{context.divide(numerator, denominator):f}"


type Scalar = Exact | Number | Decimal


class Vector:
    """An immutable vector of exact numbers, with @, +, -, * and /. It mixes with lists."""

    __slots__ = ("numerators", "denominator")
    __array_ufunc__ = None  # so that NumPy defers `array + vector` to this class

    def __init__(self, numerators: tuple[int, ...], denominator: int) -> None:
        if denominator > MAX_DENOMINATOR:
            numerators = tuple(_round_ratio(n, denominator).numerator for n in numerators)
            denominator = ROUNDED_DENOMINATOR
        self.numerators = numerators
        self.denominator = denominator

    def __matmul__(self, other: Any) -> Exact:
        try:
            numerator = dot(self.numerators, other.numerators)
        except AttributeError, ValueError:  # `other` is not a Vector of this length
            other = self._coerce_operand(other)
            numerator = dot(self.numerators, other.numerators)
        return Exact(numerator, self.denominator * other.denominator)

    def __add__(self, other: Any) -> Vector:
        if type(other) is not Vector or len(self.numerators) != len(other.numerators):
            other = self._coerce_operand(other)
        left = self.numerators
        right = other.numerators
        denominator = self.denominator
        if other.denominator != denominator:
            denominator = math.lcm(denominator, other.denominator)
            left = self.scale_numerators(denominator)
            right = other.scale_numerators(denominator)
        return Vector(tuple(map(operator.add, left, right)), denominator)

    def __mul__(self, factor: Scalar) -> Any:
        return exact(factor) * self if _is_finite(factor) else NotImplemented

    __rmatmul__ = __matmul__
    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Vector:
        return Vector(_scale_integers(-1, self.numerators), self.denominator)

    def __abs__(self) -> Vector:
        return Vector(tuple(map(abs, self.numerators)), self.denominator)

    def __sub__(self, other: Any) -> Vector:
        return self + -self._coerce_operand(other)

    def __rsub__(self, other: Any) -> Vector:
        return self._coerce_operand(other) - self

    def __truediv__(self, divisor: Scalar) -> Vector:
        reciprocal = 1 / to_fraction(divisor)
        numerators = _scale_integers(reciprocal.numerator, self.numerators)
        return Vector(numerators, self.denominator * reciprocal.denominator)

    def __len__(self) -> int:
        return len(self.numerators)

    def __getitem__(self, index: int) -> Exact:
        return Exact(self.numerators[operator.index(index)], self.denominator)

    def __iter__(self) -> Iterator[Exact]:
        return (Exact(numerator, self.denominator) for numerator in self.numerators)

    def __eq__(self, other: object) -> bool:
        if type(other) is not Vector:
            return isinstance(other, list | tuple) and list(self) == list(other)
        if self.denominator == other.denominator:
            return self.numerators == other.numerators
        left = _scale_integers(other.denominator, self.numerators)
        right = _scale_integers(self.denominator, other.numerators)
        return left == right

    def __round__(self, digits: int | None = None) -> Vector:
        return vector(round(element, digits) for element in self)

    def __format__(self, spec: str) -> str:
        if "." in spec:  # a precision applies to each element, a width to the vector
            return f"({', '.join(format(element, spec) for element in self)})"
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"({', '.join(map(str, self))})"

    def scale_numerators(self, denominator: int) -> tuple[int, ...]:
        """Return the numerators over `denominator`, a multiple of the vector's own."""
        return _scale_integers(denominator // self.denominator, self.numerators)

    def _coerce_operand(self, other: Any) -> Vector:
        """Convert an operator's other operand to a vector of this length."""
        if not isinstance(other, Iterable):
            raise TypeError(f"the operand is {other!r}, but must be a vector or a list")
        operand = vector(other)
        if len(self) != len(operand):
            raise ValueError(
                f"the vectors have the lengths {len(self)} and {len(operand)}, "
                "but must have the same length"
            )
        return operand


def exact(number: SupportsFloat) -> Exact:
    """Convert `number` to `Exact`. The module's docstring says how a float is read."""
    if type(number) is Exact:
        return number
    return _limit_denominator(*to_integer_ratio(number))


def vector(numbers: Iterable[SupportsFloat]) -> Vector:
    """Convert `numbers` to a `Vector`, reading each as `exact` does."""
    if type(numbers) is Vector:
        return numbers
    elements: tuple[Any, ...] = (*numbers,)
    if set(map(type, elements)) == {int}:
        return Vector(elements, 1)
    ratios = [*map(to_integer_ratio, elements)]
    common_denominator = math.lcm(*{d for _, d in ratios})
    numerators = [n * (common_denominator // d) for n, d in ratios]
    return Vector(tuple(numerators), common_denominator)


def to_fraction(number: Scalar) -> Fraction:
    """Convert `number` to a `Fraction`, reading it as `exact` does."""
    return Fraction(*to_integer_ratio(number))


def compute_norm(w: Vector) -> Exact:
    """Return ‖w‖. The square root is rounded to 34 digits, twice a float's precision."""
    context = Context(prec=34)
    squared_norm = context.divide(*to_integer_ratio(w @ w))
    return exact(context.sqrt(squared_norm))


def append_element(w: Vector, b: Scalar) -> Vector:
    """Return a new vector: the elements of `w`, and then `b`."""
    last = exact(b)
    denominator = math.lcm(w.denominator, last.denominator)
    last_numerator = last.numerator * (denominator // last.denominator)
    return Vector((*w.scale_numerators(denominator), last_numerator), denominator)


def convert_scalar(number: Scalar, result_type: ResultType) -> Number:
    """Convert `number` to a built-in number of `result_type`: int, float or Fraction."""
    value = exact(number)
    return convert_ratio(value.numerator, value.denominator, result_type)


def convert_vector(w: Vector, result_type: ResultType) -> tuple[Number, ...]:
    """Convert each element of `w` as `convert_scalar` does."""
    if result_type is int and w.denominator == 1:
        return w.numerators
    return tuple([convert_ratio(n, w.denominator, result_type) for n in w.numerators])


def _is_finite(value: object) -> bool:
    """Return whether `value` is a finite real number: not NaN, complex or an array."""
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, Exact | Rational | Decimal)


def _scale_integers(factor: int, integers: tuple[int, ...]) -> tuple[int, ...]:
    if factor == 1:
        return integers
    return tuple([factor * integer for integer in integers])


def _limit_denominator(
    numerator: int, denominator: int, max_denominator: int = MAX_DENOMINATOR
) -> Exact:
    """Return the ratio as an `Exact`, rounded if `denominator` is past the maximum."""
    if denominator <= max_denominator:
        return Exact(numerator, denominator)
    return _round_ratio(numerator, denominator)


def _round_ratio(numerator: int, denominator: int) -> Exact:
    """Round the ratio to the nearest multiple of 1 / ROUNDED_DENOMINATOR."""
    nearest = (numerator * ROUNDED_DENOMINATOR + denominator // 2) // denominator
    return Exact(nearest, ROUNDED_DENOMINATOR)
