"""The sentence that a run prints: its status, its stop reason and a hint."""

from perceptron import Perceptron, draw_curve
from tests.run_support import make_margin_rule, record_run
from tests.support import (
    AND_DATASET,
    THREE_POINT_DATASET,
    XOR_DATASET,
    TestCase,
    train_model,
)


class TestStopReason(TestCase):
    def test_summary_reports_reaching_maxiter(self):
        _, run = train_model([[1]], [1], 1)
        expected = "Not converged: reached maxiter after 1 pass and 1 update."
        self.assertIn(expected, repr(run))

    def test_summary_reports_convergence(self):
        model, _ = train_model([[1]], [1], 1)
        run = model.train([[1]], [1], 10**30)
        self.assertEqual(repr(run), "Converged: pass 1 had no mistake, after 0 updates.")

    def test_summary_reports_loop_stopped_without_mistakes(self):
        run = record_run([[2], [-1]], [1, -1], make_margin_rule(0), maxiter=1)
        self.assertFalse(run.converged)
        expected = "No mistake left: the loop stopped after 1 pass and 1 update."
        self.assertEqual(repr(run), expected)
        self.assertIn(">No mistake left: 1 update in 1 pass<", str(draw_curve(run)))

    def test_status_of_loop_stopped_with_mistakes_is_not_converged(self):
        run = record_run(*THREE_POINT_DATASET, make_margin_rule(0), maxiter=1)
        self.assertIn("Not converged", str(draw_curve(run)))

    def test_summary_reports_stalled_loop(self):
        # This margin acts as the test y·a < 0, which makes no update from w = 0, b = 0.
        run = record_run(*THREE_POINT_DATASET, make_margin_rule(-1e-9))
        self.assertFalse(run.converged)
        self.assertEqual(
            repr(run).splitlines()[0],
            "Not converged: pass 1 made no update, "
            "but the final hyperplane has 3 mistakes.",
        )


class TestConvergenceHint(TestCase):
    def test_hint_suggests_separability(self):
        _, run = train_model(*XOR_DATASET)
        self.assertIn("separability(X, y)", repr(run))

    def test_hint_without_bias_passes_use_bias(self):
        run = Perceptron(use_bias=False).train(*XOR_DATASET)
        self.assertIn("separability(X, y, use_bias=False)", repr(run))

    def test_hint_reports_fixed_integer_bias(self):
        run = Perceptron(bias=-3, use_bias=False).train(*XOR_DATASET)
        self.assertIn("The bias was held at -3", repr(run))

    def test_hint_for_fixed_decimal_bias_omits_separability(self):
        # The hyperplane is not through the origin, so `separability` does not apply.
        model = Perceptron(weights=[0.3, -0.1], bias=-0.2, use_bias=False)
        run = model.train(*AND_DATASET, rate=0.1)
        self.assertIn("held at -0.2", repr(run))
        self.assertNotIn("separability", repr(run))
