"""`python -m examples.iris`, run in a subprocess."""

from tests.support import TestCase, run_python


class TestIrisScript(TestCase):
    def test_script_reports_held_out_accuracy(self):
        output = run_python("-m", "examples.iris")
        self.assertIn("Training on 120 flowers; testing on 30 others.", output)
        self.assertRegex(output, r"setosa against the rest\nConverged.*\n.*kept out: 100%")
