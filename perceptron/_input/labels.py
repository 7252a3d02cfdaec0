"""Labels: the check that they are -1 and +1, and `signs`, which converts them."""

from collections.abc import Iterable, Sequence

from perceptron._formatting.text import format_count, format_value
from perceptron._input import LabelsLike
from perceptron._input.containers import flatten_to_list

MAX_LISTED_LABELS = 10


def signs(labels: Iterable[object], positive: object) -> list[int]:
    """Convert any labels to +1, where they equal `positive`, and -1 elsewhere.

    `positive` must occur. A missing label (None, NaN, blank text) raises ValueError, and
    so does text that differs from `positive` only by surrounding whitespace.

    >>> signs(["cat", "dog", "cat", "bird"], positive="cat")
    [1, -1, 1, -1]
    """
    labels = flatten_to_list(labels, "labels", "a list of labels")
    _check_no_missing_labels(labels, "labels")
    if isinstance(positive, str):
        _check_no_padded_labels(labels, positive)
    if _is_missing(positive) or positive not in labels:
        raise ValueError(
            f"positive is {format_value(positive)}, but must be one of the labels: "
            + _format_unique_labels(labels)
        )
    return [1 if label == positive else -1 for label in labels]


def check_labels(y: LabelsLike, n_samples: int, n_features: int | None = None) -> list[int]:
    """Return `n_samples` labels, as the ints -1 and +1. `n_features` is for the hint."""
    labels = flatten_to_list(y, "y", "a list of labels")
    if len(labels) != n_samples:
        hint = "give one label for each row"
        if len(labels) == n_features:
            hint += ". If the examples are X's columns, transpose it: zip(*X) or X.T"
        raise ValueError(
            f"X has {format_count(n_samples, 'row')}, but y has "
            f"{format_count(len(labels), 'label')}; {hint}"
        )
    are_builtin_numbers = set(map(type, labels)) <= {int, float}
    if not (are_builtin_numbers and set(labels) <= {-1, 1}):
        _check_no_missing_labels(labels, "y")
        _check_label_values(labels)
    return [1 if label == 1 else -1 for label in labels]


def _check_label_values(labels: Sequence[object]) -> None:
    for index, label in enumerate(labels):
        if isinstance(label, complex) or label not in (-1, 1):
            raise ValueError(
                f"y[{index}] is {format_value(label)}, but a label must be -1 or +1. The "
                f"labels are {_format_unique_labels(labels)}; "
                + _format_conversion_hint(labels)
            )


def _check_no_missing_labels(labels: Sequence[object], name: str) -> None:
    for index, label in enumerate(labels):
        if _is_missing(label):
            raise ValueError(
                f"{name}[{index}] is {format_value(label)}, a missing label; "
                "fill it in or drop the row"
            )


def _check_no_padded_labels(labels: Sequence[object], positive: str) -> None:
    for index, label in enumerate(labels):
        is_other_text = isinstance(label, str) and label != positive
        if is_other_text and str(label).strip() == positive.strip():
            raise ValueError(
                f"labels[{index}] is {format_value(label)}, which differs from "
                f"{format_value(positive)} only by whitespace; strip() the labels"
            )


def _is_missing(label: object) -> bool:
    if isinstance(label, str):
        return not label.strip()
    try:
        return label is None or bool(label != label)  # only NaN differs from itself
    except TypeError, ArithmeticError:  # pandas' NA and Decimal's sNaN do not compare
        return True


def _format_conversion_hint(labels: Sequence[object]) -> str:
    positive = "1" if 1 in labels else "..."
    call = f"signs(y, positive={positive})"
    if len(_list_unique_labels(labels)) <= 2:
        return f"convert them with {call}"
    return (
        f"a perceptron is a binary classifier, so train one-vs-rest: {call}. "
        "For three classes or more, see lesson 7, examples/07-iris.md"
    )


def _format_unique_labels(labels: Sequence[object]) -> str:
    unique_labels = _list_unique_labels(labels)
    if len(unique_labels) > MAX_LISTED_LABELS:
        unique_labels[MAX_LISTED_LABELS:] = ["..."]
    return ", ".join(unique_labels) or "there are none"


def _list_unique_labels(labels: Sequence[object]) -> list[str]:
    """Return the distinct reprs of `labels`, which may themselves be unhashable."""
    return list(dict.fromkeys(map(format_value, labels)))
