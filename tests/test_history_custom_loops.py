"""A `Run` records a custom loop accurately, whatever its learning rule."""

from functools import partial

from examples import iris
from perceptron import (
    Hyperplane,
    Run,
    averaged,
    draw,
    draw_curve,
    draw_run,
    draw_update,
    dual,
    mistakes,
    pocket,
    signs,
    voted,
)
from tests.oracle import compute_activation, parse_fraction, predict_label
from tests.pictures.support import PictureTestCase
from tests.pictures.svg_parser import parse_panels
from tests.run_support import (
    apply_update,
    get_update_steps,
    make_margin_rule,
    record_run,
    snapshot_run,
)
from tests.support import (
    THREE_POINT_DATASET,
    TestCase,
    generate_training_cases,
    get_parameters,
    make_gaussian_dataset,
    train_model,
)


def record_training_case(case):
    """Record the perceptron algorithm on `case`, modifying one list `w` in place."""
    w = list(case.weights)
    b = case.bias
    run = Run(case.create_model(), case.X, case.y, rate=case.rate)
    for _ in range(case.maxiter):
        for row, (x, y) in enumerate(zip(case.X, case.y)):
            is_mistake = predict_label(compute_activation(w, b, x), case.at_zero) != y
            if is_mistake:
                coefficient = parse_fraction(case.rate) * y
                w[:], new_b = apply_update(w, b, map(parse_fraction, x), coefficient)
                if case.use_bias:
                    b = new_b
            run.record(row, w, b)
            if is_mistake and case.restart:
                break
        if run.pass_was_clean(w, b):
            break
    return run


class TestPerceptronRule(TestCase):
    def test_recorded_run_equals_train(self):
        for case in generate_training_cases(300, seed=50):
            has_zero_row = not all(map(any, case.X))
            if has_zero_row and not case.use_bias:
                continue  # the update changes nothing, so only `train` can detect it
            case = case._replace(
                weights=list(map(parse_fraction, case.weights)),
                bias=parse_fraction(case.bias),
            )
            with self.subTest(case=case):
                actual = record_training_case(case)
                expected = case.train_model(maxiter=actual.passes)
                self.assertEqual(snapshot_run(actual), snapshot_run(expected))
                self.assertEqual(pocket(actual), pocket(expected))
                self.assertEqual(averaged(actual), averaged(expected))
                self.assertEqual(dual(actual).alphas, dual(expected).alphas)
                self.assertEqual(
                    voted(actual).predict(case.X), voted(expected).predict(case.X)
                )

    def test_summary_and_pictures_equal_those_of_train(self):
        actual = record_run(*THREE_POINT_DATASET, make_margin_rule(0))
        _, expected = train_model(*THREE_POINT_DATASET)

        def draw_dataset(run):
            return draw(run, *THREE_POINT_DATASET)

        for render in [repr, draw_run, draw_curve, draw_dataset]:
            with self.subTest(render=render.__name__):
                self.assertEqual(str(render(actual)), str(render(expected)))


class TestDualOfFloatLoop(TestCase):
    def test_dual_equals_that_of_train(self):
        for seed in range(20):
            with self.subTest(seed=seed):
                X, y = make_gaussian_dataset(seed, 20, 2)
                actual = record_run(X, y, make_margin_rule(0), maxiter=5)
                _, expected = train_model(X, y, 5)
                self.assertEqual(dual(actual).alphas, dual(expected).alphas)

    def test_dual_infers_rate_close_to_one(self):
        for seed in range(20):
            with self.subTest(seed=seed):
                X, y = make_gaussian_dataset(seed, 20, 2)
                unit_rate_run = record_run(X, y, make_margin_rule(0), maxiter=5)
                run = record_run(X, y, make_margin_rule(0, lambda _: 0.9999), maxiter=5)
                alpha_sum = sum(map(parse_fraction, dual(run).alphas))
                self.assertEqual(alpha_sum, unit_rate_run.updates * parse_fraction(0.9999))

    def test_dual_rejects_slowly_decreasing_rate(self):
        rule = make_margin_rule(0, lambda pass_number: 1 - pass_number / 10**4)
        for seed in range(20):
            with self.subTest(seed=seed):
                run = record_run(*make_gaussian_dataset(seed, 20, 2), rule, maxiter=5)
                call = partial(dual, run)
                self.assertRaisesWithMessage(ValueError, call, "no dual form", "0.9999*y*x")


class TestBatchRule(PictureTestCase):
    """The loop applies the updates for all mistakes at once, after each pass."""

    def setUp(self):
        X = [[1, 4], [2, 3], [4, 1], [3, 2]]
        y = [1, 1, -1, -1]
        w = [0, 1]
        b = 0
        self.batch_run = Run(Hyperplane(w, b), X, y)
        for _ in range(100):
            for row in range(4):
                self.batch_run.record(row, w, b)
            for row in mistakes(Hyperplane(w, b), X, y):
                w, b = apply_update(w, b, X[row], y[row])
            if self.batch_run.pass_was_clean(w, b):
                break

    def test_update_belongs_to_last_step_of_pass(self):
        steps = get_update_steps(self.batch_run)
        actual = [(step.row, get_parameters(step.after)) for step in steps]
        self.assertEqual(actual, [(3, ([-7, -2], -2)), (3, ([-4, 5], 0))])
        self.assertEqual(self.batch_run.updates_per_pass, [1, 1, 0])
        self.assertTrue(self.batch_run.converged)

    def test_mistakes_only_table_lists_updates(self):
        _, *rows = self.batch_run.table(mistakes_only=True)
        self.assertEqual(len(rows), 2)

    def test_draw_run_marks_row_only_if_mistake(self):
        first_panel, last_panel = parse_panels(draw_run(self.batch_run))
        self.assertOnBoundary(last_panel.get_paths("line")[0], Hyperplane([-4, 5], 0))
        # Row 3 is a mistake in the first pass only.
        self.assertEqual(len(first_panel.get_paths("mistake")), 1)
        self.assertEqual(len(last_panel.get_paths("mistake")), 0)

    def test_draw_update_reports_row_still_correct(self):
        picture = draw_update(get_update_steps(self.batch_run)[1])
        _, boundary_panel = parse_panels(picture)
        self.assertEqual(boundary_panel.get_paths("mistake"), [])
        self.assertIn("is still right", str(picture))

    def test_draw_update_rejects_step_without_update(self):
        call = partial(draw_update, list(self.batch_run.steps())[2])
        self.assertRaisesWithMessage(ValueError, call, "made no update")

    def test_dual_rejects_batch_update(self):
        call = partial(dual, self.batch_run)
        self.assertRaisesWithMessage(ValueError, call, "no dual form")


class TestOtherRules(TestCase):
    def test_first_mistake_rule_matches_li_hang_table_2_1(self):
        X, y = THREE_POINT_DATASET
        w = [0, 0]
        b = 0
        run = Run(Hyperplane(w, b), X, y)
        while mistake_rows := mistakes(run, X, y):
            row = mistake_rows[0]
            w, b = apply_update(w, b, X[row], y[row])
            run.record(row, w, b)
            run.pass_was_clean(w, b)
        update_rows = [step.row for step in get_update_steps(run)]
        self.assertEqual(update_rows, [0, 2, 2, 2, 0, 2, 2])
        self.assertEqual(
            repr(run), "No mistake left: the loop stopped after 7 passes and 7 updates."
        )

    def test_margin_rule_reaches_known_result(self):
        X = [[1, 1], [1, 0], [0, 1], [0, 0]]
        run = record_run(X, [1, -1, -1, -1], make_margin_rule(1))
        self.assertEqual(get_parameters(run.hyperplane), ([4, 5], -7))
        self.assertEqual(run.passes, 16)

    def test_margin_rule_pocket_is_first_hyperplane_without_mistakes(self):
        X = [[1, 1], [2, 1], [1, 2], [4, 4], [5, 3], [3, 5]]
        y = [-1, -1, -1, 1, 1, 1]
        run = record_run(X, y, make_margin_rule(1, lambda _: 0.01), maxiter=1000)
        self.assertTrue(run.converged)
        self.assertEqual(get_parameters(pocket(run)), ([0.17, 0.15], -0.5))

    def test_winnow_reaches_known_result(self):
        def apply_winnow_rule(pass_number, w, b, x, y):
            if predict_label(compute_activation(w, b, x), at_zero=1) != y:
                w = tuple(wi * 2 ** (y * xi) for wi, xi in zip(w, x))
            return w, b

        bit_strings = ["01100", "10111", "01010", "10100", "00011", "01000"]
        X = [list(map(int, bits)) for bits in bit_strings]
        labels = [-1, 1, 1, -1, 1, -1]
        run = record_run(X, labels, apply_winnow_rule, maxiter=1, w=[1] * 5, b=-5)
        self.assertEqual(get_parameters(run.hyperplane), ([2, 2, 2, 4, 2], -5))

    def test_adaline_updates_without_mistake(self):
        def apply_adaline_rule(pass_number, w, b, x, y):
            residual = y - float(compute_activation(w, b, x))
            return apply_update(w, b, x, 0.1 * residual)

        run = record_run([[1], [0.9]], [-1, -1], apply_adaline_rule, maxiter=1)
        second_row = list(run.table(mistakes_only=True))[2]
        self.assertEqual(second_row[3:6], ["-1", "-0.19", "no"])  # y, a and mistake
        self.assertEqual(run.updates, 2)

    def test_weight_decay_does_not_converge(self):
        apply_perceptron_rule = make_margin_rule(0)

        def apply_decay_rule(pass_number, w, b, x, y):
            return apply_perceptron_rule(pass_number, [0.9 * w[0]], b, x, y)

        for maxiter in range(1, 30):
            with self.subTest(maxiter=maxiter):
                run = record_run([[3], [1]], [1, -1], apply_decay_rule, maxiter)
                self.assertFalse(run.converged)

    def test_decreasing_rate_is_recorded_for_1000_passes(self):
        X, species = iris.load()
        biases = []

        def apply_decreasing_rate_rule(pass_number, w, b, x, y):
            activation = sum(wi * xi for wi, xi in zip(w, x)) + b
            if y * activation <= 0:
                w, b = apply_update(w, b, x, y / pass_number)
                biases.append(b)
            return w, b

        labels = signs(species, "versicolor")
        run = record_run(X, labels, apply_decreasing_rate_rule, maxiter=1000)
        *_, last_row, _footnote = run.table()
        self.assertEqual(run.updates, len(biases))
        self.assertEqual(last_row[:2], ["1000", "149"])
        self.assertAlmostEqual(float(last_row[-1]), biases[-1], places=5)
