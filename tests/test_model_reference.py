"""`Perceptron.train` against the oracle, its own invariants and scikit-learn."""

from fractions import Fraction
from random import Random

from perceptron import Perceptron, mistakes, perceptron_loss
from tests.oracle import compute_activation, parse_fraction, predict_label
from tests.support import (
    TestCase,
    generate_training_cases,
    get_parameters,
    import_or_skip,
    make_integer_dataset,
)


def parse_fractions(numbers):
    return list(map(parse_fraction, numbers))


def compute_final_state(case, **options):
    """Train on `case`, and return [*w, b] as Fractions and the updates per pass."""
    model = case.create_model()
    run = case.train_model(model, **options)
    return parse_fractions([*model.weights, model.bias]), run.updates_per_pass


class TestOracleAgreement(TestCase):
    @classmethod
    def setUpClass(cls):
        cases = generate_training_cases(2500, seed=1)
        cls.references = [(case, case.compute_expected_steps()) for case in cases]

    def assertParametersEqual(self, model, case, w, b):
        """Assert that `model` has the exact `w` and `b`, in the result type of `case`."""
        expected = list(map(case.convert_expected, w)), case.convert_expected(b)
        self.assertEqualWithType(get_parameters(model), expected)

    def assertStepsEqual(self, run, case, expected_steps):
        w = parse_fractions(case.weights)
        b = parse_fraction(case.bias)
        steps = zip(run.steps(), expected_steps, strict=True)
        for step_index, (actual, expected) in enumerate(steps):
            with self.subTest(step_index=step_index):
                self.assertEqual(actual.pass_number, expected.pass_number)
                self.assertEqual(actual.row, expected.row)
                self.assertEqual(
                    parse_fractions(actual.x), parse_fractions(case.X[expected.row])
                )
                self.assertEqual(actual.y, case.y[expected.row])
                self.assertEqual(actual.mistake, expected.mistake)
                activation = case.convert_expected(expected.activation)
                self.assertEqualWithType(actual.activation, activation)
                self.assertParametersEqual(actual.before, case, w, b)
                self.assertParametersEqual(actual.after, case, expected.w, expected.b)
            w, b = expected.w, expected.b

    def test_cases_include_ties_at_nonzero_parameters(self):
        # Without ties, inexact arithmetic would also agree with the oracle.
        tie_count = 0
        for case, steps in self.references:
            parameters = [*case.weights, case.bias]
            for step in steps:
                if step.activation == 0 and any(parameters):
                    tie_count += 1
                parameters = [*step.w, step.b]
        self.assertGreater(tie_count, 200)

    def test_steps_match_oracle(self):
        for case, expected_steps in self.references:
            with self.subTest(case=case):
                run = case.train_model()
                self.assertEqual(run.updates, sum(step.mistake for step in expected_steps))
                self.assertStepsEqual(run, case, expected_steps)

    def test_trained_model_matches_oracle(self):
        for case, expected_steps in self.references:
            with self.subTest(case=case):
                model = case.create_model()
                run = case.train_model(model)
                w, b = expected_steps[-1].w, expected_steps[-1].b
                self.assertParametersEqual(model, case, w, b)

                activations = [compute_activation(w, b, x) for x in case.X]
                expected_activation = case.convert_expected(activations[0])
                self.assertEqualWithType(model.activation(case.X[0]), expected_activation)

                expected_labels = [
                    predict_label(a, case.at_zero or -1) for a in activations
                ]
                self.assertEqual(model.predict(case.X), expected_labels)

                expected_mistakes = [
                    row
                    for row, a in enumerate(activations)
                    if predict_label(a, case.at_zero) != case.y[row]
                ]
                self.assertEqual(mistakes(run, case.X, case.y), expected_mistakes)

                losses = [max(0, -y * a) for y, a in zip(case.y, activations)]
                expected_loss = case.convert_expected(Fraction(sum(losses)))
                self.assertEqualWithType(
                    perceptron_loss(model, case.X, case.y), expected_loss
                )


class TestInvariants(TestCase):
    def test_train_in_two_calls_equals_one_call(self):
        for index, case in enumerate(generate_training_cases(600, seed=2)):
            options = {"shuffle": index % 2 == 1, "seed": index}
            with self.subTest(case=case, **options):
                expected = case.create_model()
                case.train_model(expected, maxiter=7, **options)
                actual = case.create_model()
                case.train_model(actual, maxiter=3, **options)
                case.train_model(actual, maxiter=4, **options)
                self.assertEqualWithType(get_parameters(actual), get_parameters(expected))

    def test_negated_labels_negate_parameters(self):
        for case in generate_training_cases(300, seed=20):
            with self.subTest(case=case):
                negated_case = case._replace(
                    y=[-label for label in case.y],
                    weights=[-weight for weight in case.weights],
                    bias=-case.bias,
                    at_zero=None if case.at_zero is None else -case.at_zero,
                )
                parameters, update_counts = compute_final_state(case)
                expected = [-parameter for parameter in parameters], update_counts
                self.assertEqual(compute_final_state(negated_case), expected)

    def test_permuted_columns_permute_weights(self):
        rng = Random(21)
        for case in generate_training_cases(300, seed=21):
            n_features = len(case.weights)
            order = rng.sample(range(n_features), n_features)
            with self.subTest(case=case, order=order):
                permuted_case = case._replace(
                    X=[[x[j] for j in order] for x in case.X],
                    weights=[case.weights[j] for j in order],
                )
                (*w, b), update_counts = compute_final_state(case)
                expected = [*(w[j] for j in order), b], update_counts
                self.assertEqual(compute_final_state(permuted_case), expected)

    def test_rate_from_zero_start_only_scales_parameters(self):
        for case in generate_training_cases(300, seed=22):
            case = case._replace(weights=[0] * len(case.weights), bias=0)
            with self.subTest(case=case):
                rate = parse_fraction(case.rate)
                parameters, update_counts = compute_final_state(case, rate=1)
                expected = [rate * parameter for parameter in parameters], update_counts
                self.assertEqual(compute_final_state(case), expected)

    def test_update_increases_signed_activation_by_rate_times_squared_norm(self):
        for case in generate_training_cases(300, seed=23):
            rate = parse_fraction(case.rate)
            for step_index, step in enumerate(case.train_model().steps()):
                with self.subTest(case=case, step_index=step_index):
                    x = parse_fractions(step.x)
                    augmented_x = [*x, 1] if case.use_bias else x
                    squared_norm = sum(element**2 for element in augmented_x)
                    expected = rate * squared_norm if step.mistake else 0
                    actual = step.y * (step.after.activation(x) - step.before.activation(x))
                    self.assertEqual(actual, expected)

    def test_same_seed_gives_same_steps(self):
        for seed, case in enumerate(generate_training_cases(100, seed=24)):
            with self.subTest(case=case, seed=seed):
                first_run = case.train_model(shuffle=True, seed=seed)
                second_run = case.train_model(shuffle=True, seed=seed)
                self.assertEqual(list(first_run.steps()), list(second_run.steps()))


class TestScikitLearnAgreement(TestCase):
    def test_parameters_on_integer_data_match_scikit_learn(self):
        linear_model = import_or_skip("sklearn.linear_model")
        rng = Random(25)
        for _ in range(400):
            X, y = make_integer_dataset(
                rng, max_samples=20, max_features=6, max_magnitude=9
            )
            # scikit-learn requires both classes.
            X.append([0] * len(X[0]))
            y.append(-y[0])
            maxiter = rng.randint(1, 30)
            use_bias = rng.random() < 0.8
            with self.subTest(X=X, y=y, maxiter=maxiter, use_bias=use_bias):
                estimator = linear_model.Perceptron(
                    max_iter=maxiter, tol=None, shuffle=False, fit_intercept=use_bias
                )
                estimator.fit(X, y)
                expected = estimator.coef_[0].tolist(), estimator.intercept_[0]
                model = Perceptron(use_bias=use_bias)
                model.train(X, y, maxiter)
                self.assertEqual(get_parameters(model), expected)
