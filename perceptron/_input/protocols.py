"""The interfaces of a `model` argument, for type checkers."""

from typing import Any, Protocol

from perceptron._input import MatrixLike


class HasHyperplane[HyperplaneType](Protocol):
    """A `Perceptron` or a `Run`."""

    @property
    def hyperplane(self) -> HyperplaneType: ...


class Predictor(Protocol):
    """Any classifier, such as `voted(run)`."""

    def predict(self, x: MatrixLike, /) -> Any: ...
