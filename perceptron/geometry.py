"""The separating hyperplane, and measures of how well it fits a dataset.

This goes with the lecture notes' "separating hyperplane" and "loss function". A `model` is
a `Perceptron`, a `Hyperplane` or a `Run`.

The formulas use `w`, `b` and `x`, which are exact; `w @ x` is the dot product, or inner
product. `convert_scalar` then converts the result to the type of the input: int, float or
Fraction. Distances need a square root, so they are rounded, and returned as floats.
"""

from collections.abc import Iterable
from functools import cached_property
lazy from typing import Any

from perceptron._input import FeatureNames, LabelsLike, MatrixLike, ScalarLike, VectorLike
from perceptron._input.arguments import (
    check_at_zero,
    check_bias,
    check_feature_names,
    check_instance,
    check_vector,
)
from perceptron._input.datasets import (
    Dataset,
    FeatureMatrix,
    check_prediction_input,
    check_X_y,
)
from perceptron._input.labels import check_labels
from perceptron._numeric.ratios import Number, NumericResult, ResultType, promote_types
from perceptron._pickling import HYPERPLANE_V1_FIELDS, State, add_version, migrate_state
from perceptron.vector import (
    Exact,
    Scalar,
    Vector,
    compute_norm,
    convert_scalar,
    exact,
    vector,
)
lazy from perceptron._formatting.formulas import format_equation
lazy from perceptron._input.protocols import HasHyperplane, Predictor


class Hyperplane:
    """The decision boundary w·x + b = 0: with two features, a line. It is immutable.

    >>> hyperplane = Hyperplane([3, 4], -5)
    >>> print(hyperplane)
    3*x1 + 4*x2 - 5 = 0
    >>> hyperplane.weights, hyperplane.bias
    ((3, 4), -5)
    >>> print(Hyperplane([0, 0], -2))
    no line: w = 0, so a = -2 everywhere

    weights  The normal vector: it is perpendicular to the hyperplane, and points to the
             +1 side. It may be one row or one column of an array, so
             `Hyperplane(coef_, intercept_)` converts a scikit-learn model.
    bias     The activation at the origin.
    at_zero  The label at a = 0, as for a `Perceptron`.
    columns  The feature names that a data frame must have.
    """

    weights: tuple[NumericResult, ...]
    bias: NumericResult
    at_zero: int | None
    columns: FeatureNames | None

    def __init__(
        self,
        weights: VectorLike,
        bias: ScalarLike,
        *,
        at_zero: int | None = None,
        columns: Iterable[object] | None = None,
    ) -> None:
        weights = tuple(check_vector(weights, "weights"))
        bias = check_bias(bias)
        if not weights:
            raise ValueError("weights is empty; give one weight for each feature")
        at_zero = check_at_zero(at_zero)
        columns = check_feature_names(columns, "columns", len(weights))
        # `self.bias = bias` would raise, because a hyperplane is immutable.
        vars(self).update(weights=weights, bias=bias, at_zero=at_zero, columns=columns)

    @cached_property
    def w(self) -> Vector:
        """The weights as an exact vector, for the formulas.

        >>> Hyperplane([0.1, 0.2], 0).w @ [1, 1]
        0.3
        """
        return vector(self.weights)

    @cached_property
    def b(self) -> Exact:
        """The bias as an exact number, for the formulas.

        >>> Hyperplane([1], 0.1).b * 3
        0.3
        """
        return exact(self.bias)

    def activation(self, x: VectorLike) -> NumericResult:
        """Return a = w·x + b for one point.

        >>> Hyperplane([3, 4], -5).activation([1, 3])  # 3 + 12 - 5
        10
        """
        matrix, is_single_point = check_prediction_input(x, self.w, self.columns)
        if not is_single_point:
            raise TypeError("x holds rows, but must be one point; pass them one at a time")
        a = self.w @ matrix.rows[0] + self.b
        return convert_scalar(a, get_result_type(self, matrix))

    def predict(self, x: VectorLike | MatrixLike) -> Any:
        """Return +1 if a > 0, else -1: a label for a point, a list for rows.

        `at_zero=+1` makes a = 0 give +1 too.

        >>> hyperplane = Hyperplane([1, 1], -3)
        >>> hyperplane.predict([2, 2]), hyperplane.predict([[1, 1], [1, 2], [2, 2]])
        (1, [-1, -1, 1])
        """
        matrix, is_single_point = check_prediction_input(x, self.w, self.columns)
        activations = matrix.compute_scaled_activations(self.w, self.b)
        labels = [predict_label(a, self.at_zero) for a in activations]
        return labels[0] if is_single_point else labels

    def distance(self, x: VectorLike) -> NumericResult:
        """Return a / ‖w‖: the signed distance to x, which is negative on the -1 side.

        >>> Hyperplane([3, 4], -5).distance([1, 3])  # 10 / 5
        2.0
        """
        return divide_by_norm(self.activation(x), self.w)

    def __str__(self) -> str:
        return format_equation(self.weights, self.bias)

    def __repr__(self) -> str:
        at_zero = f", at_zero={self.at_zero:+}" if self.at_zero else ""
        return f"Hyperplane({list(self.weights)}, {self.bias!r}{at_zero})"

    # The remaining methods are for equality, immutability and pickling.

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hyperplane):
            return NotImplemented
        return (self.b, self.w, self.at_zero) == (other.b, other.w, other.at_zero)

    def __hash__(self) -> int:
        return hash((*self.w, self.b))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"cannot assign to {name!r}: Hyperplane is immutable")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"cannot delete {name!r}: Hyperplane is immutable")

    def __getstate__(self) -> State:
        names = "weights", "bias", "columns", "at_zero"
        return add_version({name: getattr(self, name) for name in names})

    def __setstate__(self, state: State) -> None:
        vars(self).update(migrate_state(state, HYPERPLANE_V1_FIELDS))


def predict_label(a: Scalar, at_zero: int | None) -> int:
    """The step function: return +1 if a > 0, else -1. `at_zero=+1` gives +1 at a = 0."""
    return 1 if a > 0 or (at_zero == 1 and a == 0) else -1


def is_mistake(y: int, a: Scalar, at_zero: int | None) -> bool:
    """Return whether y·a <= 0. At a = 0, the label `at_zero` is not a mistake."""
    return y * a <= 0 and not (y == at_zero and a == 0)


def mistakes(model: ModelLike, X: MatrixLike, y: LabelsLike) -> list[int]:
    """Return the indices of the rows that training would correct: those with y·a <= 0.

    With `at_zero`, a row on the hyperplane that has that label is not a mistake.

    >>> mistakes(Hyperplane([1], -2), [[1], [2], [3]], [1, -1, 1])  # a = -1, 0, 1
    [0, 1]
    """
    dataset = check_X_y(X, y)
    hyperplane = check_model(model, dataset.X)
    return find_mistakes(hyperplane.w, hyperplane.b, hyperplane.at_zero, dataset)


def find_mistakes(w: Vector, b: Exact, at_zero: int | None, dataset: Dataset) -> list[int]:
    """Return the indices of the mistakes in a validated `dataset`."""
    activations = dataset.X.compute_scaled_activations(w, b)
    outcomes = enumerate(zip(dataset.labels, activations))
    return [row for row, (y, a) in outcomes if is_mistake(y, a, at_zero)]


def accuracy(model: ModelLike | Predictor, X: MatrixLike, y: LabelsLike) -> float:
    """Return the fraction of the rows that `model.predict(X)` labels correctly.

    By default a -1 on the hyperplane is predicted correctly, although training counts it
    as a mistake. The model may also be `voted(run)`.

    >>> accuracy(Hyperplane([1], -2), [[1], [2], [3], [4]], [1, -1, 1, 1])
    0.75
    """
    predictor = model if hasattr(model, "predict") else get_hyperplane(model)
    predictions = predictor.predict(X)
    if isinstance(predictions, int):
        raise TypeError("X is one point, but must be rows, such as [[3], [4]]")
    if not set(predictions) <= {-1, 1}:
        raise ValueError("the model must predict -1 or +1; train it on such labels")
    labels = check_labels(y, len(predictions))
    correct_count = sum(prediction == y for prediction, y in zip(predictions, labels))
    return correct_count / len(labels)


def perceptron_loss(model: ModelLike, X: MatrixLike, y: LabelsLike) -> NumericResult:
    """Return Σ max(0, -y·a): a hinge-style loss, with its hinge at y·a = 0.

    It is also 0 when w and b are both 0, even though every row is then a mistake.

    >>> perceptron_loss(Hyperplane([3, 4], -5), [[1, 3], [0, 0]], [-1, 1])  # 10 + 5
    15
    """
    dataset = check_X_y(X, y)
    hyperplane = check_model(model, dataset.X)
    loss = compute_loss(hyperplane.w, hyperplane.b, dataset)
    return convert_scalar(loss, get_result_type(hyperplane, dataset.X))


def compute_loss(w: Vector, b: Exact, dataset: Dataset) -> Exact:
    """Return the perceptron loss on a validated `dataset`."""
    examples = dataset.iter_examples()
    return exact(sum(max(0, -y * (w @ x + b)) for x, y in examples))


def distance_loss(model: ModelLike, X: MatrixLike, y: LabelsLike) -> NumericResult:
    """Return Σ max(0, -y·a) / ‖w‖: the mistakes' total distance from the hyperplane.

    >>> distance_loss(Hyperplane([3, 4], -5), [[1, 3], [0, 0]], [-1, 1])  # 2 + 1
    3.0
    """
    dataset = check_X_y(X, y)
    hyperplane = check_model(model, dataset.X)
    loss = compute_loss(hyperplane.w, hyperplane.b, dataset)
    return divide_by_norm(loss, hyperplane.w)


def margin(model: ModelLike, X: MatrixLike, y: LabelsLike) -> NumericResult:
    """Return the minimum of y·a / ‖w‖; it is negative if a point is on the wrong side.

    >>> margin(Hyperplane([3, 4], -5), [[1, 3], [0, 0]], [1, -1])  # min(2, 1)
    1.0
    """
    dataset = check_X_y(X, y)
    hyperplane = check_model(model, dataset.X)
    w = hyperplane.w
    b = hyperplane.b
    functional_margin = min(y * (w @ x + b) for x, y in dataset.iter_examples())
    return divide_by_norm(functional_margin, w)


def divide_by_norm(value: Scalar, w: Vector) -> Number:
    """Return value / ‖w‖ as a float, or as a Fraction beyond the range of floats."""
    if not any(w):
        raise ValueError(
            "w = 0, so there is no hyperplane to measure a distance from; "
            "mistakes() and perceptron_loss() need none"
        )
    distance = convert_scalar(exact(value) / compute_norm(w), float)
    # The norm is rounded, so drop any further digits that `convert_scalar` attached.
    return float(distance) if isinstance(distance, float) else distance


# The rest of this file validates arguments.


type ModelLike = Hyperplane | HasHyperplane[Hyperplane]


def get_hyperplane(model: object) -> Hyperplane:
    """Return the hyperplane of `model`, or raise if it is not a `ModelLike`."""
    hyperplane = getattr(model, "hyperplane", model)
    if hyperplane is None and model is not None:
        raise TypeError(
            "model has no hyperplane, as data that is not linearly separable has none; "
            "use a trained Perceptron, or draw(None, X, y) for the points alone"
        )
    expected = "this library's Perceptron or Run, or else Hyperplane(w, b)"
    return check_instance(hyperplane, Hyperplane, "model", expected)


def check_model(model: object, matrix: FeatureMatrix) -> Hyperplane:
    """Return the hyperplane of `model`, or raise if its features are not `matrix`'s."""
    hyperplane = get_hyperplane(model)
    matrix.check_features(hyperplane.w, hyperplane.columns)
    return hyperplane


def get_result_type(hyperplane: Hyperplane, matrix: FeatureMatrix) -> ResultType:
    """Return the type of a result that is computed from `hyperplane` and `matrix`."""
    weight_types = map(type, hyperplane.weights)
    return promote_types([*weight_types, type(hyperplane.bias), matrix.result_type])
