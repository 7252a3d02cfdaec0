"""Pocket, averaged, voted and dual, against direct implementations of their definitions."""

from fractions import Fraction
from functools import partial
from random import Random

from perceptron import Perceptron, accuracy, averaged, dual, mistakes, pocket, voted
from tests.oracle import compute_activation, parse_fraction, predict_label
from tests.support import (
    THREE_POINT_DATASET,
    TestCase,
    generate_training_cases,
    get_parameters,
    make_gaussian_dataset,
    make_labels,
    train_model,
)


def generate_runs():
    for index, case in enumerate(generate_training_cases(400, seed=11)):
        yield case, case.train_model(shuffle=index % 2, seed=index)


def compute_states(case, run):
    """Return the exact (w, b) at the start and after each step of all `maxiter` passes.

    Only the row order and the pass count are read from `run`.
    """
    w = list(map(parse_fraction, case.weights))
    b = parse_fraction(case.bias)
    rate = parse_fraction(case.rate)
    states = [(w, b)]
    for step in run.steps():
        x, y = case.X[step.row], case.y[step.row]
        if predict_label(compute_activation(w, b, x), case.at_zero) != y:
            w = [wi + rate * y * parse_fraction(xi) for wi, xi in zip(w, x)]
            if case.use_bias:
                b += rate * y
        states.append((w, b))
    skipped_step_count = (case.maxiter - run.passes) * len(case.X)
    return states + [(w, b)] * skipped_step_count


def count_mistakes(case, w, b):
    labels = [predict_label(compute_activation(w, b, x), case.at_zero) for x in case.X]
    return sum(predicted != label for predicted, label in zip(labels, case.y))


def sum_votes(states, x, at_zero):
    return sum(predict_label(compute_activation(w, b, x), at_zero) for w, b in states)


def convert_parameters(case, w, b):
    """Convert the exact `w` and `b` to the result type of `case`."""
    return list(map(case.convert_expected, w)), case.convert_expected(b)


def train_on_gaussian_dataset():
    """Return X, y, the run, and the hyperplane after each of its 100 steps."""
    X, y = make_gaussian_dataset(3, 25, 3)
    _, run = train_model(X, y, 4, shuffle=True)
    return X, y, run, [step.after for step in run.steps()]


def generate_large_integer_runs():
    """Yield X, y, the run and the hyperplane after each step, for elements up to 1e26."""
    rng = Random(14)
    n_samples = 9
    maxiter = 5
    for _ in range(60):
        elements = [
            rng.randint(-9, 9) * 7 ** rng.randint(0, 30) for _ in range(2 * n_samples)
        ]
        X = list(zip(elements[:n_samples], elements[n_samples:]))
        y = make_labels(rng, n_samples)
        _, run = train_model(X, y, maxiter, shuffle=True)
        hyperplanes = [step.after for step in run.steps()]
        skipped_step_count = maxiter * n_samples - len(hyperplanes)
        yield X, y, run, hyperplanes + hyperplanes[-1:] * skipped_step_count


def find_best_hyperplane(hyperplanes, X, y):
    return min(hyperplanes, key=lambda hyperplane: len(mistakes(hyperplane, X, y)))


def predict_majority(hyperplanes, X):
    votes_by_row = zip(*(hyperplane.predict(X) for hyperplane in hyperplanes))
    return [predict_label(sum(votes), at_zero=-1) for votes in votes_by_row]


class TestPocket(TestCase):
    def test_pocket_returns_first_state_with_fewest_mistakes(self):
        for case, run in generate_runs():
            with self.subTest(case=case):
                states = compute_states(case, run)
                mistake_counts = [count_mistakes(case, w, b) for w, b in states]
                w, b = states[mistake_counts.index(min(mistake_counts))]
                expected = convert_parameters(case, w, b)
                self.assertEqualWithType(get_parameters(pocket(run)), expected)

    def test_pocket_on_full_precision_floats_has_fewest_mistakes(self):
        X, y, run, hyperplanes = train_on_gaussian_dataset()
        self.assertEqual(pocket(run), find_best_hyperplane(hyperplanes, X, y))

    def test_pocket_on_large_integers_has_fewest_mistakes(self):
        for X, y, run, hyperplanes in generate_large_integer_runs():
            with self.subTest(X=X, y=y):
                self.assertEqual(pocket(run), find_best_hyperplane(hyperplanes, X, y))

    def test_pocket_counts_tie_exactly_among_full_precision_rows(self):
        # The start has two mistakes, but float arithmetic gives the second row a > 0.
        model = Perceptron(weights=[0.1, 0.2, -0.3], use_bias=False)
        run = model.train([[0, 0, 1 / 3], [1002, 1002, 1002]], [1, 1], 1, rate=0.3)
        self.assertEqual(run.updates, 1)
        self.assertEqual(pocket(run), model.hyperplane)


class TestAveraged(TestCase):
    def test_averaged_returns_mean_state(self):
        for case, run in generate_runs():
            with self.subTest(case=case):
                _start, *states = compute_states(case, run)
                weight_vectors, biases = zip(*states)
                mean_w = [sum(column) / len(states) for column in zip(*weight_vectors)]
                mean_b = sum(biases) / len(states)
                expected = convert_parameters(case, mean_w, mean_b)
                self.assertEqualWithType(get_parameters(averaged(run)), expected)

    def test_averaged_on_full_precision_floats_returns_mean_state(self):
        _, _, run, hyperplanes = train_on_gaussian_dataset()
        expected_weight = sum(hyperplane.weights[2] for hyperplane in hyperplanes) / 100
        expected_bias = sum(hyperplane.bias for hyperplane in hyperplanes) / 100
        self.assertAlmostEqual(averaged(run).weights[2], expected_weight)
        self.assertAlmostEqual(averaged(run).bias, expected_bias)

    def test_averaged_counts_skipped_passes_without_running_them(self):
        _, run = train_model([[1], [-1]], [1, -1], 10**30, rate=Fraction(1))
        self.assertEqual(averaged(run).bias, Fraction(1, 2 * 10**30))

    def test_averaged_accepts_maxiter_beyond_float_range(self):
        _, run = train_model([[1 / 3], [-1]], [1, -1], 10**400)
        self.assertAlmostEqual(averaged(run).weights[0], 4 / 3)


class TestVoted(TestCase):
    def test_voted_predicts_majority_and_breaks_ties_with_at_zero(self):
        tie_count = 0
        for case, run in generate_runs():
            with self.subTest(case=case):
                _start, *states = compute_states(case, run)
                n_features = len(case.weights)
                X = [*case.X, [0.5] * n_features, [-1] * n_features]
                at_zero = case.at_zero or -1
                vote_sums = [sum_votes(states, x, at_zero) for x in X]
                tie_count += vote_sums.count(0)
                expected = [predict_label(vote_sum, at_zero) for vote_sum in vote_sums]
                self.assertEqual(voted(run).predict(X), expected)
                self.assertEqual(voted(run).predict(X[0]), expected[0])
                self.assertEqual(accuracy(voted(run), X, expected), 1)
        self.assertGreater(tie_count, 20)

    def test_voted_on_full_precision_floats_predicts_majority(self):
        X, _, run, hyperplanes = train_on_gaussian_dataset()
        self.assertEqual(voted(run).predict(X), predict_majority(hyperplanes, X))

    def test_voted_on_large_integers_predicts_majority(self):
        for X, y, run, hyperplanes in generate_large_integer_runs():
            with self.subTest(X=X, y=y):
                self.assertEqual(voted(run).predict(X), predict_majority(hyperplanes, X))

    def test_voted_counts_skipped_passes_without_running_them(self):
        _, run = train_model([[1], [-1]], [1, -1], 10**30, rate=Fraction(1))
        self.assertEqual(voted(run).predict([-0.5]), -1)

    def test_repr_shows_hyperplane_count(self):
        _, run = train_model(*THREE_POINT_DATASET)
        self.assertEqual(repr(voted(run)), "A vote among 7 hyperplanes.")

    def test_predict_with_wrong_feature_count_raises_value_error(self):
        _, run = train_model(*THREE_POINT_DATASET)
        self.assertRaisesWithMessage(
            ValueError, lambda: voted(run).predict([1]), "1 feature"
        )


class TestDual(TestCase):
    def test_alphas_reconstruct_weights(self):
        for case, run in generate_runs():
            with self.subTest(case=case):
                w = list(map(parse_fraction, case.weights))
                alphas = map(parse_fraction, dual(run).alphas)
                for alpha, y, x in zip(alphas, case.y, case.X, strict=True):
                    w = [wi + alpha * y * parse_fraction(xi) for wi, xi in zip(w, x)]
                expected_w, _ = compute_states(case, run)[-1]
                self.assertEqual(w, expected_w)

    def test_alphas_sum_to_rate_times_update_count(self):
        for case, run in generate_runs():
            with self.subTest(case=case):
                alpha_sum = sum(map(parse_fraction, dual(run).alphas))
                self.assertEqual(alpha_sum, parse_fraction(case.rate) * run.updates)

    def test_alphas_have_result_type_of_input(self):
        for case, run in generate_runs():
            with self.subTest(case=case):
                alphas = dual(run).alphas
                expected = [
                    case.convert_expected(parse_fraction(alpha)) for alpha in alphas
                ]
                self.assertEqualWithType(alphas, expected)

    def test_gram_holds_pairwise_dot_products(self):
        for case, run in generate_runs():
            with self.subTest(case=case):
                actual = [list(map(parse_fraction, row)) for row in dual(run).gram]
                expected = [
                    [compute_activation(xi, 0, xj) for xj in case.X] for xi in case.X
                ]
                self.assertEqual(actual, expected)

    def test_gram_on_full_precision_floats_holds_dot_product(self):
        X, _, run, _ = train_on_gaussian_dataset()
        self.assertAlmostEqual(dual(run).gram[0][1], compute_activation(X[0], 0, X[1]))

    def test_repr_shows_alphas(self):
        _, run = train_model(*THREE_POINT_DATASET)
        self.assertEqual(repr(dual(run)), "Dual(alphas=[2, 0, 5])")


class TestRunArgument(TestCase):
    def test_variant_with_model_as_run_raises_type_error(self):
        model, _ = train_model(*THREE_POINT_DATASET)
        for variant in [pocket, averaged, voted, dual]:
            with self.subTest(variant=variant.__name__):
                call = partial(variant, model)
                self.assertRaisesWithMessage(TypeError, call, "run is", "model.train(X, y)")
