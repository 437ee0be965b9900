import numpy as np

from lab import Array
from variation import variation


def classify(target: Array, radius: float, limit: float) -> Array:
    """For each target point 1 if it is planar, and 0 if not. Its neighbours are all target points
    closer than the radius, itself included. It is planar if there are at least 5, and their
    variation is below the limit.
    """
    # BEGIN SOLUTION
    planar = np.zeros(len(target), dtype=int)
    for i, point in enumerate(target):
        neighbours = target[np.linalg.norm(target - point, axis=1) < radius]
        planar[i] = len(neighbours) >= 5 and variation(neighbours) < limit
    return planar
    # END SOLUTION
