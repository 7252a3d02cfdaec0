"""Tests of `perceptron._numeric`."""
