import numpy as np

from cost import cost
from given import plain_icp
from lab import Array, make_pose, rotation_2d


def restarts(source: Array, target: Array, threshold: float) -> Array:
    """Finds the pose with no guess. Runs plain_icp from 12 starts, turned by 0, 30, ... 330
    degrees, each with the source's centroid laid on the target's. Returns the outcome of least
    cost.
    """
    # BEGIN SOLUTION
    outcomes = []
    for degrees in range(0, 360, 30):
        turn = rotation_2d(np.radians(degrees))
        start = make_pose(turn, target.mean(axis=0) - turn @ source.mean(axis=0))
        outcomes.append(plain_icp(source, target, start, threshold))
    return min(outcomes, key=lambda outcome: cost(source, target, outcome, threshold))
    # END SOLUTION
