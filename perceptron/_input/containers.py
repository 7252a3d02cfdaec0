"""Any container, as built-in Python values.

Arrays, tensors, series and frames are recognized by their attributes, so that no other
package is imported.
"""

from collections.abc import Iterable, KeysView, Mapping, Sequence, Set
from functools import lru_cache
from math import isfinite, prod
from operator import length_hint
lazy import re
lazy import struct
lazy from typing import Any, Literal

from perceptron._formatting.text import format_value
from perceptron._input import FeatureNames

type NarrowFormat = Literal["f", "e"]  # `struct`'s codes for float32 and float16

NON_SEQUENCE_TYPES = str, bytes, bytearray, Set, Mapping  # iterable, but text or unordered
MAX_SPARSE_ELEMENTS = 100_000_000
CHUNK_SIZE = 10_000  # elements of an array that are converted at a time


def is_sequence(value: Any) -> bool:
    """Return whether `value` holds items in a fixed order, and is not text."""
    if isinstance(value, (list, tuple)):  # a namedtuple's fields may have any names
        return True
    if type(value) in (int, float):  # the tests below are slow, and `record` calls often
        return False
    if hasattr(value, "shape"):  # an array or a frame, unless it has no dimensions
        return len(value.shape) > 0
    if isinstance(value, KeysView):  # a Set, but in its dict's order
        return True
    return isinstance(value, Iterable) and not isinstance(value, NON_SEQUENCE_TYPES)


def get_feature_names(values: Any) -> FeatureNames | None:
    """Return the column names of a frame, or None if `values` is not a frame."""
    # On the type, since a row may have a feature named "columns".
    if not hasattr(type(values), "columns") or isinstance(values, tuple):
        return None
    is_arrow_table = hasattr(type(values), "column_names")  # its .columns hold the data
    return tuple(values.column_names if is_arrow_table else values.columns)


def get_columns(frame: Any) -> list[Any]:
    """Return each column of `frame`, as a series."""
    if hasattr(frame, "iloc"):  # pandas, whose column names may repeat
        return [series for _, series in frame.items()]
    return [frame[name] for name in get_feature_names(frame) or ()]


def count_elements(X: Any) -> int | None:
    """Return the number of elements in X without reading them, or None if unknown."""
    if len(getattr(X, "shape", ())) > 1:  # the shape of a Series of lists counts only rows
        return int(prod(X.shape))
    if isinstance(X, Sequence):
        return sum(map(length_hint, X)) or None
    return None


def check_element_count(element_count: int, max_elements: int, purpose: str) -> None:
    """Raise if X's `element_count` is past `max_elements`, the limit for `purpose`."""
    if element_count > max_elements:
        raise ValueError(
            f"X has at least {element_count:,} elements, past the limit of "
            f"{max_elements:,} for {purpose}; use fewer rows or features"
        )


def iter_items(values: Any, name: str, expected: str) -> Iterable[Any]:
    """Return the items of a sequence, or the rows of an array or a frame.

    Anything else raises a TypeError, which says that `name` must be `expected`.
    """
    if isinstance(values, (list, tuple)):
        return values
    if not is_sequence(values):
        raise TypeError(f"{name} is {format_value(values)}, but must be {expected}")
    if get_feature_names(values) is not None:
        # By column, since one array for the whole frame would turn large ints into floats.
        return zip(*map(to_builtin, get_columns(values)))
    if hasattr(type(values), "toarray"):
        check_element_count(prod(values.shape), MAX_SPARSE_ELEMENTS, "a sparse matrix")
        values = values.toarray()
    if getattr(values, "ndim", None) == 2 and hasattr(values, "tolist"):
        n_samples, n_features = values.shape
        rows_per_chunk = CHUNK_SIZE // max(n_features, 1) + 1
        starts = range(0, n_samples, rows_per_chunk)
        return (*to_builtin(values[start : start + rows_per_chunk]) for start in starts)
    return to_builtin(values)  # type: ignore[no-any-return]


def flatten_to_list(values: Any, name: str, expected: str) -> list[Any]:
    """Return the items of a sequence, which may also have the shape (1, n) or (n, 1)."""
    items = list(iter_items(values, name, expected))
    if not items or not is_sequence(items[0]):
        return items
    if len(items) == 1:
        items = list(iter_items(items[0], name, expected))
    return list(map(unwrap_scalar, items))


def unwrap_scalar(value: Any) -> Any:
    """Return the single number in any nest of sequences; several items become a tuple."""
    if not is_sequence(value):
        return to_builtin(value)
    items = tuple(iter_items(value, "value", "a sequence"))
    return unwrap_scalar(items[0]) if len(items) == 1 else items


def to_builtin(values: Any) -> Any:
    """Convert an array or its scalar to lists and numbers; return anything else as is."""
    for method_name in ("tolist", "to_list", "to_pylist", "as_py"):
        if hasattr(values, method_name):
            converted = getattr(values, method_name)()
            narrow_format = get_narrow_format(values)
            if narrow_format is None:
                return converted
            return _undo_float_widening(converted, narrow_format)
    return values


def get_narrow_format(values: Any) -> NarrowFormat | None:
    """Return the format of an array of float32 or float16, and otherwise None."""
    dtype = getattr(values, "dtype", None)
    if dtype is None:
        dtype = getattr(values, "type", None)  # Arrow's name for it
    return _parse_dtype(dtype)


@lru_cache
def _parse_dtype(dtype: object) -> NarrowFormat | None:
    name = str(getattr(dtype, "name", dtype)).lower()
    if re.search(r"\bfloat(32)?\b", name):
        return "f"
    if re.search(r"\b(float16|halffloat)\b", name):
        return "e"
    return None


def _undo_float_widening(value: Any, narrow_format: NarrowFormat) -> Any:
    """Restore the 0.1 that widening a float32 turned into 0.10000000149011612."""
    if type(value) is list:
        return [_undo_float_widening(item, narrow_format) for item in value]
    if type(value) is not float or value == 0 or not isfinite(value):
        return value
    return _find_shortest_decimal(value, narrow_format)


@lru_cache(10_000)
def _find_shortest_decimal(value: float, narrow_format: NarrowFormat) -> float:
    """Return the shortest decimal that `narrow_format` stores as `value`."""
    stored_bytes = struct.pack(narrow_format, value)
    # "g" drops trailing zeros, so start at the digits that the format always preserves.
    min_digits = 6 if narrow_format == "f" else 3
    if abs(value) < 1e-4:  # it may be subnormal, and preserve fewer
        min_digits = 1
    for digits in range(min_digits, 9):
        decimal = float(f"{value:.{digits}g}")
        if struct.pack(narrow_format, decimal) == stored_bytes:
            return decimal
    return float(f"{value:.9g}")
