"""The sign of weights·row for every row at once, which `pocket` and `voted` need often.

Each column is packed into one long int, in which every row has a field of a few bytes.
Then Σ weight·column holds each row's score in that row's field.

A field of one byte would start at 127. Adding a positive score takes it to 128 or more,
which sets its top bit. So the top bits are a mask of the rows with a positive score.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import batched, chain
from operator import sub

from perceptron._numeric import dot

MAX_CACHE_BYTES = 2**27
GROWTH_FACTOR = 16  # spare capacity, so that growing weights seldom force a repack


class PackedScores:
    """The signs of weights·row, for fixed `rows` of ints and changing integer weights.

    `is_zero_positive` has a flag for each row: whether a score of 0 counts as positive.
    """

    _current_weights: Sequence[int]  # the weights that `_scores` is for

    def __init__(self, rows: Sequence[Sequence[int]], is_zero_positive: list[bool]) -> None:
        self._rows = rows
        self._is_zero_positive = is_zero_positive
        self._max_l1_norm = max(sum(map(abs, row)) for row in rows)
        self._max_weight: int | None = None  # what the fields can hold, once packed

    def compute_positive_mask(self, weights: Sequence[int]) -> int:
        """Return an int with one bit set for each row whose score is positive."""
        max_weight = max(map(abs, weights))
        if self._max_weight is None or max_weight > self._max_weight:
            self._pack_columns(max_weight * GROWTH_FACTOR)
        # A run repeats its deltas. On standardized data, the cache saves up to 3/4.
        weight_delta = tuple(map(sub, weights, self._current_weights))
        score_delta = self._score_delta_cache.get(weight_delta)
        if score_delta is None:
            score_delta = dot(weight_delta, self._columns)
            packed_bytes = len(self._rows) * self._field_bytes
            if len(self._score_delta_cache) * packed_bytes < MAX_CACHE_BYTES:
                self._score_delta_cache[weight_delta] = score_delta
        self._current_weights = weights
        self._scores += score_delta
        return self._scores & self._top_bits

    def count_votes(self, votes: Mapping[tuple[int, ...], int]) -> list[int]:
        """Return, for each row, the total votes of the weights that score it positive."""
        max_weight = max(map(abs, chain.from_iterable(votes)))
        self._pack_columns(max(max_weight, sum(votes.values())))
        totals = 0
        for weights, vote_count in votes.items():
            totals += vote_count * self.compute_positive_mask(weights)
        # Each total starts at its field's top bit; shift it to the bottom of the field.
        totals >>= 8 * self._field_bytes - 1
        fields = totals.to_bytes(self._field_bytes * len(self._rows))
        return [int.from_bytes(field) for field in batched(fields, self._field_bytes)]

    def _pack_columns(self, max_weight: int) -> None:
        """Reset the scores, with fields wide enough for weights up to `max_weight`."""
        max_score = (max_weight + 1) * (self._max_l1_norm + 1)
        field_bytes = max_score.bit_length() // 8 + 1
        top_bit = 256**field_bytes // 2

        def pack_fields(values: Iterable[int]) -> int:
            fields = [(top_bit + value).to_bytes(field_bytes) for value in values]
            return int.from_bytes(b"".join(fields))

        top_bits = pack_fields([0] * len(self._rows))
        self._max_weight = max_weight
        self._field_bytes = field_bytes
        self._top_bits = top_bits
        self._columns = [pack_fields(column) - top_bits for column in zip(*self._rows)]
        self._scores = pack_fields(0 if flag else -1 for flag in self._is_zero_positive)
        self._current_weights = [0] * len(self._columns)
        self._score_delta_cache: dict[tuple[int, ...], int] = {}
