"""Write an exercise and its solution: `python -m examples.worksheet [SEED]`.

The pages are Markdown, and go with their pictures into a new directory, worksheet-SEED.
The same seed gives the same exercise. Copy this file, and change it to suit your course.
"""

import argparse
from itertools import product
from pathlib import Path
from random import Random

from perceptron import Perceptron, Run, draw, draw_run

CANDIDATE_POINTS = list(product(range(-3, 4), repeat=2))
AXIS_LIMITS = [
    (-3.5, 3.5),
    (-3.5, 3.5),
]  # the same axes in the question and in the solution

QUESTION_TEMPLATE = """# Exercise {seed}

| row | x | y |
| --: | --: | --: |
{rows}

![The points](points.svg)

Start from w = (0, 0) and b = 0, and take the rows in order. At each one, work out
a = w·x + b. If y·a ≤ 0, add y·x to w and y to b. Stop after a pass with no mistake.

1. Make a table of a, w and b at every step.
2. How many updates are made?
3. Draw the final decision boundary on the picture.
"""

SOLUTION_TEMPLATE = """# Solution to exercise {seed}

Each row has w and b as they are after the step.

{table}

There are {run.updates} updates, and pass {run.passes} has no mistake.
The final decision boundary is `{run.hyperplane}`.

![The final decision boundary](line.svg)

![Each update](updates.svg)
"""


def generate_exercise(seed: int) -> tuple[list[tuple[int, ...]], list[int], Run]:
    """Return four points, their labels, and a run that is short enough to work by hand."""
    rng = Random(seed)
    while True:
        X = rng.sample(CANDIDATE_POINTS, 4)
        y = rng.sample([1, 1, -1, -1], 4)
        run = Perceptron().train(X, y, maxiter=5)
        if run.converged and 4 <= run.updates <= 8:
            return X, y, run


def write_worksheet(seed: int, output_directory: Path) -> None:
    """Create `output_directory`, which must not exist, and write the pages into it."""
    X, y, run = generate_exercise(seed)
    rows = "\n".join(f"| {row} | {x} | {y[row]:+} |" for row, x in enumerate(X))
    question = QUESTION_TEMPLATE.format(seed=seed, rows=rows)
    solution = SOLUTION_TEMPLATE.format(seed=seed, table=run.table().markdown(), run=run)
    output_directory.mkdir()
    (output_directory / "question.md").write_text(question, encoding="utf-8")
    (output_directory / "solution.md").write_text(solution, encoding="utf-8")
    draw(None, X, y, limits=AXIS_LIMITS).save(output_directory / "points.svg")
    draw(run, X, y, limits=AXIS_LIMITS).save(output_directory / "line.svg")
    draw_run(run, limits=AXIS_LIMITS).save(output_directory / "updates.svg")


def main() -> None:
    """Write the worksheet for the seed on the command line, or for a random one."""
    parser = argparse.ArgumentParser("python -m examples.worksheet")
    parser.add_argument("seed", type=int, nargs="?", default=Random().randrange(10**6))
    seed = parser.parse_args().seed
    output_directory = Path(f"worksheet-{seed}")
    if output_directory.exists():
        parser.error(
            f"{output_directory} is already there; move it, or choose another seed"
        )
    write_worksheet(seed, output_directory)
    print(f"Wrote question.md and solution.md in {output_directory}")


if __name__ == "__main__":
    main()
