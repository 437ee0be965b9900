"""Small helpers for the labs. Angles are in radians.

Points are the rows of an N x 2 or N x 3 array. A pose is a homogeneous matrix [[R, t], [0, 1]],
3 x 3 in 2D and 4 x 4 in 3D, and moves a point p to R p + t.
"""

from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Poses = Union[Array, list[Array]]  # either way, poses[i] is a pose


def rotation_2d(angle: float) -> Array:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def angle_2d(rotation: Array) -> float:
    """From -pi to pi. It also takes a whole pose."""
    return float(np.arctan2(rotation[1, 0], rotation[0, 0]))


def make_pose(rotation: Array, translation: Array) -> Array:
    pose = np.eye(len(rotation) + 1)
    pose[:-1, :-1] = rotation
    pose[:-1, -1] = translation
    return pose


def moved(points: Array, pose: Array) -> Array:
    return np.asarray(points @ pose[:-1, :-1].T + pose[:-1, -1])
