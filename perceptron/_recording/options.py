"""The options of `train`, and the row order that they select."""

from collections.abc import Iterator
lazy from random import Random
lazy from typing import Final

from perceptron._input.arguments import check_bool, check_integer, check_positive_integer


class TrainingOptions:
    """The options of one call of `train`, which it validates.

    `pass_offset` is the number of shuffled passes that the model made in earlier calls.
    """

    def __init__(
        self,
        *,
        maxiter: object,
        shuffle: object,
        seed: object,
        restart: object,
        verbose: object,
        pass_offset: int,
    ) -> None:
        maxiter_hint = "it counts passes. For a learning rate, write rate=..."
        self.maxiter: Final = check_positive_integer(maxiter, "maxiter", maxiter_hint)
        self.shuffle: Final = check_bool(shuffle, "shuffle")
        self.restart: Final = check_bool(restart, "restart")
        self.verbose: Final = check_bool(verbose, "verbose")
        self._seed = _check_seed(seed) if self.shuffle else None
        self._pass_offset = pass_offset

    def create_rng(self, pass_number: int) -> Random:
        """Return the random number generator for the row order of one pass.

        Each pass has its own seed, so that a second `train` continues the same sequence
        of orders. Pickled models depend on this seed string.
        """
        return Random(f"{self._seed} {self._pass_offset + pass_number}")


def _check_seed(seed: object) -> int:
    if seed is None:
        return Random().getrandbits(64)
    return check_integer(seed, "seed", "for different orders each time, write seed=None")


def iter_random_indices(n_samples: int, rng: Random) -> Iterator[int]:
    """Yield a random permutation of `range(n_samples)` lazily (Fisher-Yates)."""
    swapped: dict[int, int] = {}  # the elements that differ from their index
    for last_index in reversed(range(n_samples)):
        index = rng.randrange(last_index + 1)
        yield swapped.get(index, index)
        swapped[index] = swapped.get(last_index, last_index)
