"""Train on real flowers, and test on others: `python -m examples.iris`.

iris.csv holds 150 flowers, 50 of each species, measured in centimetres by Edgar
Anderson and published by R. A. Fisher in "The use of multiple measurements in
taxonomic problems" (1936). The figures are those that scikit-learn ships.
"""

import csv
from pathlib import Path

from perceptron import Perceptron, accuracy, signs


def load() -> tuple[list[list[float]], list[str]]:
    """Return each flower's sepal length and width, petal length and width, and species.

    >>> X, species = load()
    >>> len(X), X[0], species[0]
    (150, [5.1, 3.5, 1.4, 0.2], 'setosa')
    """
    with Path(__file__).with_name("iris.csv").open(encoding="utf-8", newline="") as file:
        _header, *rows = csv.reader(file)
    X = [list(map(float, row[:4])) for row in rows]
    species = [row[4] for row in rows]
    return X, species


def main() -> None:
    """Train one-vs-rest for each species, with every fifth flower as the test set."""
    X, species = load()
    train_indices = [row for row in range(len(X)) if row % 5 != 4]
    X_train = [X[row] for row in train_indices]
    X_test = X[4::5]
    print(f"Training on {len(X_train)} flowers; testing on {len(X_test)} others.")
    for name in sorted(set(species)):
        y = signs(species, positive=name)
        y_train = [y[row] for row in train_indices]
        y_test = y[4::5]
        model = Perceptron()
        run = model.train(X_train, y_train, shuffle=True)
        print(f"\n{name} against the rest\n{run}")
        test_accuracy = accuracy(model, X_test, y_test)
        print(f"Test accuracy, on the flowers kept out: {test_accuracy:.0%}")


if __name__ == "__main__":
    main()
