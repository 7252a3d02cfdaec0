"""Is the data linearly separable? If so, the convergence theorem bounds the updates.

Write z = y·(x, 1) for each example. The weights (w, b) classify an example correctly when
(w, b)·z > 0. Now find p, the point of the z's convex hull that is nearest to the origin.

- If p is not 0, every z has p·z >= p·p > 0. So (w, b) = p separates the classes,
  and with the largest margin: γ = ‖p‖.
- If p is 0, a convex combination of the z's is 0. The same combination of the (w, b)·z is
  then 0 too, whatever w and b are. So they are never all positive.

min_norm.py   finds p
tolerance.py  tests whether a margin is larger than the rounding error in X
messages.py   explains the result
"""

from dataclasses import dataclass
from fractions import Fraction
from math import gcd, log10
from typing import Any

from perceptron._input import LabelsLike, MatrixLike
from perceptron._input.arguments import check_bool
from perceptron._input.datasets import Dataset
from perceptron._input.float_formats import check_X_y_with_formats
from perceptron._numeric import dot
from perceptron.geometry import Hyperplane
from perceptron.theory.messages import (
    ROUNDING_NOTE,
    format_inseparable_message,
    format_separable_message,
)
from perceptron.theory.min_norm import Coefficients, combine_vectors, find_min_norm_point
from perceptron.theory.tolerance import find_certificate_within_tolerance
from perceptron.vector import vector

MAX_ELEMENTS = 200_000
MAX_COMPLEXITY = 25_000
MAX_UNROUNDED_COEFFICIENT = 10**6  # exclusive


@dataclass(frozen=True, repr=False)
class SeparabilityResult:
    """The result of `separability`. It is true if the data is linearly separable."""

    separable: bool
    message: str
    # These are None or not according to `separable`, which a type checker cannot tell.
    hyperplane: Hyperplane | Any = None
    mistake_bound: int | Fraction | Any = None
    mixture: list[Fraction] | Any = None

    def __bool__(self) -> bool:
        return self.separable

    def __repr__(self) -> str:
        return self.message


def separability(
    X: MatrixLike, y: LabelsLike, *, use_bias: bool = True
) -> SeparabilityResult:
    """Decide whether the data is linearly separable, with a proof either way.

    If so, `.hyperplane` separates it, with integer weights, and `.mistake_bound` is
    Novikoff's (R/γ)²: training from zero weights and bias makes no more updates than that.
    R is the largest norm of an (x, 1), and γ is the minimum of y·a / ‖(w, b)‖ for the
    (w, b) that maximizes it. Both count b as a weight on a constant input 1; `margin`
    divides by ‖w‖ alone. That best (w, b) is the `.hyperplane`, unless its numbers pass 6
    digits; then it is rounded to the fewest digits that still separate.

    >>> result = separability([[1], [-1]], [1, -1])  # R² = 2, γ = 1
    >>> result.separable, result.hyperplane, result.mistake_bound
    (True, Hyperplane([1], 0), 2)

    If not, `.mixture` has a coefficient for each row. They are at least 0, they sum to 1,
    and Σ coefficient·y·(x, 1) = 0. With `use_bias=False`, b is 0 and the 1 is dropped.

    >>> separability([[0], [1], [2]], [1, -1, 1]).mixture
    [Fraction(1, 4), Fraction(1, 2), Fraction(1, 4)]

    Ints, Fractions, Decimals and columns of short decimals are exact. A column of float32,
    or with a float of 15 digits or more, has a tolerance. Each of its elements may be wrong
    by the largest of:

                                                               float64  float32  float16
        this fraction of its magnitude                         1e-14    2e-7     2e-3
        this fraction of the least spacing in its column       1e-8     1e-4     1e-4
        all of it, if below this fraction of its row's largest 1e-14    1e-6     1e-6
            and also below this value                          1e-10    1e-4     1e-4

    If such errors could close the margin, the result is "Not separable", within tolerance,
    and the sum above is only nearly 0.

    X may have up to 200,000 elements, and min(rows, features + 1)² × digits may be up to
    25,000, where digits is the length of the largest element once all are scaled to
    integers. Near both limits, the call can take a minute.
    """
    dataset, column_formats = check_X_y_with_formats(X, y, MAX_ELEMENTS, "separability")
    use_bias = check_bool(use_bias, "use_bias")
    z = _build_integer_rows(dataset)
    unit = abs(z[0][-1])  # what the constant 1 has been scaled to
    if not use_bias:
        z = [[*zi[:-1], 0] for zi in z]
    coefficients = find_min_norm_point(z)
    p = combine_vectors(z, coefficients)
    if not any(p):
        return _build_inseparable_result(dataset, coefficients, use_bias, is_exact=True)
    if any(column_formats):
        certificate = find_certificate_within_tolerance(
            z, unit, p, dataset.labels, column_formats
        )
        if certificate is not None:
            return _build_inseparable_result(dataset, certificate, use_bias, is_exact=False)
    radius_squared = max(dot(zi, zi) for zi in z)
    margin_squared = Fraction(dot(p, p), sum(coefficients.values()) ** 2)
    bound = radius_squared / margin_squared
    *w, b = _simplify_separator(p, z)
    # As a Vector, since a proof may have more digits than is valid in a list.
    hyperplane = Hyperplane(vector(w), b, columns=dataset.X.feature_names)
    return SeparabilityResult(
        separable=True,
        message=format_separable_message(hyperplane, bound),
        hyperplane=hyperplane,
        mistake_bound=int(bound) if bound.is_integer() else bound,
    )


def _build_inseparable_result(
    dataset: Dataset, certificate: Coefficients, use_bias: bool, is_exact: bool
) -> SeparabilityResult:
    message = format_inseparable_message(dataset, certificate, use_bias)
    if not is_exact:
        message += f"\n{ROUNDING_NOTE}"
    total = sum(certificate.values())
    rows = range(len(dataset.labels))
    mixture = [Fraction(certificate.get(row, 0), total) for row in rows]
    return SeparabilityResult(separable=False, message=message, mixture=mixture)


def _build_integer_rows(dataset: Dataset) -> list[list[int]]:
    """Return each z = y·(x, 1), all scaled to the smallest integers."""
    z = dataset.build_signed_rows()
    divisor = gcd(*(gcd(*zi) for zi in z))
    z = [[element // divisor for element in zi] for zi in z]
    _check_complexity(z)
    return z


def _check_complexity(z: list[list[int]]) -> None:
    max_rank = min(len(z), len(z[0]))
    max_element = max(max(map(abs, zi)) for zi in z)
    digits = int(log10(max_element)) + 1
    if max_rank**2 * digits > MAX_COMPLEXITY:
        raise ValueError(
            f"X has min(rows, features + 1)^2 * digits = {max_rank}^2 * {digits}, past "
            f"separability's limit of {MAX_COMPLEXITY:,}; round X, or use fewer features"
        )


def _simplify_separator(p: list[int], z: list[list[int]]) -> list[int]:
    """Return p in lowest terms; if that is long, its shortest rounding that separates."""
    p = _divide_by_gcd(p)
    max_element = max(map(abs, p))
    if max_element < MAX_UNROUNDED_COEFFICIENT:
        return p
    for dropped_digits in range(int(log10(max_element)), 0, -1):
        rounded = [round(element, -dropped_digits) // 10**dropped_digits for element in p]
        if all(dot(rounded, zi) > 0 for zi in z):
            return _divide_by_gcd(rounded)
    return p


def _divide_by_gcd(integers: list[int]) -> list[int]:
    divisor = gcd(*integers)
    return [integer // divisor for integer in integers]
