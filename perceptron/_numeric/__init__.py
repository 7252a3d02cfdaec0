"""The integer arithmetic below `Exact` and `Vector`.

floats.py         the exact value that a float is read as
ratios.py         Python's numbers to and from integer ratios
packed_scores.py  many dot products at once
"""

import math
from collections.abc import Callable, Iterable

# The dot product. `sumprod` is typed as returning a float, but on ints it returns an int.
dot: Callable[[Iterable[int], Iterable[int]], int] = math.sumprod  # type: ignore[assignment]
