"""Worked examples from books and courses, and inputs that expose common training bugs."""

from random import Random
from statistics import mean

from examples import iris
from perceptron import Perceptron, averaged, dual, mistakes, signs
from tests.support import (
    AND_DATASET,
    OR_DATASET,
    THREE_POINT_DATASET,
    TestCase,
    get_parameters,
    make_integer_dataset,
    train_model,
    train_on_random_target,
)


def get_update_states(run):
    """Return (w, b) after each update of `run`."""
    return [get_parameters(step.after) for step in run.steps() if step.mistake]


class TestTextbookExamples(TestCase):
    def test_train_matches_li_hang_example_2_1(self):
        # Li Hang, Statistical Learning Methods.
        model, run = train_model(*THREE_POINT_DATASET, 100)
        weights = [[3, 3], [2, 2], [1, 1], [0, 0], [3, 3], [2, 2], [1, 1]]
        biases = [1, 0, -1, -2, -1, -2, -3]
        self.assertEqual(get_update_states(run), list(zip(weights, biases)))
        self.assertEqualWithType(get_parameters(model), ([1, 1], -3))

    def test_dual_matches_li_hang_example_2_2(self):
        _, run = train_model(*THREE_POINT_DATASET, 100)
        dual_form = dual(run)
        self.assertEqualWithType(dual_form.alphas, [2, 0, 5])
        self.assertEqualWithType(dual_form.gram, [[18, 21, 6], [21, 25, 7], [6, 7, 2]])

    def test_train_matches_berkeley_cs188_textbook_binary_perceptron(self):
        model = Perceptron(weights=[0, 0], bias=-1)
        run = model.train([[1, 1], [3, 2], [2, 4], [3, 4], [2, 3]], [-1, 1, 1, 1, -1], 1)
        self.assertEqual(get_update_states(run), [([3, 2], 0), ([1, -1], -1)])
        self.assertEqualWithType(get_parameters(model), ([1, -1], -1))

    def test_train_matches_mit_6_036_notes_perceptron_chapter(self):
        model = Perceptron(weights=[1, -1], bias=1)
        run = model.train([[1, 3]], [1], 1)
        self.assertEqual(get_update_states(run), [([2, 2], 2)])
        self.assertEqualWithType(get_parameters(model), ([2, 2], 2))

    def test_train_matches_student_solution_to_mitx_6_86x_homework_1(self):
        model = Perceptron(use_bias=False)
        run = model.train([[-1, -1], [1, 0], [-1, 1.5]], [1, -1, 1], 100)
        self.assertEqual(get_update_states(run), [([-1, -1], 0), ([-2, 0.5], 0)])
        self.assertEqual(get_parameters(model), ([-2, 0.5], 0))

    def test_train_and_averaged_match_mcmaster_4ml3_homework_2(self):
        model, run = train_model([[2, 5], [3, 1], [9, 6], [12, 5]], [1, -1, 1, -1], 100)
        self.assertEqualWithType(get_parameters(model), ([-9, 18], 2))
        self.assertEqualWithType(
            get_parameters(averaged(run)), ([-9.0525, 17.5825], 1.9425)
        )


class TestOtherConventions(TestCase):
    def assertConverged(self, run, *, updates, passes):
        self.assertIs(run.converged, True)
        self.assertEqual(run.updates, updates)
        self.assertEqual(run.passes, passes)

    def test_first_pass_matches_cornell_cs472_2004_handout(self):
        run = Perceptron(at_zero=1).train(*OR_DATASET, 1, rate=0.5)
        self.assertEqual(get_parameters(run.hyperplane), ([0, 0.5], 0))

    def test_train_matches_cornell_cs472_2004_handout(self):
        model = Perceptron(at_zero=1)
        run = model.train(*OR_DATASET, rate=0.5)
        self.assertEqual(get_parameters(model), ([0.5, 0.5], -0.5))
        self.assertConverged(run, updates=5, passes=4)

    def test_train_matches_negnevitsky_artificial_intelligence_and_gate_table(self):
        model = Perceptron(weights=[0.3, -0.1], bias=-0.2, use_bias=False, at_zero=1)
        run = model.train(*AND_DATASET, rate=0.1)
        self.assertEqual(get_parameters(model), ([0.1, 0.1], -0.2))
        self.assertConverged(run, updates=6, passes=5)

    def test_train_matches_hagan_neural_network_design_chapter_4(self):
        model = Perceptron(weights=[1, -0.8], use_bias=False, at_zero=1)
        run = model.train([[1, 2], [-1, 2], [0, -1]], [1, -1, -1])
        self.assertEqual(get_parameters(model), ([3, 0.2], 0))
        self.assertConverged(run, updates=3, passes=2)

    def test_train_matches_raschka_python_machine_learning_chapter_2(self):
        measurements, species = iris.load()
        X = [[x[0], x[2]] for x in measurements[:100]]  # sepal length, petal length
        y = signs(species[:100], "versicolor")
        model = Perceptron(at_zero=1)
        run = model.train(X, y, 10, rate=0.2)
        self.assertEqual(get_parameters(model), ([-0.68, 1.82], -0.4))
        self.assertConverged(run, updates=10, passes=6)

    def test_and_gate_with_negative_at_zero_converges_in_10_updates(self):
        model = Perceptron(at_zero=-1)
        run = model.train(*AND_DATASET)
        self.assertEqual(get_parameters(model), ([2, 1], -2))
        self.assertConverged(run, updates=10, passes=6)

    def test_and_gate_with_restart_converges_in_18_updates(self):
        model, run = train_model(*AND_DATASET, restart=True)
        self.assertEqual(get_parameters(model), ([3, 2], -4))
        self.assertConverged(run, updates=18, passes=19)

    def test_mean_update_count_matches_caltech_learning_from_data_homework_1(self):
        rng = Random(0)
        for n_samples, trial_count, expected in [(10, 1000, 9), (100, 150, 110)]:
            with self.subTest(n_samples=n_samples):
                runs = (train_on_random_target(rng, n_samples) for _ in range(trial_count))
                actual = mean(run.updates for run in runs)
                self.assertAlmostEqual(actual, expected, delta=0.3 * expected)


class TestTrainingPitfalls(TestCase):
    def test_train_on_small_margin_continues_until_convergence(self):
        model, run = train_model([[3], [4]], [-1, 1])
        self.assertEqual(get_parameters(model), ([2], -7))
        self.assertEqual(run.updates, 53)
        self.assertEqual(run.passes, 31)

    def test_rate_one_tenth_matches_exact_arithmetic(self):
        model, run = train_model(*AND_DATASET, rate=0.1)
        self.assertEqual(get_parameters(model), ([0.3, 0.2], -0.4))
        self.assertEqual(run.updates, 18)

    def test_run_at_maxiter_does_not_report_inseparable(self):
        X = [[10], [11]]
        y = [-1, 1]
        model, first_run = train_model(X, y, 100)
        self.assertFalse(first_run.converged)
        self.assertNotRegex(repr(first_run), "inseparable|not separable")
        second_run = model.train(X, y)
        self.assertEqual(get_parameters(model), ([2], -21))
        self.assertEqual(first_run.passes + second_run.passes, 234)

    def test_update_count_differs_from_remaining_mistakes(self):
        X = [[1], [2], [3], [4]]
        y = [-1, -1, -1, 1]
        model, run = train_model(X, y, 1)
        self.assertEqual(run.updates, 2)
        self.assertEqual(mistakes(model, X, y), [0, 1, 2])

    def test_vertical_boundary_prints_as_equation(self):
        X, y = THREE_POINT_DATASET
        model, _ = train_model(X[::-1], y[::-1])
        self.assertEqual(get_parameters(model), ([1, 0], -2))
        self.assertEqual(str(model.hyperplane), "x1 - 2 = 0")

    def test_table_with_zero_weights_reports_no_line(self):
        _, run = train_model(*THREE_POINT_DATASET)
        _header, *rows = str(run.table(mistakes_only=True)).splitlines()
        self.assertEqual([index for index, row in enumerate(rows) if "no line" in row], [3])
        self.assertIn("(0, 0)  -2", rows[3])

    def test_update_can_leave_own_sample_misclassified(self):
        _, run = train_model(*THREE_POINT_DATASET)
        updates = [step for step in run.steps() if step.mistake]
        step = updates[1]
        self.assertEqual(get_parameters(step.before), ([3, 3], 1))
        self.assertEqual(get_parameters(step.after), ([2, 2], 0))
        self.assertEqual(mistakes(step.after, [step.x], [step.y]), [0])


def train_with_threshold(X, labels, threshold, learned_term):
    """Run 5 passes of a book's rule, which learns only from a wrong output.

    `learned_term` is "threshold", "bias" or None. Return w, the bias and the threshold.
    """
    w = [0] * len(X[0])
    b = 0
    for x, y in list(zip(X, labels)) * 5:
        output = 1 if sum(wi * xi for wi, xi in zip(w, x)) + b > threshold else -1
        if output != y:
            w = [wi + y * xi for wi, xi in zip(w, x)]
            if learned_term == "bias":
                b += y
            if learned_term == "threshold":
                threshold -= y
    return w, b, threshold


class TestThresholdConventions(TestCase):
    def test_rows_of_lesson_9_match_the_books_rule(self):
        rng = Random(80)
        for learned_term in [None, "threshold", "bias"] * 100:
            X, y = make_integer_dataset(rng)
            t = rng.randint(0, 3)
            with self.subTest(X=X, y=y, t=t, learned_term=learned_term):
                w, b, threshold = train_with_threshold(X, y, t, learned_term)
                model = Perceptron(bias=-t, use_bias=learned_term is not None, at_zero=-1)
                model.train(X, y, 5)
                self.assertEqual(get_parameters(model), (w, b - threshold))
