import numpy as np

from lab import Array


def brute_force(points: Array, queries: Array) -> Array:
    """For each query, the index of the nearest of the 3D points, found by trying them all."""
    # BEGIN SOLUTION
    return np.array([np.sum((points - query) ** 2, axis=1).argmin() for query in queries])
    # END SOLUTION
