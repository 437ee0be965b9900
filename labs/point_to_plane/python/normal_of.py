import numpy as np

from lab import Array


def normal_of(neighbours: Array) -> Array:
    """The unit normal of the line that fits these 2D points best. Either sign will do."""
    # BEGIN SOLUTION
    offsets = neighbours - neighbours.mean(axis=0)
    _, vectors = np.linalg.eigh(offsets.T @ offsets)
    return np.asarray(vectors[:, 0])
    # END SOLUTION
