import numpy as np

from lab import Array


def free_direction(H: Array) -> Array:
    """The unit eigenvector (x, y, angle) of the smallest eigenvalue of H, if that is below 0.001
    times the largest. Otherwise (0, 0, 0): nothing is free. Either sign will do.
    """
    # BEGIN SOLUTION
    values, vectors = np.linalg.eigh(H)
    return np.asarray(vectors[:, 0] if values[0] < 0.001 * values[2] else np.zeros(3))
    # END SOLUTION
