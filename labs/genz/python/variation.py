import numpy as np

from lab import Array


def variation(neighbours: Array) -> float:
    """How far these 2D points are from a line: the smaller eigenvalue of their covariance, divided
    by the sum of both.
    """
    # BEGIN SOLUTION
    offsets = neighbours - neighbours.mean(axis=0)
    values = np.linalg.eigvalsh(offsets.T @ offsets)
    return float(values[0] / values.sum())
    # END SOLUTION
