"""Tests of `perceptron.theory`."""
