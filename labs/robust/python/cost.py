import numpy as np

from given import distances, nearest
from lab import Array, moved


def cost(source: Array, target: Array, estimate: Array, threshold: float) -> float:
    """How badly a pose fits: the mean over all source points of min(d, threshold)^2, where d is the
    distance from the moved point to the nearest target point.
    """
    # BEGIN SOLUTION
    points = moved(source, estimate)
    distance = distances(points, target[nearest(points, target)])
    return float(np.mean(np.minimum(distance, threshold) ** 2))
    # END SOLUTION
