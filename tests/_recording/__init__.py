"""Tests of `perceptron._recording`."""
