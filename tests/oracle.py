"""The perceptron algorithm in Fractions. It shares no code with the library."""

from fractions import Fraction
from typing import NamedTuple


class ReferenceStep(NamedTuple):
    pass_number: int
    row: int
    activation: Fraction
    mistake: bool
    w: list
    b: Fraction


def parse_fraction(number):
    """Return the exact value of the text that `number` prints as."""
    return Fraction(str(number))


def compute_activation(w, b, x):
    products = (parse_fraction(wi) * parse_fraction(xi) for wi, xi in zip(w, x))
    return sum(products) + parse_fraction(b)


def predict_label(a, at_zero):
    if a == 0:
        return at_zero
    return 1 if a > 0 else -1


def compute_reference_steps(
    X, y, maxiter, rate=1, weights=None, bias=0, use_bias=True, at_zero=None, restart=False
):
    """Return every step, with w and b as they are after it."""
    X = [list(map(parse_fraction, x)) for x in X]
    w = list(map(parse_fraction, weights or [0] * len(X[0])))
    b = parse_fraction(bias)
    rate = parse_fraction(rate)
    steps = []
    for pass_number in range(1, maxiter + 1):
        has_updated = False
        for row, x in enumerate(X):
            a = b + sum(w[j] * x[j] for j in range(len(x)))
            is_mistake = predict_label(a, at_zero) != y[row]
            if is_mistake:
                w = [w[j] + rate * y[row] * x[j] for j in range(len(x))]
                if use_bias:
                    b += rate * y[row]
                has_updated = True
            steps.append(ReferenceStep(pass_number, row, a, is_mistake, w, b))
            if is_mistake and restart:
                break
        if not has_updated:
            break
    return steps
