import numpy as np  # noqa: F401

from given import plain_icp
from lab import Array


def coarse_to_fine(source: Array, target: Array, start: Array, thresholds: Array) -> list[Array]:
    """Runs plain_icp once per threshold, in the order given, each time from where the last run
    ended. Returns `start` and then the pose after each run.
    """
    # BEGIN SOLUTION
    history = [start]
    for threshold in thresholds:
        history.append(plain_icp(source, target, history[-1], threshold))
    return history
    # END SOLUTION
