import numpy as np  # noqa: F401

from given import distances, is_small, nearest, pose_of_step
from lab import Array, moved
from safe_step import safe_step
from sum_equations import sum_equations


def plane_icp(source: Array, target: Array, start: Array, threshold: float,
              normals: Array) -> list[Array]:
    """Point-to-plane ICP over the pairs that are closer than the threshold. There is one normal per
    target point. Returns every pose, with `start` first. Stops when a step is small, or after 100
    iterations.
    """
    # BEGIN SOLUTION
    history = [start]
    for _ in range(100):
        points = moved(source, history[-1])
        partners = nearest(points, target)
        near = distances(points, target[partners]) < threshold
        H, g = sum_equations(points[near], target[partners[near]], normals[partners[near]])
        step = pose_of_step(safe_step(H, g))
        history.append(step @ history[-1])
        if is_small(step):
            break
    return history
    # END SOLUTION
