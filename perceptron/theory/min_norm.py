"""Wolfe's algorithm for the minimum-norm point of a convex hull, in integers.

P. Wolfe, "Finding the nearest point in a polytope", Mathematical Programming 11 (1976).
"""

from fractions import Fraction

from perceptron._numeric import dot

# A row index -> its coefficient. Divided by their sum, they give a convex combination.
type Coefficients = dict[int, int]


def find_min_norm_point(z: list[list[int]]) -> Coefficients:
    """Return the convex combination of the rows of `z` that is nearest to the origin."""
    hull = AffineHull(z)
    hull.add_point(0)
    coefficients = {0: 1}
    while True:
        p = combine_vectors(z, coefficients)  # the point is p / coefficient_sum
        coefficient_sum = sum(coefficients.values())
        scores = [dot(p, zi) for zi in z]
        min_score = min(scores)
        if min_score * coefficient_sum >= dot(p, p):  # no row is on the origin's side of p
            return coefficients
        entering_row = scores.index(min_score)
        hull.add_point(entering_row)
        coefficients[entering_row] = 0
        affine_minimizer = hull.solve_min_norm()
        while min(affine_minimizer.values()) <= 0:  # it is outside the convex hull
            coefficients = _move_to_boundary(coefficients, affine_minimizer)
            leaving_rows = [row for row in coefficients if coefficients[row] == 0]
            for row in leaving_rows:
                hull.remove_point(row)
                del coefficients[row]
            affine_minimizer = hull.solve_min_norm()
        coefficients = affine_minimizer


def _move_to_boundary(start: Coefficients, target: Coefficients) -> Coefficients:
    """Move from `start` toward `target`, until the first coefficient reaches 0."""
    decreasing_rows = [row for row in start if target[row] <= 0 < start[row]]
    first = min(decreasing_rows, key=lambda row: Fraction(target[row], start[row]))
    return {row: start[first] * target[row] - target[first] * start[row] for row in start}


def combine_vectors(vectors: list[list[int]], coefficients: Coefficients) -> list[int]:
    """Return Σ coefficient·vector."""
    factors = list(coefficients.values())
    selected_vectors = [vectors[row] for row in coefficients]
    return [dot(factors, column) for column in zip(*selected_vectors)]


class AffineHull:
    """The affine hull of a changing, affinely independent subset of the rows of `z`.

    An affine hull is all the combinations whose coefficients sum to 1, negative ones
    included. At its point p nearest to the origin, p·z is the same for each row z, so the
    coefficients solve M·coefficients = (c, c, ...), where M[i][j] = zi·zj + 1. They are
    therefore proportional to the row sums of M's inverse.

    M's inverse is stored as adjugate / determinant, and updated at each change, which is
    far cheaper than solving again. Every // below is an exact division.

    >>> hull = AffineHull([[1, 1], [-2, 1]])
    >>> hull.add_point(0)
    >>> hull.add_point(1)
    >>> hull.solve_min_norm()  # 6*(1, 1) + 3*(-2, 1) = 9*(0, 1)
    {0: 6, 1: 3}
    """

    def __init__(self, z: list[list[int]]) -> None:
        self._z = z
        self._row_indices: list[int] = []
        self._adjugate: list[list[int]] = []
        self._determinant = 1

    def solve_min_norm(self) -> Coefficients:
        """Return the coefficients of the point nearest to the origin; some may be < 0."""
        return dict(zip(self._row_indices, map(sum, self._adjugate)))

    def add_point(self, row: int) -> None:
        """Add `z[row]`, which gives M one more row and column."""
        self._row_indices.append(row)
        *column, diagonal = (dot(self._z[i], self._z[row]) + 1 for i in self._row_indices)
        u = [dot(adjugate_row, column) for adjugate_row in self._adjugate]
        old_determinant = self._determinant
        self._update_adjugate(diagonal * old_determinant - dot(column, u), u, sign=1)
        for adjugate_row, ui in zip(self._adjugate, u):
            adjugate_row.append(-ui)
        self._adjugate.append([-ui for ui in u] + [old_determinant])

    def remove_point(self, row: int) -> None:
        """Remove `z[row]`, with its row and column of M."""
        index = self._row_indices.index(row)
        del self._row_indices[index]
        u = [adjugate_row.pop(index) for adjugate_row in self._adjugate]
        del self._adjugate[index]
        determinant = u.pop(index)
        self._update_adjugate(determinant, u, sign=-1)

    def _update_adjugate(self, determinant: int, u: list[int], sign: int) -> None:
        """Apply the rank-one update sign·u·uᵀ, and rescale to the new `determinant`."""
        old_determinant = self._determinant
        for adjugate_row, ui in zip(self._adjugate, u):
            factor = sign * ui
            adjugate_row[:] = [
                (determinant * element + factor * uj) // old_determinant
                for element, uj in zip(adjugate_row, u)
            ]
        self._determinant = determinant
