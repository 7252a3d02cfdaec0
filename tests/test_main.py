"""`python -m perceptron`, run in a subprocess."""

from tests.support import TestCase, run_python


class TestMain(TestCase):
    @classmethod
    def setUpClass(cls):
        cls.output = run_python("-m", "perceptron")

    def test_main_prints_updates_and_final_hyperplane(self):
        self.assertEqual(self.output.count(" yes "), 7)
        self.assertIn("x1 + x2 - 3 = 0", self.output)

    def test_main_prints_loss_and_margin(self):
        # The margin is 1 / √2, at (1, 1).
        self.assertIn("Distance loss: 0   Margin: 0.707", self.output)

    def test_main_reports_xor_as_inseparable(self):
        self.assertIn("Not separable: the point (1/2, 1/2)", self.output)

    def test_main_output_fits_80_by_24_terminal(self):
        lines = self.output.splitlines()
        self.assertLessEqual(len(lines), 24)
        self.assertLessEqual(max(map(len, lines)), 80)
