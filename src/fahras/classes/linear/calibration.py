"""Mixing several views of a text into probabilities, by a weight for each that is fitted on held-out texts."""

import numpy as np

from fahras.knowledge.arrays import Array

_STEPS = 25


def softmax(margins: Array) -> Array:
    powers = np.exp(margins - margins.max(axis=1, keepdims=True))
    shares: Array = powers / powers.sum(axis=1, keepdims=True)
    return shares


def calibrate(views: Array, labels: Array, usual: Array, firmness: Array) -> Array:
    """The weights under which the labels are likeliest, by Newton's method. `views` is texts × classes × views.

    Each weight is drawn to its `usual` value, which is what counts when few texts were held out.
    """
    own = views[np.arange(len(labels)), labels].sum(axis=0, dtype=float)

    def loss(weights: Array) -> float:
        unlikeliness = np.logaddexp.reduce(views @ weights, axis=1).sum() - own @ weights
        return float(unlikeliness + firmness @ (weights - usual) ** 2 / 2)

    weights = usual
    for _ in range(_STEPS):
        weighted = softmax(views @ weights)[:, :, None] * views
        expected = weighted.sum(axis=1)
        slope = expected.sum(axis=0) - own + firmness * (weights - usual)
        curve = np.tensordot(weighted, views, ([0, 1], [0, 1])) - expected.T @ expected + np.diag(firmness)
        step, before = np.linalg.solve(curve, slope), loss(weights)
        while loss(weights - step) > before and np.abs(step).max() > 1e-6:
            step /= 2
        weights = weights - step
        if np.abs(step).max() < 1e-3:
            break
    return weights
