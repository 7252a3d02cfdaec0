"""The perceptron of the lecture notes, in exact arithmetic, with every step recorded.

>>> X, y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
>>> model = Perceptron()
>>> model.train(X, y)
Converged: pass 6 had no mistake, after 7 updates.
>>> print(model.hyperplane)
x1 + x2 - 3 = 0

model.py     Perceptron       the classifier and its training loop: start here
geometry.py  Hyperplane       the decision boundary w·x + b = 0
             mistakes         the rows with y·a <= 0
             accuracy         the fraction of rows that are predicted correctly
             perceptron_loss  the hinge-style loss Σ max(0, -y·a)
             distance_loss    the mistakes' total distance from the boundary
             margin           the minimum of y·a / ‖w‖
history.py   Run              the record of any training loop, as steps or a table
step.py      Step             one example's activation, and w and b before and after it
testing.py   check_implementation
                              tests your own `train` function against the algorithm
variants.py  pocket           the weights of a run with the fewest mistakes
             averaged, voted  the mean of a run's weights; a vote among them
             dual             the weights as a linear combination of the examples
theory/      separability     whether the data is linearly separable, with a proof
pictures/    draw             the points, the decision boundary and the mistakes
             draw_update      one update, as arrows
             draw_run         every update, as a grid of frames or an animation
             draw_curve       the updates in each pass (epoch)
vector.py                     exact numbers and vectors
_input/      signs            any labels to -1 and +1

The first two files are the lecture notes, and you may stop there. The algorithm can be
understood without the private packages: `_input` validates arguments, `_recording` stores
a run, `_diagnostics` checks one, `_formatting` makes text, and `_numeric` does arithmetic.

Invalid input raises ValueError or TypeError, names the cause, and changes nothing.
"""

import sys

if sys.version_info < (3, 15):  # noqa: UP036 (an older Python must get this far)
    raise ImportError("perceptron needs Python 3.15 or later; this one is older")

# Loaded on first use. The keyword `lazy` would hide the message above in a SyntaxError.
__lazy_modules__ = [
    "perceptron.pictures",
    "perceptron.step",
    "perceptron.testing",
    "perceptron.theory",
    "perceptron.variants",
]

from perceptron._input.labels import signs
from perceptron.geometry import (
    Hyperplane,
    accuracy,
    distance_loss,
    margin,
    mistakes,
    perceptron_loss,
)
from perceptron.history import Run
from perceptron.model import Perceptron
from perceptron.pictures import draw, draw_curve, draw_run, draw_update
from perceptron.step import Step
from perceptron.testing import check_implementation
from perceptron.theory import separability
from perceptron.variants import averaged, dual, pocket, voted

__all__ = [
    "Hyperplane",
    "Perceptron",
    "Run",
    "Step",
    "accuracy",
    "averaged",
    "check_implementation",
    "distance_loss",
    "draw",
    "draw_curve",
    "draw_run",
    "draw_update",
    "dual",
    "margin",
    "mistakes",
    "perceptron_loss",
    "pocket",
    "separability",
    "signs",
    "voted",
]
