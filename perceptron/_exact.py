"""A float that carries its exact value. Pickles name this module and class."""

lazy from fractions import Fraction


class Rounded(float):
    """The nearest float to `exact`, a value that the float alone would lose."""

    exact: Fraction | None = None  # None if built as a float is, as by `statistics.mean`

    @classmethod
    def from_fraction(cls, value: Fraction) -> Rounded:
        """Return the nearest float to `value`, with `value` attached."""
        nearest = cls(value)
        nearest.exact = value
        return nearest
