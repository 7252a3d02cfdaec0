"""The text of a `separability` result."""

from fractions import Fraction

from perceptron._formatting.formulas import (
    Formatter,
    format_exact,
    format_significant,
    format_vector,
)
from perceptron._formatting.text import format_count
from perceptron._input.datasets import Dataset
from perceptron.geometry import Hyperplane
from perceptron.theory.min_norm import Coefficients
from perceptron.vector import to_fraction

MAX_EQUATION_WIDTH = 60
MAX_FRACTION_WIDTH = 6
MAX_LISTED_ROWS = 6
ROUNDING_NOTE = "That holds within the tolerance for rounding error in X's floats."

type ConvexCombination = dict[int, Fraction]  # a row index -> its coefficient


def format_separable_message(hyperplane: Hyperplane, mistake_bound: Fraction) -> str:
    """Give the separating `hyperplane`, and the `mistake_bound` as a count of updates."""
    if any(hyperplane.weights):
        equation = str(hyperplane)
        if len(equation) > MAX_EQUATION_WIDTH:
            equation = "the result's .hyperplane"
        proof = f"{equation} classifies every row correctly"
    else:
        proof = "there is one class, and the bias alone classifies it correctly"
    max_updates = int(mistake_bound)
    if max_updates < 10**9:
        updates = format_count(max_updates, "update")
    else:
        updates = f"about {format_significant(max_updates, 3)} updates"
    return f"Separable: {proof}.\nTraining from zero makes at most {updates}."


def format_inseparable_message(
    dataset: Dataset, certificate: Coefficients, use_bias: bool
) -> str:
    """Explain `certificate`, a combination of the vectors y·(x, 1) that is 0."""
    rows = sorted(certificate)
    if not use_bias:
        combination = _normalize_coefficients(certificate, rows)
        formatter = _choose_formatter([], [combination])
        return (
            "Not separable through the origin: 0 is a convex combination of the vectors "
            f"y*x\n({_format_combination(combination, formatter)}), "
            "so no w makes every y*a positive."
        )
    positive_rows = [row for row in rows if dataset.labels[row] == 1]
    negative_rows = [row for row in rows if dataset.labels[row] == -1]
    positive = _normalize_coefficients(certificate, positive_rows)
    negative = _normalize_coefficients(certificate, negative_rows)
    X = dataset.X.rows
    terms = (coefficient * X[row] for row, coefficient in positive.items())
    common_point = list(map(to_fraction, sum(terms, 0 * X[0])))
    formatter = _choose_formatter(common_point, [positive, negative])
    return (
        f"Not separable: the point {format_vector(common_point, formatter)} "
        "is a convex combination\n"
        f"of the positive rows ({_format_combination(positive, formatter)}) and also\n"
        f"of the negative rows ({_format_combination(negative, formatter)}),\n"
        "so no hyperplane separates the classes."
    )


def _normalize_coefficients(
    coefficients: Coefficients, rows: list[int]
) -> ConvexCombination:
    """Return the coefficients of `rows`, scaled to sum to 1."""
    total = sum(coefficients[row] for row in rows)
    return {row: Fraction(coefficients[row], total) for row in rows}


def _choose_formatter(
    point: list[Fraction], combinations: list[ConvexCombination]
) -> Formatter[Fraction]:
    """Choose one style for a whole message: exact if every number is short."""
    numbers = point.copy()
    for combination in combinations:
        if len(combination) <= MAX_LISTED_ROWS:
            numbers += combination.values()
    if all(len(format_exact(abs(number))) <= MAX_FRACTION_WIDTH for number in numbers):
        return format_exact
    return _format_approximation


def _format_approximation(number: Fraction) -> str:
    return f"~{format_significant(number, 4)}"


def _format_combination(
    combination: ConvexCombination, formatter: Formatter[Fraction]
) -> str:
    if len(combination) > MAX_LISTED_ROWS:
        return f"{len(combination)} rows; see .mixture"
    return ", ".join(
        f"{formatter(value)} of row {row}" for row, value in combination.items()
    )
