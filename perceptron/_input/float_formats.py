"""A dataset with the float format of each column, which bounds its rounding error."""

from collections.abc import Sequence
from enum import Enum
from math import frexp
from typing import Any, NamedTuple

from perceptron._input import LabelsLike, MatrixLike
from perceptron._input.containers import (
    NarrowFormat,
    check_element_count,
    count_elements,
    get_columns,
    get_feature_names,
    get_narrow_format,
    iter_items,
)
from perceptron._input.datasets import EXPECTED_MATRIX, EXPECTED_ROW, Dataset, MatrixBuilder
from perceptron._input.labels import check_labels
from perceptron._numeric.floats import has_excess_digits
from perceptron._numeric.ratios import Number


class FloatFormat(Enum):
    """A binary floating-point format. Its value is the bits in its significand."""

    FLOAT16 = 11
    FLOAT32 = 24
    FLOAT64 = 53


NARROW_FORMATS = {"e": FloatFormat.FLOAT16, "f": FloatFormat.FLOAT32}


class FloatDataset(NamedTuple):
    """A dataset, and the format that rounded each column; None for an exact column."""

    dataset: Dataset
    column_formats: list[FloatFormat | None]


def check_X_y_with_formats(
    X: MatrixLike, y: LabelsLike, max_elements: int, purpose: str
) -> FloatDataset:
    """Validate as `check_X_y` does, once X is known to have at most `max_elements`."""
    check_element_count(count_elements(X) or 0, max_elements, purpose)
    rows = []
    dtypes = []
    element_count = 0
    for i, row in enumerate(iter_items(X, "X", EXPECTED_MATRIX)):
        # A copy, since a generator may reuse one list for every row.
        elements = list(iter_items(row, f"X[{i}]", EXPECTED_ROW))
        element_count += len(elements)
        check_element_count(element_count, max_elements, purpose)
        if i == 0:
            dtypes = _get_column_dtypes(X, row, elements)
        rows.append(elements)
    builder = MatrixBuilder()
    checked_rows = list(map(builder.add_row, rows))
    matrix = builder.build_matrix(get_feature_names(X))
    labels = check_labels(y, len(matrix.rows), matrix.n_features)
    column_formats = list(map(_infer_column_format, zip(*checked_rows), dtypes))
    return FloatDataset(Dataset(matrix, labels), column_formats)


def _get_column_dtypes(
    X: Any, first_row: Any, first_elements: list[Any]
) -> list[NarrowFormat | None]:
    """Return each column's dtype, from the outermost container that has one."""
    if get_feature_names(X) is not None:
        return list(map(get_narrow_format, get_columns(X)))
    shared_dtype = get_narrow_format(X) or get_narrow_format(first_row)
    return [shared_dtype or get_narrow_format(element) for element in first_elements]


def _infer_column_format(
    column: Sequence[Number], dtype: NarrowFormat | None
) -> FloatFormat | None:
    """Return the format that rounded `column`, or None if it shows no rounding error."""
    floats = {element for element in column if type(element) is float}
    if dtype is not None:
        # So few digits cannot show rounding error, so only small integers count as exact.
        float_format = NARROW_FORMATS[dtype]
        max_integer = 2 ** (float_format.value - 2)
        is_exact = all(n.is_integer() and abs(n) <= max_integer for n in floats)
    elif all(map(_is_float32_value, floats)):  # perhaps widened, as by `tolist`
        float_format = FloatFormat.FLOAT32
        is_exact = not any(has_excess_digits(n, max_digits=9) for n in floats)
    else:
        float_format = FloatFormat.FLOAT64
        is_exact = not any(map(has_excess_digits, floats))
    return None if is_exact else float_format


def _is_float32_value(number: float) -> bool:
    significand, _ = frexp(number)
    return (significand * 2.0**FloatFormat.FLOAT32.value).is_integer()
