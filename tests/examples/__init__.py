"""Tests of the lessons and scripts in `examples`."""
