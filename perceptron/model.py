"""The perceptron and its training loop: the file to read beside the lecture notes.

The numbers in the comments are the lines of this listing:

    1  every weight starts at 0
    2  the bias starts at 0
    3  repeat up to maxiter times:
    4      for each example (x, y):
    5          a = w·x + b
    6          if y·a <= 0:
    7              w = w + rate·y·x
    8              b = b + rate·y

One repetition of line 3 is a pass, or epoch, and `rate` is the learning rate.

You may print from the loop in `train`, and edit it: see lesson 8. `run` records each step,
and supplies the examples: it shuffles them, or ends a pass early, if the options say so.
Two options add an `if` each. `at_zero` is None unless given, and then a = 0 is treated as
+1 or -1. `use_bias` is True unless you turn it off.
"""

lazy from typing import Any

from perceptron._input import (
    FeatureNames,
    IntegerLike,
    LabelsLike,
    MatrixLike,
    ScalarLike,
    VectorLike,
)
from perceptron._input.arguments import (
    check_at_zero,
    check_bias,
    check_bool,
    check_n_features,
    check_vector,
)
from perceptron._numeric.ratios import NumericResult
from perceptron._pickling import PERCEPTRON_V1_FIELDS, State, add_version, migrate_state
from perceptron._recording.options import TrainingOptions
from perceptron.geometry import Hyperplane
from perceptron.history import Run, create_training_run, get_run_data
from perceptron.vector import vector


class Perceptron:
    """A linear classifier that learns its weights and bias from its mistakes.

    `.weights`, a list, and `.bias` start at zero unless given, and may be assigned or
    edited. Without `n_features` or `weights`, the first `train` sets the number of weights.

    >>> model = Perceptron(weights=[1, -1], bias=1)
    >>> model.activation([1, 3])  # 1*1 - 1*3 + 1
    -1
    >>> run = model.train([[1, 3]], [1])  # a mistake, so add x to w and 1 to b
    >>> model
    Perceptron(weights=[2, 2], bias=2)

    With `use_bias=False`, training does not change the bias. `at_zero=+1` or `-1` is the
    output at a = 0, and a point on the hyperplane with that label is then no mistake.

    `copy` and `pickle` keep everything. `repr` keeps the options and the numbers as
    printed, but not a frame's column names or the count of shuffled passes.
    """

    _columns: FeatureNames | None = None  # a data frame's names, once trained on one
    _shuffled_passes = 0  # so that training again continues with new orders

    def __init__(
        self,
        n_features: IntegerLike | None = None,
        *,
        weights: VectorLike | None = None,
        bias: ScalarLike = 0,
        use_bias: bool = True,
        at_zero: int | None = None,
    ) -> None:
        n_features = check_n_features(n_features)
        if weights is None:
            weights = [0] * (n_features or 0)  # 1
        self._weights = check_vector(weights, "weights", n_features)
        self.bias: NumericResult = check_bias(bias)  # 2: it is 0 unless given
        self.use_bias = check_bool(use_bias, "use_bias")
        self.at_zero = check_at_zero(at_zero)

    def train(
        self,
        X: MatrixLike,
        y: LabelsLike,
        maxiter: IntegerLike = 1000,
        *,
        rate: ScalarLike = 1,
        shuffle: bool = False,
        seed: IntegerLike | None = 0,
        restart: bool = False,
        verbose: bool = False,
    ) -> Run:
        """Learn from rows X and labels y = ±1, for up to `maxiter` passes (epochs).

        Training continues from the current weights, and stops early only after a pass
        with no mistake. An error or Ctrl-C leaves the model unchanged.

        >>> model = Perceptron()
        >>> model.train([[1], [-1]], [1, -1])  # w, b: 0, 0 -> 1, 1 -> 2, 0
        Converged: pass 2 had no mistake, after 2 updates.
        >>> model.weights, model.bias
        ([2], 0)

        rate     The learning rate, which scales each update.
        shuffle  Give each pass its own order. A second call continues with the next orders.
        seed     The same int gives the same orders; None gives different ones each time.
        restart  End a pass at its first update, so that `maxiter` counts updates.
                 With `shuffle`, that picks a random mistake each time.
        verbose  Report progress on stderr.
        """
        options = TrainingOptions(
            maxiter=maxiter,
            shuffle=shuffle,
            seed=seed,
            restart=restart,
            verbose=verbose,
            pass_offset=self._shuffled_passes,
        )
        run = create_training_run(self, X, y, rate, options)
        maxiter = options.maxiter
        rate = run.rate  # rate, w and b are exact numbers: see vector.py
        w = run.start.w
        b = run.start.b

        # w and x are vectors: they can be added and scaled, and @ is their dot product.
        # x is X[row], and from here on y is its label.
        # fmt: off
        for pass_number in range(1, maxiter + 1):        # 3
            for row, x, y in run.examples(pass_number):  # 4
                a = w @ x + b                            # 5
                if self.at_zero and a == 0:  # some books give the line itself a side
                    a = self.at_zero
                if y * a <= 0:                           # 6
                    w = w + rate * y * x                 # 7
                    if self.use_bias:
                        b = b + rate * y                 # 8
                run.record(row, w, b)
            if run.pass_was_clean(w, b):
                break
        # fmt: on

        final = get_run_data(run).build_hyperplane(vector(w), b)  # in built-in numbers
        weights = list(final.weights)
        shuffled_passes = run.passes if shuffle else 0
        # The model changes only now, and with no call at which Ctrl-C could interrupt it.
        self._weights = weights
        self.bias = final.bias
        self._columns = final.columns
        self._shuffled_passes += shuffled_passes
        return run

    def activation(self, x: VectorLike) -> NumericResult:
        """Return a = w·x + b for one point.

        >>> Perceptron(weights=[0.1, 0.2]).activation([1, 1])
        0.3
        """
        return self.hyperplane.activation(x)

    def predict(self, x: VectorLike | MatrixLike) -> Any:
        """Return +1 if a > 0, else -1: a label for a point, a list for rows.

        `at_zero=+1` makes a = 0 give +1 too.

        >>> Perceptron(weights=[1], bias=-2).predict([[1], [2], [3]])
        [-1, -1, 1]
        """
        return self.hyperplane.predict(x)

    @property
    def hyperplane(self) -> Hyperplane:
        """The decision boundary w·x + b = 0, as a copy that later training does not change.

        >>> print(Perceptron(weights=[2, -1], bias=3).hyperplane)
        2*x1 - x2 + 3 = 0
        """
        if not self.weights:
            raise ValueError(
                "the model has no weights yet: train it, or give n_features or weights"
            )
        columns = self._columns
        if columns is not None and len(columns) != len(self.weights):
            columns = None  # weights of another length were assigned
        return Hyperplane(self.weights, self.bias, at_zero=self.at_zero, columns=columns)

    # The remaining methods are for assigning the weights, printing, copying and pickling.

    @property
    def weights(self) -> list[NumericResult]:
        """The list w. Assign any sequence of numbers, and the model stores a copy.

        >>> model = Perceptron()
        >>> model.weights = (2, 3)
        >>> model.weights
        [2, 3]
        """
        return self._weights

    @weights.setter
    def weights(self, weights: VectorLike) -> None:
        self._weights = check_vector(weights, "weights")

    def __repr__(self) -> str:
        weights = f"weights={self.weights}, " if self.weights else ""
        use_bias = "" if self.use_bias else ", use_bias=False"
        at_zero = f", at_zero={self.at_zero:+}" if self.at_zero else ""
        return f"Perceptron({weights}bias={self.bias!r}{use_bias}{at_zero})"

    def __getstate__(self) -> State:
        state = dict(vars(self))
        state["weights"] = state.pop("_weights")
        return add_version(state)

    def __setstate__(self, state: State) -> None:
        for name, value in migrate_state(state, PERCEPTRON_V1_FIELDS).items():
            setattr(self, name, value)
