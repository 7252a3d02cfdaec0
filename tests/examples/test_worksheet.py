"""The exercise generator, and `python -m examples.worksheet` run in a subprocess."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from examples.worksheet import generate_exercise
from tests.oracle import compute_reference_steps
from tests.support import REPOSITORY_ROOT, TestCase


def generate_dataset(seed):
    X, y, *_ = generate_exercise(seed)
    return X, y


class TestGenerateExercise(TestCase):
    def test_different_seeds_give_different_datasets(self):
        unique_datasets = {str(generate_dataset(seed)) for seed in range(30)}
        self.assertEqual(len(unique_datasets), 30)

    def test_same_seed_gives_same_dataset(self):
        self.assertEqual(generate_dataset(7), generate_dataset(7))

    def test_exercise_takes_4_to_8_updates_and_at_most_20_steps(self):
        for seed in range(30):
            with self.subTest(seed=seed):
                X, y = generate_dataset(seed)
                steps = compute_reference_steps(X, y, 99)
                update_count = sum(step.mistake for step in steps)
                self.assertIn(update_count, range(4, 9))
                self.assertLessEqual(len(steps), 20)


class TestWorksheetScript(TestCase):
    def setUp(self):
        self.working_directory = self.enterContext(tempfile.TemporaryDirectory())
        self.output_directory = Path(self.working_directory, "worksheet-7")
        self.run_script().check_returncode()
        self.question = self.read_output("question.md")
        self.solution = self.read_output("solution.md")

    def run_script(self):
        return subprocess.run(
            [sys.executable, "-m", "examples.worksheet", "7"],
            cwd=self.working_directory,
            env={**os.environ, "PYTHONPATH": str(REPOSITORY_ROOT)},
            capture_output=True,
            text=True,
        )

    def read_output(self, filename):
        return (self.output_directory / filename).read_text(encoding="utf-8")

    def test_solution_activations_match_oracle_on_question_data(self):
        table_rows = re.findall(r"\| \((\S+), (\S+)\) \| (\S+) \|", self.question)
        X = [(x1, x2) for x1, x2, _ in table_rows]
        y = [int(label) for _, _, label in table_rows]
        expected = [str(step.activation) for step in compute_reference_steps(X, y, 99)]
        actual = re.findall(r"(\S+) \| +(?:yes|no) \|", self.solution)
        self.assertEqual(actual, expected)

    def test_links_match_svg_files(self):
        links = re.findall(r"\]\((.+)\)", self.question + self.solution)
        filenames = [path.name for path in self.output_directory.glob("*.svg")]
        self.assertEqual(sorted(links), sorted(filenames))

    def test_existing_output_directory_is_not_overwritten(self):
        (self.output_directory / "question.md").write_text("mine")
        process = self.run_script()
        self.assertEqual(process.returncode, 2)
        self.assertIn("already there", process.stderr)
        self.assertEqual(self.read_output("question.md"), "mine")
