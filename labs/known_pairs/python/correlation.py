import numpy as np

from centroid import centroid
from lab import Array


def correlation(source: Array, target: Array) -> Array:
    """The 3 x 3 matrix W = sum of b a', where a is a source point less the source's centroid, and b
    is its partner less the target's centroid.
    """
    # BEGIN SOLUTION
    return np.asarray((target - centroid(target)).T @ (source - centroid(source)))
    # END SOLUTION
