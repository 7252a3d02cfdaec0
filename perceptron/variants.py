"""Four variants of the perceptron, each computed from the record of an ordinary run.

If the data is not linearly separable, the final weights depend mostly on the last few
mistakes. `pocket`, `averaged` and `voted` use the earlier weights as well.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, pairwise
from typing import Any

from perceptron._formatting.formulas import format_significant
from perceptron._formatting.text import format_count
from perceptron._input import MatrixLike, VectorLike
from perceptron._input.datasets import FeatureMatrix, check_prediction_input
from perceptron._numeric.packed_scores import PackedScores
from perceptron._numeric.ratios import NumericResult
from perceptron._recording.rate import RateEstimate, infer_rates
from perceptron._recording.run_data import RunData
from perceptron._recording.step_log import Parameters
from perceptron.geometry import Hyperplane, is_mistake, predict_label
from perceptron.history import Run, get_run_data
from perceptron.vector import Exact, Vector, append_element, convert_scalar, exact


def pocket(run: Run) -> Hyperplane:
    """Return the run's first w and b with the fewest `mistakes`; the start counts too.

    Each w and b is tested on every row, so the time grows with updates × rows.

    >>> from perceptron import Perceptron
    >>> run = Perceptron().train([[1], [2], [3]], [1, 1, -1], maxiter=1)
    >>> pocket(run)  # (0, 0) has 3 mistakes, (1, 1) has 1, and (-2, 0) has 2
    Hyperplane([1], 1)
    """
    data = get_run_data(run)
    if not data.find_mistakes() and _is_mistake_driven(data):
        return run.hyperplane  # every earlier w and b had a mistake
    is_correct_at_zero = [y == data.start.at_zero for y in data.dataset.labels]
    scores = PackedScores(data.dataset.build_signed_rows(), is_correct_at_zero)

    def count_correct_rows(parameters: Parameters) -> int:
        weights = append_element(*parameters).numerators
        return scores.compute_positive_mask(weights).bit_count()

    w, b = max(data.log.iter_parameters(), key=count_correct_rows)
    return data.build_hyperplane(w, b)


def _is_mistake_driven(data: RunData) -> bool:
    """Return whether every update was made on a mistake."""
    for row, (w, b), _ in data.log.iter_updates():
        x, y = data.get_example(row)
        if not is_mistake(y, w @ x + b, data.start.at_zero):
            return False
    return True


def averaged(run: Run) -> Hyperplane:
    """Return the mean of w and b after each step, over all `maxiter` passes.

    Passes that `train` skipped after convergence count, with w and b unchanged; for a
    custom loop, only the recorded steps count. From int input, a mean that is not an
    integer is returned as the nearest float.

    >>> from perceptron import Perceptron
    >>> run = Perceptron().train([[1], [-1]], [1, -1], maxiter=2)
    >>> averaged(run)  # w = (1 + 2 + 2 + 2) / 4, b = (1 + 0 + 0 + 0) / 4
    Hyperplane([1.75], 0.25)
    """
    data = get_run_data(run)
    w_sum = 0 * data.log.w
    b_sum = exact(0)
    total_step_count = 0
    for w, b, step_count in _iter_survival_counts(data):
        w_sum = w_sum + step_count * w
        b_sum = b_sum + step_count * b
        total_step_count += step_count
    return data.build_hyperplane(w_sum / total_step_count, b_sum / total_step_count)


class VotedPerceptron:
    """Every w and b of a run, each with one vote for each step that it survived."""

    def __init__(self, data: RunData) -> None:
        self._votes = Counter[tuple[int, ...]]()  # equal parameters add their votes
        for w, b, step_count in _iter_survival_counts(data):
            if step_count > 0:
                self._votes[append_element(w, b).numerators] += step_count
        self._final_hyperplane = data.build_hyperplane(data.log.w, data.log.b)

    def predict(self, x: VectorLike | MatrixLike) -> Any:
        """Return the majority's label: for a point, or a list for rows.

        A tied vote gives -1, or `at_zero` if the run had one.
        """
        final = self._final_hyperplane
        matrix, is_single_point = check_prediction_input(x, final.w, final.columns)
        rows = [append_element(x, 1).numerators for x in matrix.rows]
        scores = PackedScores(rows, [final.at_zero == 1] * len(rows))
        total_votes = self._votes.total()
        labels = []
        for positive_votes in scores.count_votes(self._votes):
            negative_votes = total_votes - positive_votes
            labels.append(predict_label(positive_votes - negative_votes, final.at_zero))
        return labels[0] if is_single_point else labels

    def __repr__(self) -> str:
        return f"A vote among {format_count(len(self._votes), 'hyperplane')}."


def voted(run: Run) -> VotedPerceptron:
    """Return a classifier in which each w and b that `averaged` counts casts one vote.

    >>> from perceptron import Perceptron
    >>> run = Perceptron().train([[1], [-1]], [1, -1], maxiter=1)
    >>> voted(run).predict([[1], [-0.5]])  # x + 1 and 2*x agree on 1, and tie on -0.5
    [1, -1]
    """
    return VotedPerceptron(get_run_data(run))


def _iter_survival_counts(data: RunData) -> Iterator[tuple[Vector, Exact, int]]:
    """Yield each w and b, with the number of steps after which they were current."""
    data.check_has_steps()
    log = data.log
    total_step_count = log.step_count
    if data.options is not None and data.is_converged():
        skipped_pass_count = max(0, data.options.maxiter - log.pass_count)
        total_step_count += skipped_pass_count * len(data.dataset.labels)
    intervals = pairwise(chain([0], log.get_update_steps(), [total_step_count]))
    for (w, b), (start, stop) in zip(log.iter_parameters(), intervals):
        yield w, b, stop - start


class Dual:
    """A run's weights as a linear combination of its examples: w = w₀ + Σ αᵢ·yᵢ·xᵢ."""

    def __init__(self, alphas: list[NumericResult], matrix: FeatureMatrix) -> None:
        self.alphas = alphas
        self._matrix = matrix

    @cached_property
    def gram(self) -> list[list[NumericResult]]:
        """The Gram matrix of xᵢ·xⱼ. It has rows² elements, so it is built on first use."""
        rows = self._matrix.rows
        result_type = self._matrix.result_type
        return [[convert_scalar(xi @ xj, result_type) for xj in rows] for xi in rows]

    def __repr__(self) -> str:
        return f"Dual(alphas={self.alphas})"


def dual(run: Run) -> Dual:
    """Return the dual form: `.alphas`, the rate × each row's updates, and `.gram`.

    The rate is as for `run.check()`. It raises ValueError unless the run ends at
    w = w₀ + Σ αᵢ·yᵢ·xᵢ, up to floating-point error.

    >>> from perceptron import Perceptron
    >>> form = dual(Perceptron().train([[1], [2], [-1]], [1, 1, -1]))
    >>> form.alphas, form.gram
    ([1, 0, 1], [[1, 2, -1], [2, 4, -2], [-1, -2, 1]])
    """
    data = get_run_data(run)
    matrix = data.dataset.X
    labels = data.dataset.labels
    rate = infer_rates(data).list_candidates()[0]
    update_counts = Counter(map(data.log.get_row, data.log.get_update_steps()))
    alphas = [rate.value * update_counts[row] for row in range(len(labels))]
    terms = (alphas[row] * labels[row] * matrix.rows[row] for row in update_counts)
    if sum(terms, data.start.w) != data.log.w:  # perhaps only by rounding error
        _check_updates_match_rate(data, rate)
    return Dual(
        [convert_scalar(alpha, data.reader.result_type) for alpha in alphas], matrix
    )


def _check_updates_match_rate(data: RunData, rate: RateEstimate) -> None:
    for row, (w_before, _), (w_after, _) in data.log.iter_updates():
        x, y = data.get_example(row)
        if rate.find_mismatched_indices(w_before, w_after, rate.value * y * x):
            raise ValueError(
                "the run has no dual form: its updates did not each add "
                f"{format_significant(rate.value)}*y*x to w; see run.check()"
            )
