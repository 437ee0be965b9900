import numpy as np  # noqa: F401

from centroid import centroid
from correlation import correlation
from lab import Array, make_pose
from nearest_rotation import nearest_rotation


def fit_3d(source: Array, target: Array) -> Array:
    """The 3D pose that moves each source point as near as possible to the target point with the
    same index.
    """
    # BEGIN SOLUTION
    rotation = nearest_rotation(correlation(source, target))
    return make_pose(rotation, centroid(target) - rotation @ centroid(source))
    # END SOLUTION
