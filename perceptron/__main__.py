"""A demonstration that fits on one screen: `python -m perceptron`."""

from perceptron import Perceptron, distance_loss, margin, separability


def main() -> None:
    """Train on three points, show what happened, and show why XOR cannot be learned."""
    X, y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
    model = Perceptron()
    run = model.train(X, y)
    print(f"Training on X = {X}, y = {y}. The updates:\n")
    print(run.table(mistakes_only=True))
    print(f"\n{run}")
    print(f"Decision boundary: {model.hyperplane}")
    loss = distance_loss(model, X, y)
    print(f"Distance loss: {loss:g}   Margin: {margin(model, X, y):.3f}")
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]
    print(f"\nAnd XOR, with X = {X}, y = {y}?")
    print(separability(X, y))


if __name__ == "__main__":
    main()
