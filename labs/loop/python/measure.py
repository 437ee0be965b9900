import numpy as np

from lab import Array


def measure(points: Array, target: Array, partners: Array) -> tuple[float, float]:
    """Returns (rmse, coverage): the root mean square distance of the accepted pairs, and their
    share of all the points. Points whose partner is -1 are not accepted. There is at least one
    pair.
    """
    # BEGIN SOLUTION
    accepted = partners >= 0
    errors = points[accepted] - target[partners[accepted]]
    return np.sqrt(np.sum(errors ** 2) / len(errors)), len(errors) / len(points)
    # END SOLUTION
