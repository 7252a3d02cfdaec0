"""With an edited copy of model.py, the run reports what the edited loop did."""

import io
from contextlib import redirect_stdout
from fractions import Fraction
from functools import partial
from pathlib import Path
from random import Random

import perceptron.model
from perceptron import Perceptron, averaged, draw, draw_run, draw_update, dual
from perceptron.history import get_run_data
from tests.oracle import ReferenceStep, compute_activation, parse_fraction
from tests.pictures.support import PictureTestCase
from tests.pictures.svg_parser import parse_panels
from tests.run_support import get_update_steps
from tests.support import (
    AND_DATASET,
    OR_DATASET,
    THREE_POINT_DATASET,
    XOR_DATASET,
    TestCase,
    generate_training_cases,
    get_parameters,
    import_or_skip,
    make_gaussian_dataset,
    train_model,
)

# The source text of the loop, numbered as in the lecture notes.
LINE_4 = "for row, x, y in run.examples(pass_number):"
LINE_5 = "a = w @ x + b"
LINE_6 = "if y * a <= 0:"
LINE_7 = "w = w + rate * y * x"
LINE_8 = "b = b + rate * y"
RECORD_CALL = "run.record(row, w, b)"
STOP_CONDITION = "if run.pass_was_clean(w, b):"
OUTER_INDENT = "\n" + " " * 12
INNER_INDENT = "\n" + " " * 16

# Each edit maps source text to its replacement.
EDITS = {
    "margin": {LINE_6: "if y * a <= 1:"},
    "decreasing rate": {LINE_4: f"rate = rate / pass_number{OUTER_INDENT}{LINE_4}"},
    "half rate": {LINE_7: "w = w + 0.5 * rate * y * x", LINE_8: "b = b + rate * y / 2"},
    "decay per update": {LINE_7: f"w = 0.9 * w; {LINE_7}"},
    "decay per step": {LINE_5: f"w = 0.9 * w; {LINE_5}"},
    "decay per pass": {LINE_4: f"w = 0.9 * w{OUTER_INDENT}{LINE_4}"},
    "reversed": {LINE_4: "for row, x, y in reversed(run.examples(pass_number)):"},
    "sampled": {
        LINE_4: "for row, x, y in Random(pass_number).sample("
        "run.examples(pass_number), len(X)):"
    },
    "two passes": {STOP_CONDITION: "if run.pass_was_clean(w, b) or pass_number == 2:"},
    "no early stop": {STOP_CONDITION: "if run.pass_was_clean(w, b) and False:"},
    "one update per pass": {
        RECORD_CALL: f"{RECORD_CALL}{INNER_INDENT}if y * a <= 0: break"
    },
}
ADALINE_EDIT = {LINE_6: "if True:", "rate * y": "rate * (y - a)"}


def load_patched_perceptron(replacements):
    """Return the class `Perceptron` from a copy of model.py with `replacements` made."""
    source = Path(perceptron.model.__file__).read_text(encoding="utf-8")
    for old, new in replacements.items():
        assert old in source, old
        source = source.replace(old, new)
    namespace = {"Random": Random}
    exec(source, namespace)
    return namespace["Perceptron"]


def create_patched_model(replacements, *args, **options):
    return load_patched_perceptron(replacements)(*args, **options)


def get_row_order(edit_name, n_samples, pass_number):
    rows = list(range(n_samples))
    if edit_name == "reversed":
        return rows[::-1]
    if edit_name == "sampled":
        return Random(pass_number).sample(rows, n_samples)
    return rows


def apply_decay(w):
    return [wi * Fraction(9, 10) for wi in w]


def compute_expected_steps(edit_name, X, y, maxiter, rate):
    """Return the steps of the edited algorithm, in Fractions, and whether it converged."""
    X = [list(map(parse_fraction, x)) for x in X]
    rate = parse_fraction(rate)
    if edit_name == "half rate":
        rate /= 2
    if edit_name == "two passes":
        maxiter = min(2, maxiter)
    margin = 1 if edit_name == "margin" else 0
    w = [Fraction(0)] * len(X[0])
    b = Fraction(0)
    previous_parameters = w, b
    steps = []
    for pass_number in range(1, maxiter + 1):
        has_updated = False
        if edit_name == "decreasing rate":
            rate /= pass_number
        if edit_name == "decay per pass":
            w = apply_decay(w)
        for row in get_row_order(edit_name, len(X), pass_number):
            if edit_name == "decay per step":
                w = apply_decay(w)
            if y[row] * compute_activation(w, b, X[row]) <= margin:
                if edit_name == "decay per update":
                    w = apply_decay(w)
                w = [wi + rate * y[row] * xi for wi, xi in zip(w, X[row])]
                b += rate * y[row]
            # A step's activation uses the previous step's w and b, before any decay.
            a = compute_activation(*previous_parameters, X[row])
            steps.append(ReferenceStep(pass_number, row, a, y[row] * a <= 0, w, b))
            if (w, b) != previous_parameters:
                has_updated = True
            previous_parameters = w, b
            if has_updated and edit_name == "one update per pass":
                break
        if not has_updated and edit_name != "no early stop":
            break
    has_mistake = any(label * compute_activation(w, b, x) <= 0 for x, label in zip(X, y))
    return steps, not has_updated and not has_mistake


def to_floats(*numbers):
    return list(map(float, numbers))


def get_max_denominator(run):
    return max(w.denominator for w, _ in get_run_data(run).log.iter_parameters())


class TestEditedLoopMatchesReference(PictureTestCase):
    def train_and_compare(self, model, edit_name, X, y, maxiter, rate=1):
        """Train `model`, compare each step, and return the run and the expected steps."""
        run = model.train(X, y, maxiter, rate=rate)
        expected_steps, converged = compute_expected_steps(edit_name, X, y, maxiter, rate)
        step_pairs = zip(run.steps(), expected_steps, strict=True)
        for index, (actual, expected) in enumerate(step_pairs):
            # A message, not a subTest: every step after a wrong one would fail too.
            location = f"step {index}"
            self.assertEqual(actual.pass_number, expected.pass_number, location)
            self.assertEqual(actual.row, expected.row, location)
            self.assertEqual(actual.mistake, expected.mistake, location)
            self.assertEqual(
                to_floats(actual.activation, *actual.after.weights, actual.after.bias),
                to_floats(expected.activation, *expected.w, expected.b),
                location,
            )
        last_step = expected_steps[-1]
        self.assertEqual(
            to_floats(*model.weights, model.bias), to_floats(*last_step.w, last_step.b)
        )
        self.assertEqual(run.converged, converged)
        self.assertEqual(run.passes, last_step.pass_number)
        return run, expected_steps

    def test_steps_and_averaged_bias_match_for_each_edit(self):
        for edit_name, replacements in EDITS.items():
            patched_class = load_patched_perceptron(replacements)
            for case in generate_training_cases(60, seed=40):
                with self.subTest(edit_name=edit_name, case=case):
                    run, expected_steps = self.train_and_compare(
                        patched_class(), edit_name, case.X, case.y, case.maxiter, case.rate
                    )
                    biases = [step.b for step in expected_steps]
                    if run.converged:  # the average includes the passes that were skipped
                        skipped_step_count = (case.maxiter - run.passes) * len(case.X)
                        biases += [biases[-1]] * skipped_step_count
                    expected_bias = sum(biases) / len(biases)
                    self.assertEqual(float(averaged(run).bias), float(expected_bias))

    def test_table_matches_for_each_edit(self):
        for edit_name, replacements in EDITS.items():
            with self.subTest(edit_name=edit_name):
                model = create_patched_model(replacements)
                run, expected_steps = self.train_and_compare(
                    model, edit_name, *THREE_POINT_DATASET, 3
                )
                # The `row` cell of a footnote is empty.
                _, *rows = (cells for cells in run.table() if cells[1])
                for cells, expected in zip(rows, expected_steps, strict=True):
                    _, row, _, _, activation, mistake, *_ = cells
                    self.assertEqual(row, str(expected.row))
                    self.assertEqual(mistake == "yes", expected.mistake)
                    self.assertAlmostEqual(float(activation), expected.activation, places=3)

    def test_pictures_match_for_each_edit(self):
        for edit_name, replacements in EDITS.items():
            with self.subTest(edit_name=edit_name):
                model = create_patched_model(replacements)
                run, _ = self.train_and_compare(model, edit_name, *THREE_POINT_DATASET, 3)
                panels = parse_panels(draw_run(run))
                for panel, step in zip(panels, get_update_steps(run), strict=True):
                    for endpoints in panel.get_paths("line"):
                        self.assertOnBoundary(endpoints, step.after)
                run_picture = draw(run, *THREE_POINT_DATASET)
                model_picture = draw(model, *THREE_POINT_DATASET)
                self.assertEqual(str(run_picture), str(model_picture))

    def test_weights_with_1000_decimals_are_exact(self):
        (gaussian_row,), _ = make_gaussian_dataset(0, 1, 10)
        x = [round(element, 1) for element in gaussian_row]
        model = create_patched_model(EDITS["decay per update"])
        run, _ = self.train_and_compare(model, "decay per update", [x, x], [1, -1], 500)
        self.assertEqual(run.updates, 1000)
        model.bias = 0  # the setter and `predict` accept weights with 1,000 decimals
        self.assertEqual(model.predict(x), -1)

    def test_long_run_matches_to_last_step(self):
        for edit_name in ["margin", "sampled", "half rate"]:
            with self.subTest(edit_name=edit_name):
                model = create_patched_model(EDITS[edit_name])
                run, _ = self.train_and_compare(model, edit_name, *XOR_DATASET, 1500)
                self.assertGreater(run.updates, 3000)

    def test_examples_reversed_in_place_are_recorded(self):
        statements = [
            "rows = run.examples(pass_number); rows.reverse()",
            "for row, x, y in rows:",
        ]
        patched_class = load_patched_perceptron({LINE_4: OUTER_INDENT.join(statements)})
        self.train_and_compare(patched_class(), "reversed", *THREE_POINT_DATASET, 9)
        patched_run = patched_class().train(*XOR_DATASET, 1, shuffle=True)
        original_run = Perceptron().train(*XOR_DATASET, 1, shuffle=True)
        patched_rows = [step.row for step in patched_run.steps()]
        original_rows = [step.row for step in original_run.steps()]
        self.assertEqual(patched_rows, original_rows[::-1])


class TestEditedLoopResults(TestCase):
    def test_margin_edit_reaches_known_result(self):
        model = create_patched_model(EDITS["margin"])
        model.train(*AND_DATASET, rate=0.1)
        self.assertEqual(get_parameters(model), ([2.3, 2.2], -3.4))

    def test_half_rate_edit_gives_fractional_bias(self):
        model = create_patched_model(EDITS["half rate"])
        model.train(*OR_DATASET)
        self.assertEqual(model.bias, -0.5)

    def test_summary_reports_edited_stop_condition(self):
        run = create_patched_model(EDITS["two passes"]).train(*XOR_DATASET)
        self.assertStartsWith(
            repr(run), "Not converged: the loop stopped after 2 passes and 8 updates.\n"
        )

    def test_incomplete_pass_does_not_converge(self):
        replacements = {LINE_4: "for row, x, y in run.examples(pass_number)[:2]:"}
        run = create_patched_model(replacements).train(*THREE_POINT_DATASET, 9)
        self.assertFalse(run.converged)

    def test_repeated_updates_on_one_row_are_one_step(self):
        model = create_patched_model({LINE_6: "while y * (w @ x + b) <= 0:"})
        steps = list(model.train(*THREE_POINT_DATASET, 1).steps())
        # Row 2 has a = 7, 4 and 1, since each update subtracts 3.
        self.assertEqual([step.activation for step in steps], [0, 22, 7])
        self.assertEqual(get_parameters(steps[-1].after), ([0, 0], -2))

    def test_draw_update_distinguishes_other_rules(self):
        for replacements, is_perceptron_update in [
            (EDITS["half rate"], True),
            (EDITS["decay per update"], False),
            ({LINE_7: "w = w - rate * y * x"}, False),
        ]:
            with self.subTest(replacements=replacements):
                model = create_patched_model(replacements, weights=[3, -1])
                step = next(model.train([[-1, 2]], [1], 1).steps())
                svg = str(draw_update(step))
                self.assertEqual("toward x" in svg, is_perceptron_update)
                self.assertEqual("another rule" in svg, not is_perceptron_update)

    def test_dual_rejects_decreasing_rate(self):
        run = create_patched_model(EDITS["decreasing rate"]).train(*THREE_POINT_DATASET, 3)
        self.assertRaisesWithMessage(ValueError, partial(dual, run), "no dual form")

    def test_dual_accepts_margin_edit(self):
        run = create_patched_model(EDITS["margin"]).train(*THREE_POINT_DATASET)
        self.assertEqual(sum(dual(run).alphas), run.updates)


class TestEditedLoopPrecision(TestCase):
    def test_growing_denominators_are_bounded(self):
        X, y = make_gaussian_dataset(0, 100, 2)
        X = [[round(element, 2) for element in x] for x in X]
        for replacements in [
            ADALINE_EDIT,
            {LINE_7: f"{LINE_7}; w = w / (w @ w) ** 0.5"},
            {LINE_7: "w = w + y * x / (1 + a * a)"},
            {LINE_5: f"w = w * 1e-99; {LINE_5}", LINE_6: "if False:"},
        ]:
            with self.subTest(replacements=replacements):
                model = create_patched_model(replacements, weights=[1, 2])
                run = model.train(X, y, 12, rate=0.01, shuffle=True)
                self.assertLessEqual(get_max_denominator(run), 10**4000)
                *_, last_step = run.steps()
                self.assertEqual(last_step.after, model.hyperplane)
                self.assertEqual(run.hyperplane, model.hyperplane)

    def test_adaline_denominators_stay_near_1000_digits(self):
        X, y = make_gaussian_dataset(1, 50, 2)
        for coefficient in ["rate * (y - a)", "(y - a) * rate"]:
            with self.subTest(coefficient=coefficient):
                model = create_patched_model(ADALINE_EDIT | {"rate * y": coefficient})
                run = model.train(X, y, 10, rate=0.01)
                self.assertLess(get_max_denominator(run), 10**1100)

    def test_adaline_agrees_with_float_arithmetic(self):
        X, y = make_gaussian_dataset(1, 50, 2)
        model = create_patched_model(ADALINE_EDIT)
        model.train(X, y, 10, rate=0.01)
        w1 = w2 = b = 0
        for _ in range(10):
            for (x1, x2), label in zip(X, y):
                coefficient = 0.01 * (label - (w1 * x1 + w2 * x2 + b))
                w1 += coefficient * x1
                w2 += coefficient * x2
                b += coefficient
        actual_w1, actual_w2 = model.weights
        self.assertAlmostEqual(actual_w1, w1, places=12)
        self.assertAlmostEqual(actual_w2, w2, places=12)
        self.assertAlmostEqual(model.bias, b, places=12)

    def test_divergent_rule_raises_and_leaves_model_unchanged(self):
        model = create_patched_model({LINE_7: f"{LINE_7}; w = w * (w @ w)"}, 2)
        call = partial(model.train, *XOR_DATASET, rate=3)
        self.assertRaisesWithMessage(ValueError, call, "took the weights past")
        self.assertEqual(get_parameters(model), ([0, 0], 0))

    def test_division_on_integer_data_is_exact(self):
        # (1, 0) - (1, 5) / 26 is orthogonal to x, so a is 0 after the first update.
        replacements = {LINE_7: "w = w - a / (x @ x) * x"}
        model = create_patched_model(replacements, weights=[1, 0], use_bias=False)
        run = model.train([[1, 5]], [-1], 2)
        self.assertEqual([step.activation for step in run.steps()], [1, 0])
        self.assertFalse(run.converged)

    def test_float_factor_on_integer_data_is_exact(self):
        replacements = {LINE_5: f"{LINE_5}; print(a * 0.1, x @ x * 0.1)"}
        model = create_patched_model(replacements, weights=[1, 1, 1])
        with redirect_stdout(io.StringIO()) as stdout:
            model.train([[1, 1, 1]], [1])
        self.assertEqual(stdout.getvalue(), "0.3 0.3\n")


class TestLoopVariables(TestCase):
    def test_variables_support_float_and_list_operations(self):
        print_call = "print(f'{a:.3}', a // 1, 2 ** a > 0, Hyperplane(w, b))"
        replacements = {
            LINE_5: f"{LINE_5}; {print_call}",
            LINE_7: "w = [wi + rate * y * xi for wi, xi in zip(w, x)]",
        }
        for rate, expected_second_line in [
            (1, "22.0 22 True 3*x1 + 3*x2 + 1 = 0"),
            (0.1, "2.2 2 True 0.3*x1 + 0.3*x2 + 0.1 = 0"),
        ]:
            with self.subTest(rate=rate):
                model = create_patched_model(replacements)
                with redirect_stdout(io.StringIO()) as stdout:
                    run = model.train(*THREE_POINT_DATASET, rate=rate)
                self.assertEqual(stdout.getvalue().splitlines()[1], expected_second_line)
                _, expected_run = train_model(*THREE_POINT_DATASET, rate=rate)
                self.assertEqual(list(run.table()), list(expected_run.table()))

    def test_print_shows_input_values_once_per_step(self):
        print_call = "print(x, w, b, a, rate / 0.3, f'{a:.1f}')"
        model = create_patched_model({LINE_5: f"{LINE_5}; {print_call}"})
        with redirect_stdout(io.StringIO()) as stdout:
            run = model.train([[5.1, 3.5], [7.0, 3.2]], [1, -1], 1, rate=0.1)
            # None of these calls may execute the loop again.
            run.table()
            draw_run(run)
            draw_update(next(run.steps()))
            averaged(run)
        self.assertEqual(
            stdout.getvalue().splitlines(),
            ["(5.1, 3.5) (0, 0) 0 0 1/3 0.0", "(7, 3.2) (0.51, 0.35) 0.1 4.79 1/3 4.8"],
        )

    def test_variables_accept_numpy_scalars(self):
        import_or_skip("numpy")
        update = "import numpy as np; w = w + np.float64(0.1) * x * np.sign(y)"
        model = create_patched_model({LINE_7: update})
        model.train(*THREE_POINT_DATASET, 1)  # w = 0.1·(3, 3) - 0.1·(1, 1)
        self.assertEqual(model.weights, [0.2, 0.2])

    def test_item_assignment_to_w_raises_and_leaves_model_unchanged(self):
        model = create_patched_model({LINE_7: "w[0] += rate * y * x[0]"}, 2)
        call = partial(model.train, *THREE_POINT_DATASET)
        self.assertRaisesWithMessage(TypeError, call, "does not support item assignment")
        self.assertEqual(get_parameters(model), ([0, 0], 0))
