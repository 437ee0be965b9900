import numpy as np

from lab import Array


def match(points: Array, target: Array) -> Array:
    """For each point, the index of the nearest target point."""
    # BEGIN SOLUTION
    apart = np.linalg.norm(points[:, None, :] - target[None, :, :], axis=2)
    return np.asarray(apart.argmin(axis=1))
    # END SOLUTION
