"""Tests of `perceptron._formatting`."""
