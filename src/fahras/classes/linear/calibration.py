"""Turning margins into probabilities, by a scale and a bias for each class that are fitted on held-out texts."""

import numpy as np

from fahras.knowledge.arrays import Array

USUAL_SCALE = 3.0
# How firmly the scale is held to the usual one, and the biases to zero, when few texts were held out.
_SCALE_PRIOR = 0.05
_BIAS_PRIOR = 4.0
_STEPS = 25


def softmax(margins: Array) -> Array:
    powers = np.exp(margins - margins.max(axis=1, keepdims=True))
    shares: Array = powers / powers.sum(axis=1, keepdims=True)
    return shares


def calibrate(margins: Array, labels: Array, importance: Array) -> tuple[float, Array]:
    """The scale and biases under which the labels are likeliest, by Newton's method. Texts count by `importance`."""
    count, classes = margins.shape
    truth = np.zeros((count, classes))
    truth[np.arange(count), labels] = 1
    usual, firmness = np.append(USUAL_SCALE, np.zeros(classes)), np.append(_SCALE_PRIOR, np.full(classes, _BIAS_PRIOR))

    def loss(fit: Array) -> float:
        chances = softmax(fit[0] * margins + fit[1:])[np.arange(count), labels]
        return float(firmness @ (fit - usual) ** 2 / 2 - importance @ np.log(chances + 1e-300))

    fit = usual
    for _ in range(_STEPS):
        chances = softmax(fit[0] * margins + fit[1:])
        centred = margins - (chances * margins).sum(axis=1, keepdims=True)
        errors, weighted = (chances - truth) * importance[:, None], chances * importance[:, None]
        slope = np.append((errors * margins).sum(), errors.sum(axis=0)) + firmness * (fit - usual)
        curve = np.diag(firmness + np.append((weighted * centred**2).sum(), weighted.sum(axis=0)))
        curve[0, 1:] = curve[1:, 0] = (weighted * centred).sum(axis=0)
        curve[1:, 1:] -= weighted.T @ chances
        step, before = np.linalg.solve(curve, slope), loss(fit)
        while loss(fit - step) > before and np.abs(step).max() > 1e-6:
            step /= 2
        fit = fit - step
        if np.abs(step).max() < 1e-3:
            break
    # Labels that the texts say nothing about must not turn the model upside down.
    return max(float(fit[0]), 0.01), fit[1:]
