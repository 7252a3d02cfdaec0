"""X, or a single point, as exact vectors."""

import itertools
import marshal
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from math import lcm
lazy from typing import Any

from perceptron._formatting.text import format_count, format_value
from perceptron._input import FeatureNames, LabelsLike, MatrixLike
from perceptron._input.arguments import (
    BUILTIN_NUMBER_TYPES,
    are_safe_builtin_numbers,
    check_scalar,
    check_vector,
)
from perceptron._input.containers import (
    count_elements,
    get_feature_names,
    is_sequence,
    iter_items,
    to_builtin,
)
from perceptron._input.labels import check_labels
from perceptron._numeric import dot
from perceptron._numeric.ratios import (
    MAX_INPUT_DIGITS,
    MAX_MAGNITUDE,
    Number,
    ResultType,
    promote_types,
    to_integer_ratio,
)
from perceptron.vector import Exact, Vector, vector

EXPECTED_MATRIX = "a list of rows, such as [[3, 3], [4, 3]]"
EXPECTED_ROW = "a list of numbers; rows of one feature look like [[3], [4]]"
EXPECTED_POINT = "a point, such as [3, 4], or [3] for one feature"
MAX_CACHED_ELEMENTS = 10_000

type ElementKey = Number | tuple[int, int]  # a number, or its integer ratio


class FeatureMatrix:
    """A validated X. Its rows are immutable, and have the same length and denominator."""

    def __init__(
        self,
        rows: tuple[Vector, ...],
        result_type: ResultType,
        feature_names: FeatureNames | None,
    ) -> None:
        self.rows = rows
        self.n_features = len(rows[0].numerators)
        self.result_type = result_type
        self.feature_names = feature_names

    def compute_scaled_activations(self, w: Vector, b: Exact) -> list[int]:
        """Return each row's w·x + b, times one positive factor that makes them ints.

        They have the activations' signs, and take a third of the time.
        """
        scaled_b = b.numerator * w.denominator * self.rows[0].denominator
        return [
            dot(w.numerators, x.numerators) * b.denominator + scaled_b for x in self.rows
        ]

    def check_features(
        self, w: Vector, model_names: FeatureNames | None, name: str = "each row of X"
    ) -> None:
        """Raise unless the rows suit a model with weights `w` and columns `model_names`."""
        names = self.feature_names
        if names and model_names and _are_conflicting_names(names, model_names):
            raise ValueError(
                f"the columns are {list(names)}, but the model was trained "
                f"on {list(model_names)}; select those, in that order"
            )
        if self.n_features != len(w.numerators):
            raise ValueError(
                f"{name} has {format_count(self.n_features, 'feature')}, but the model has "
                f"{format_count(len(w), 'weight')}; give one number for each weight, "
                "and each point a list of its own"
            )


class Dataset:
    """A validated X, and its labels as the ints -1 and +1."""

    def __init__(self, X: FeatureMatrix, labels: list[int]) -> None:
        self.X = X
        self.labels = labels

    def iter_examples(self) -> Iterator[tuple[Vector, int]]:
        """Yield each (x, y)."""
        return zip(self.X.rows, self.labels)

    def build_signed_rows(self) -> list[list[int]]:
        """Return each y·(x, 1), times the denominator of X so that it is integers."""
        return [
            [y * numerator for numerator in (*x.numerators, x.denominator)]
            for x, y in self.iter_examples()
        ]


def check_X_y(X: MatrixLike, y: LabelsLike) -> Dataset:
    """Validate the rows X and their labels y."""
    matrix = _check_matrix(X, iter_items(X, "X", EXPECTED_MATRIX))
    labels = check_labels(y, len(matrix.rows), matrix.n_features)
    return Dataset(matrix, labels)


def check_prediction_input(
    x: Any, w: Vector, model_names: FeatureNames | None
) -> tuple[FeatureMatrix, bool]:
    """Validate a point or rows `x` for a model. Also return whether `x` is one point."""
    remaining_items = iter(iter_items(x, "x", EXPECTED_POINT))
    first_items = list(islice(remaining_items, 1))
    if not first_items or is_sequence(first_items[0]):
        matrix = _check_matrix(x, chain(first_items, remaining_items))
        matrix.check_features(w, model_names)
        return matrix, False
    elements = check_vector([*first_items, *remaining_items], "x")
    result_type = promote_types(map(type, elements))
    matrix = FeatureMatrix((vector(elements),), result_type, _get_series_names(x))
    matrix.check_features(w, model_names, "x")
    return matrix, True


def _get_series_names(x: Any) -> FeatureNames | None:
    """Return the feature names of one row of a pandas frame, or None."""
    if hasattr(x, "iloc") and all(isinstance(name, str) for name in x.index):
        return tuple(x.index)
    return None


def _are_conflicting_names(names: FeatureNames, model_names: FeatureNames) -> bool:
    """Return whether the names differ. Column numbers conflict only if reordered."""
    if names == model_names:
        return False
    has_text = any(isinstance(name, str | tuple) for name in names + model_names)
    return has_text or set(names) == set(model_names)


def _check_matrix(X: MatrixLike, rows: Iterable[Any]) -> FeatureMatrix:
    """Validate `rows`, the items of X. A small X of built-in numbers is cached."""
    feature_names = get_feature_names(X)
    element_count = count_elements(X)
    if element_count is not None and element_count <= MAX_CACHED_ELEMENTS:
        rows = list(rows)
        if matrix := _convert_serializable_rows(rows, feature_names):
            return matrix
    return _convert_rows(rows, feature_names)


def _convert_serializable_rows(
    rows: list[Any], feature_names: FeatureNames | None
) -> FeatureMatrix | None:
    """Convert `rows` through the cache, or return None if they are not built-in values."""
    try:
        # Bytes are a fast cache key, and unlike tuples they tell 1 from 1.0.
        serialized_rows = marshal.dumps(rows, 2)  # version 2 ignores object identity
    except ValueError:
        return None
    return _convert_rows_cached(serialized_rows, feature_names)


@lru_cache(4)  # an experiment trains and tests on the same rows hundreds of times
def _convert_rows_cached(
    serialized_rows: bytes, feature_names: FeatureNames | None
) -> FeatureMatrix | None:
    rows = marshal.loads(serialized_rows)
    # `marshal` turns NumPy's arrays and scalars into bytes, so those are not cached.
    has_builtin_rows = set(map(type, rows)) <= {list, tuple}
    if has_builtin_rows and set(map(type, chain(*rows))) <= BUILTIN_NUMBER_TYPES:
        return _convert_rows(rows, feature_names)
    return None


def _convert_rows(rows: Iterable[Any], feature_names: FeatureNames | None) -> FeatureMatrix:
    builder = MatrixBuilder()
    for row in rows:
        builder.add_row(row)
    return builder.build_matrix(feature_names)


class MatrixBuilder:
    """Validates rows one at a time, so that a large X is never in memory twice.

    Elements often repeat, so each distinct one gets an index, and is converted only once.
    """

    def __init__(self) -> None:
        self._index_by_key = defaultdict[ElementKey, int](itertools.count().__next__)
        self._index_rows: list[list[int]] = []
        self._types: set[type] = set()

    def add_row(self, row: Any) -> Sequence[Number]:
        """Validate the next `row`, and return its elements as built-in numbers."""
        i = len(self._index_rows)
        if type(row) not in (list, tuple):
            row = list(iter_items(row, f"X[{i}]", EXPECTED_ROW))
        if i > 0 and len(row) != len(self._index_rows[0]):
            raise ValueError(
                f"X[{i}] is {format_value(row)}, with {format_count(len(row), 'value')}, "
                f"but X[0] has {len(self._index_rows[0])}; give every row the same features"
            )
        types = set(map(type, row))
        if not types <= BUILTIN_NUMBER_TYPES:  # most often NumPy's scalars
            row = list(map(to_builtin, row))
            types = set(map(type, row))
        keys: Iterable[ElementKey] = row
        if not are_safe_builtin_numbers(row, types):
            row = [check_scalar(element, f"X[{i}][{j}]") for j, element in enumerate(row)]
            types = set(map(type, row))
            # Fraction(0.1) == 0.1, but the two are read as different ratios.
            keys = map(to_integer_ratio, row)
        self._types |= types
        self._index_rows.append([*map(self._index_by_key.__getitem__, keys)])
        return row  # type: ignore[no-any-return]

    def build_matrix(self, feature_names: FeatureNames | None) -> FeatureMatrix:
        """Return the rows that were added, over one denominator. Call it once."""
        if not self._index_by_key:
            raise ValueError(
                "X is empty; give at least one row of at least one number "
                "(a generator or zip is empty after one use)"
            )
        numerators, denominator = _to_common_denominator(self._index_by_key)
        get_numerator = numerators.__getitem__
        rows = []
        for indices in self._index_rows:
            rows.append(Vector(tuple(map(get_numerator, indices)), denominator))
            indices.clear()  # frees its memory for the next row
        return FeatureMatrix(tuple(rows), promote_types(self._types), feature_names)


def _to_common_denominator(keys: Iterable[ElementKey]) -> tuple[list[int], int]:
    """Return the numerator of each of `keys`, and their least common denominator."""
    ratios = [key if type(key) is tuple else to_integer_ratio(key) for key in keys]
    common_denominator = 1
    for denominator in {d for _, d in ratios}:
        common_denominator = lcm(common_denominator, denominator)
        if common_denominator >= MAX_MAGNITUDE:
            raise ValueError(
                "the fractions in X need a common denominator past the limit of "
                f"{MAX_INPUT_DIGITS} digits; round them, or use floats"
            )
    numerators = [n * (common_denominator // d) for n, d in ratios]
    return numerators, common_denominator
