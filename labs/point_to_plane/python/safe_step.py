import numpy as np

from lab import Array


def safe_step(H: Array, g: Array) -> Array:
    """The step (x, y, angle) that solves H step = -g along every eigenvector of H whose eigenvalue
    is above 0.001 times the largest, and is zero along the others.
    """
    # BEGIN SOLUTION
    values, vectors = np.linalg.eigh(H)
    step = np.zeros(3)
    for value, vector in zip(values, vectors.T):
        if value > 0.001 * values[2]:
            step -= vector * (vector @ g) / value
    return step
    # END SOLUTION
