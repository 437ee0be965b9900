import numpy as np

from lab import Array, make_pose, rotation_2d


def solve(points: Array, target: Array, partners: Array) -> Array:
    """The 2D pose that moves the points as near as possible to their partners. Points whose partner
    is -1 take no part. With fewer than three pairs it is the identity.
    """
    # BEGIN SOLUTION
    accepted = partners >= 0
    if accepted.sum() < 3:
        return np.eye(3)
    start, end = points[accepted], target[partners[accepted]]
    W = (end - end.mean(axis=0)).T @ (start - start.mean(axis=0))
    turn = rotation_2d(np.arctan2(W[1, 0] - W[0, 1], W[0, 0] + W[1, 1]))
    return make_pose(turn, end.mean(axis=0) - turn @ start.mean(axis=0))
    # END SOLUTION
