import numpy as np  # noqa: F401

from adaptive_alpha import adaptive_alpha
from blend import blend
from given import distances, is_small, nearest, pose_of_step, solve_equations
from lab import Array, moved


def genz_icp(source: Array, target: Array, start: Array, threshold: float, normals: Array,
             planar: Array) -> list[Array]:
    """GenZ-ICP over the pairs that are closer than the threshold. `normals` and `planar` have one
    entry per target point, and a pair has the class of its target point. Alpha is worked out anew
    in every iteration. Returns every pose, with `start` first. Stops when a step is small, or after
    100 iterations.
    """
    # BEGIN SOLUTION
    history = [start]
    for _ in range(100):
        points = moved(source, history[-1])
        found = nearest(points, target)
        near = distances(points, target[found]) < threshold
        found = found[near]
        alpha = adaptive_alpha(planar[found])
        H, g = blend(points[near], target[found], normals[found], planar[found], alpha)
        step = pose_of_step(solve_equations(H, g))
        history.append(step @ history[-1])
        if is_small(step):
            break
    return history
    # END SOLUTION
