import numpy as np

from centroid import centroid
from lab import Array, make_pose, rotation_2d


def fit_2d(source: Array, target: Array) -> Array:
    """The 2D pose that moves each source point as near as possible to the target point with the
    same index.
    """
    # BEGIN SOLUTION
    source_mean, target_mean = centroid(source), centroid(target)
    a, b = source - source_mean, target - target_mean
    sine = np.sum(a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0])
    cosine = np.sum(a * b)
    rotation = rotation_2d(np.arctan2(sine, cosine))
    return make_pose(rotation, target_mean - rotation @ source_mean)
    # END SOLUTION
