"""Tests of `perceptron._diagnostics`."""
