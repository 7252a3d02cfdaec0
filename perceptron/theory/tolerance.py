"""Is the margin between two classes larger than the rounding error in X?

Three collinear points are no longer exactly collinear once they are standardized. So each
element of a full-precision column has an error bound, and the classes are separable only
if they stay separable under every perturbation within those bounds.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from perceptron._input.float_formats import FloatFormat
from perceptron._numeric import dot
from perceptron.theory.min_norm import Coefficients, combine_vectors, find_min_norm_point


class Tolerance(NamedTuple):
    """The tolerances of one float format, as the reciprocals of `separability`'s table."""

    magnitude: int
    spacing: int  # centering 50000.1 removes its magnitude, but keeps its error
    noise: int  # a rotation, as in PCA, leaves noise where an element should be 0
    max_noise: int  # so that a price of 3e6 does not turn a ratio of 0.2 into noise


TOLERANCES = {
    FloatFormat.FLOAT64: Tolerance(
        magnitude=10**14, spacing=10**8, noise=10**14, max_noise=10**10
    ),
    FloatFormat.FLOAT32: Tolerance(
        magnitude=5 * 10**6, spacing=10**4, noise=10**6, max_noise=10**4
    ),
    FloatFormat.FLOAT16: Tolerance(
        magnitude=500, spacing=10**4, noise=10**6, max_noise=10**4
    ),
}
ERROR_SCALE = 1000  # error bounds are ints, so z is scaled to finer units


def find_certificate_within_tolerance(
    z: list[list[int]],
    unit: int,
    p: list[int],
    labels: list[int],
    column_formats: list[FloatFormat | None],
) -> Coefficients | None:
    """Return a convex combination of `z` that is 0 within tolerance, or None.

    `z` is scaled by `unit`, and `p` separates it exactly.

    Perturb the row that is worst for p as far against p as its error bounds allow. If p
    still classifies it correctly, there is no such combination. If not, add the perturbed
    row, find the next p, and repeat.
    """
    z = [[ERROR_SCALE * element for element in zi] for zi in z]
    unsigned_rows = [[y * element for element in zi] for zi, y in zip(z, labels)]
    *columns, bias_column = zip(*unsigned_rows)
    use_bias = any(bias_column)
    row_maxima = [max(map(abs, row)) for row in zip(*columns)]
    bounds_by_column = [
        _compute_error_bounds(
            column, float_format, use_bias, row_maxima, ERROR_SCALE * unit
        )
        for column, float_format in zip(columns, column_formats)
    ]
    bounds = list(zip(*bounds_by_column, [0] * len(z)))  # the constant 1 is exact
    candidates = z.copy()
    source_rows = list(range(len(z)))  # the row of z that each candidate came from
    while any(p):
        magnitudes = list(map(abs, p))
        worst_scores = [dot(p, zi) - dot(magnitudes, bi) for zi, bi in zip(z, bounds)]
        if min(worst_scores) > 0:
            return None
        row = worst_scores.index(min(worst_scores))
        perturbation = [-bound if pj > 0 else bound for bound, pj in zip(bounds[row], p)]
        candidates.append([element + error for element, error in zip(z[row], perturbation)])
        source_rows.append(row)
        coefficients = find_min_norm_point(candidates)
        p = combine_vectors(candidates, coefficients)
    certificate = Counter[int]()
    for index, coefficient in coefficients.items():
        certificate[source_rows[index]] += coefficient
    return certificate


def _compute_error_bounds(
    column: Sequence[int],
    float_format: FloatFormat | None,
    use_bias: bool,
    row_maxima: list[int],
    unit: int,
) -> list[int]:
    """Return a bound on the rounding error of each element of `column`."""
    if float_format is None:
        return [0] * len(column)
    tolerance = TOLERANCES[float_format]
    values = sorted({*column} if use_bias else {*column, 0})  # with no bias, 0 matters too
    min_spacing = min((high - low for low, high in pairwise(values)), default=0)
    spacing_bound = min_spacing // tolerance.spacing
    bounds = []
    for magnitude, row_max in zip(map(abs, column), row_maxima):
        is_tiny = magnitude * tolerance.max_noise < unit
        if is_tiny and magnitude * tolerance.noise < row_max:
            bounds.append(magnitude)
        else:
            bounds.append(max(magnitude // tolerance.magnitude, spacing_bound))
    return bounds
