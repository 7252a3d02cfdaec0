"""Validation of users' input, and the types that public functions accept.

containers.py     other libraries' arrays and frames, as built-in values
arguments.py      scalars, options and weights
labels.py         y, and `signs`
datasets.py       X and single points, as exact vectors
float_formats.py  X with the precision of each column, for `separability`
protocols.py      the interfaces of a model

An error names the argument, the index, the value, the requirement and a hint, in ASCII.
"""

from collections.abc import Iterable
lazy from typing import Any, SupportsFloat, SupportsIndex

type ScalarLike = SupportsFloat  # an int, a float, a Fraction, ...
type IntegerLike = SupportsIndex  # a Python or NumPy int
type VectorLike = Iterable[ScalarLike]
type MatrixLike = Iterable[Any]  # rows in any container
type LabelsLike = Any  # labels in any container; loops reuse the name y for one label
type FeatureNames = tuple[object, ...]  # a data frame's column names
