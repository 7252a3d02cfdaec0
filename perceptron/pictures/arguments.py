"""Validation of the options `names` and `limits`."""

from collections.abc import Iterable

from perceptron._formatting.text import format_value
from perceptron._input import FeatureNames, VectorLike
from perceptron._input.arguments import check_feature_names, check_vector
from perceptron._input.containers import iter_items
from perceptron.pictures.coordinates import DataPoint
from perceptron.pictures.viewport import to_data_points
from perceptron.vector import exact


def check_axis_labels(
    names: Iterable[str] | None, n_features: int, columns: FeatureNames | None
) -> list[str]:
    """Return a label for each axis: `names`, or else a frame's `columns`, or x1 and x2."""
    if n_features > 2:
        raise ValueError(
            f"the data has {n_features} features, but a picture can show only 1 or 2; use "
            "two, or draw_curve(run). If a column is always 1, the bias replaces it"
        )
    labels = check_feature_names(names, "names", n_features)
    if labels is not None:
        return list(map(str, labels))
    if columns is not None and all(isinstance(column, str) for column in columns):
        return list(map(str, columns))
    return ["x1", "x2"][:n_features]


def check_limits(limits: Iterable[VectorLike], n_features: int) -> list[DataPoint]:
    """Return the lowest and the highest corner of `limits`."""
    expected = f"a (low, high) pair for each axis, such as {[(0, 5)] * n_features}"
    items = iter_items(limits, "limits", expected)
    pairs = [tuple(iter_items(item, "each of limits", expected)) for item in items]
    if list(map(len, pairs)) != [2] * n_features:
        raise ValueError(f"limits is {format_value(pairs)}, but must be {expected}")
    intervals = [check_vector(pair, f"limits[{i}]") for i, pair in enumerate(pairs)]
    for i, (low, high) in enumerate(intervals):
        if exact(low) >= high:
            raise ValueError(f"limits[{i}] is {(low, high)}, but low must be below high")
    return to_data_points(list(zip(*intervals)))
