"""Support-vector machines with the squared hinge loss, many at once, from products with their kernels alone."""

from collections.abc import Callable

import numpy as np

from fahras.knowledge.arrays import Array


def solve(kernel: Callable[[Array], Array], signs: Array, costs: Array, steps: int) -> tuple[Array, Array]:
    """Each text's coefficient and margin in each machine, a column for each.

    It minimises aᵀKa + Σ cost · max(0, 1 - sign · Ka)² by conjugate gradients in the kernel's own metric, which takes
    one product a step. A text that costs nothing is held out.
    """
    coefficients, margins, direction, change, last = (np.zeros_like(signs) for _ in range(5))
    last_size = np.full(signs.shape[1], np.inf, signs.dtype)
    for _ in range(steps):
        slope = coefficients - costs * signs * np.maximum(0, 1 - signs * margins)
        pull = kernel(slope)
        size = _dots(slope, pull)
        kept = np.maximum(0, (size - _dots(last, pull)) / last_size)  # Polak and Ribière's rule
        direction, change = kept * direction - slope, kept * change - pull
        last, last_size = slope, np.maximum(size, 1e-20)
        along, curve = _dots(coefficients, change), np.maximum(_dots(direction, change), 1e-20)
        lacking, gain = 1 - signs * margins, signs * change
        costly, length = costs * gain, np.zeros_like(size)
        for _ in range(2):  # Newton's method along the direction
            short = np.maximum(0, lacking - length * gain)
            length -= (along + length * curve - _dots(short, costly)) / (curve + _dots((short > 0) * gain, costly))
        coefficients += length * direction
        margins += length * change
    return coefficients, margins


def _dots(left: Array, right: Array) -> Array:
    dots: Array = np.einsum("ij,ij->j", left, right)
    return dots
