"""Helpers that record a custom loop, and that read a run."""

from perceptron import Hyperplane, Run
from tests.oracle import compute_activation


def record_run(X, labels, rule, maxiter=100, w=None, b=0):
    """Record a loop whose step is `w, b = rule(pass_number, w, b, x, y)`."""
    w = w or [0] * len(X[0])
    run = Run(Hyperplane(w, b), X, labels)
    for pass_number in range(1, maxiter + 1):
        for row, (x, y) in enumerate(zip(X, labels)):
            w, b = rule(pass_number, w, b, x, y)
            run.record(row, w, b)
        if run.pass_was_clean(w, b):
            break
    return run


def apply_update(w, b, x, coefficient):
    """Return w + coefficient·x and b + coefficient."""
    return [wi + coefficient * xi for wi, xi in zip(w, x)], b + coefficient


def make_margin_rule(margin, get_rate=lambda pass_number: 1):
    """Return a rule that updates if y·a <= `margin`. A margin of 0 is the perceptron's."""

    def apply_margin_rule(pass_number, w, b, x, y):
        if y * compute_activation(w, b, x) <= margin:
            return apply_update(w, b, x, get_rate(pass_number) * y)
        return w, b

    return apply_margin_rule


def snapshot_run(run):
    """Return the steps, counts and tables of `run`, for comparison."""
    return {
        "steps": list(run.steps()),
        "converged": run.converged,
        "passes": run.passes,
        "updates": run.updates,
        "updates_per_pass": list(run.updates_per_pass),
        "hyperplane": run.hyperplane,
        "table": list(run.table()),
        "mistakes_only_table": list(run.table(mistakes_only=True)),
    }


def get_update_steps(run):
    return [step for step in run.steps() if step.after != step.before]
