import numpy as np

from lab import Array


def centroid(points: Array) -> Array:
    """The mean of the points, in 2D or 3D."""
    # BEGIN SOLUTION
    return np.asarray(points.mean(axis=0))
    # END SOLUTION
