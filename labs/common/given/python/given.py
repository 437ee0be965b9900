"""The parts of plain 2D ICP, ready to use. To compose two poses, write step @ before."""

import numpy as np

from lab import Array, angle_2d, make_pose, moved, rotation_2d


def nearest(points: Array, target: Array) -> Array:
    """For each point, the index of the nearest target point."""
    return np.asarray(((target ** 2).sum(axis=1) - 2 * points @ target.T).argmin(axis=1))


def distances(points: Array, partners: Array) -> Array:
    """Between points[i] and partners[i]."""
    return np.asarray(np.hypot(*(points - partners).T))


def fit_weighted(points: Array, partners: Array, weights: Array) -> Array:
    """The pose that moves the points onto their partners, each pair pulling with its weight.

    The identity if fewer than three weights are above 0.
    """
    if np.count_nonzero(weights) < 3:
        return np.eye(3)
    start, end = (np.average(side, axis=0, weights=weights) for side in (points, partners))
    sums = (weights * (partners - end).T) @ (points - start)
    turn = rotation_2d(np.arctan2(sums[1, 0] - sums[0, 1], np.trace(sums)))
    return make_pose(turn, end - turn @ start)


def pose_of_step(step: Array) -> Array:
    """The step (x, y, angle) as a pose."""
    return make_pose(rotation_2d(step[2]), step[:2])


def is_small(step: Array) -> bool:
    """Whether a step, given as a pose, is so small that the loop can stop."""
    return bool(max(abs(angle_2d(step)), np.hypot(*step[:2, 2])) < 1e-6)


def plain_icp(source: Array, target: Array, start: Array, threshold: float) -> Array:
    """Where point-to-point ICP with this gate ends."""
    for _ in range(100):
        points = moved(source, start)
        partners = target[nearest(points, target)]
        step = fit_weighted(points, partners, distances(points, partners) < threshold)
        start = step @ start
        if is_small(step):
            break
    return start


def solve_equations(H: Array, g: Array) -> Array:
    """The step that solves H step = -g, or zero if H is singular."""
    return np.zeros(3) if np.linalg.det(H) == 0 else np.linalg.solve(H, -g)
