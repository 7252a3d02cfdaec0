"""Tests of `perceptron.pictures`."""
