"""Counts, and the values that error messages quote."""

import reprlib


def format_count(count: int, noun: str) -> str:
    """Format `count` with the singular or plural of `noun`.

    >>> format_count(1, "row"), format_count(1200, "pass")
    ('1 row', '1,200 passes')
    """
    if count == 1:
        return f"1 {noun}"
    suffix = "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{suffix}"


def format_value(value: object) -> str:
    """Return a repr of `value` that is short enough for an error message."""
    try:
        return reprlib.repr(value)
    except ValueError:  # an int with too many digits for repr
        return "a very long number"
