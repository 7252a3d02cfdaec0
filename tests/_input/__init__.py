"""Tests of `perceptron._input`, through the public API."""
