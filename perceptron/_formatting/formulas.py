"""Numbers, vectors and equations as text."""

from collections.abc import Callable, Iterable, Sequence
lazy from decimal import Context, Decimal
lazy from fractions import Fraction

from perceptron._numeric.ratios import Number
from perceptron.vector import Scalar, exact, to_fraction

type Formatter[T] = Callable[[T], str]

MAX_PLAIN_WIDTH = 20  # a wider int or Fraction is written with an exponent, if exactly
MAX_SHORT_WIDTH = 10


def round_significant(number: Scalar, digits: int) -> Decimal:
    """Round `number`, of any magnitude, to `digits` significant digits.

    >>> round_significant(2 / 3, 3)
    Decimal('0.667')
    """
    context = Context(prec=digits)
    quotient = context.divide(*to_fraction(number).as_integer_ratio())
    return quotient.normalize(context)


def format_significant(number: Scalar, digits: int = 6) -> str:
    """Format `number` to `digits` significant digits.

    >>> format_significant(1500, 3), format_significant(10**400)
    ('1500', '1e+400')
    """
    value = round_significant(number, digits)
    return f"{value:e}" if needs_exponent(value) else f"{value:f}"


def needs_exponent(value: Decimal) -> bool:
    """Return whether `value` is too large or too small for fixed-point notation."""
    return not -5 < value.adjusted() < 7


def format_exact(number: Number) -> str:
    """Format `number` with all of its digits.

    >>> format_exact(2.0), format_exact(Fraction(1, 2)), format_exact(6 * 0.1)
    ('2', '1/2', '0.6')
    """
    if isinstance(number, float):
        return repr(float(exact(number))).removesuffix(".0")
    terms = _to_decimal_terms(number)
    if _has_scientific_form(number, terms):
        return format_significant(number, 15)
    return "/".join(map(str, terms))


def count_digits(number: Number) -> int:
    """Return how many digits `format_exact` writes, less leading zeros and any exponent.

    >>> count_digits(0.0025), count_digits(2500.0), count_digits(Fraction(1, 25))
    (2, 4, 3)
    """
    if isinstance(number, float):
        terms = [Decimal(repr(float(exact(number))).removesuffix(".0"))]
    else:
        terms = _to_decimal_terms(number)
        if _has_scientific_form(number, terms):
            terms = [round_significant(number, 15)]
    return sum(len(term.as_tuple().digits) for term in terms)


def _to_decimal_terms(number: int | Fraction) -> list[Decimal]:
    """Return the numerator and any denominator, as str(int) stops at 4300 digits."""
    if number.denominator == 1:
        return [Decimal(number.numerator)]
    return [Decimal(number.numerator), Decimal(number.denominator)]


def _has_scientific_form(number: int | Fraction, terms: list[Decimal]) -> bool:
    """Return whether `terms` are wide, yet `number` has at most 15 significant digits."""
    width = len("/".join(map(str, terms)))
    return width > MAX_PLAIN_WIDTH and round_significant(number, 15) == number


def format_short(number: Number) -> str:
    """Format `number` exactly if that is short, and otherwise to 4 significant digits.

    >>> format_short(0.03125), format_short(2 / 3)
    ('0.03125', '0.6667')
    """
    text = format_exact(number)
    return text if len(text) <= MAX_SHORT_WIDTH else format_significant(number, 4)


def format_vector[T](elements: Iterable[T], formatter: Formatter[T]) -> str:
    """Format each of `elements` with `formatter`, in parentheses."""
    return f"({', '.join(map(formatter, elements))})"


def format_equation(
    weights: Sequence[Number], bias: Number, formatter: Formatter[Number] = format_exact
) -> str:
    """Format w·x + b = 0.

    >>> format_equation([-1, 0, 2.5], -3)
    '-x1 + 2.5*x3 - 3 = 0'
    """
    terms = [(weight, f"x{j}") for j, weight in enumerate(weights, 1) if exact(weight)]
    if not terms:
        return f"no line: w = 0, so a = {formatter(bias)} everywhere"
    text = ""
    for weight, variable in terms:
        if text:
            text += " - " if weight < 0 else " + "
        elif weight < 0:
            text += "-"
        coefficient = formatter(weight).removeprefix("-")
        text += variable if coefficient == "1" else f"{coefficient}*{variable}"
    if exact(bias):
        text += " - " if bias < 0 else " + "
        text += formatter(bias).removeprefix("-")
    return f"{text} = 0"
