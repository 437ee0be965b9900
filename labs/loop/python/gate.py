import numpy as np

from lab import Array


def gate(points: Array, target: Array, partners: Array, threshold: float) -> Array:
    """The same partners, but -1 wherever the pair is not closer than the threshold."""
    # BEGIN SOLUTION
    distance = np.linalg.norm(points - target[partners], axis=1)
    return np.where(distance < threshold, partners, -1)
    # END SOLUTION
