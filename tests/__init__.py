"""Run everything with `python -m unittest`, from the top of the checkout."""
