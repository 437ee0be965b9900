import numpy as np

from lab import Array


def trim(distance: Array, share: float) -> Array:
    """A weight per pair: 1 for the nearest `share` of the pairs (rounded down), and 0 for the rest.
    No two distances are equal.
    """
    # BEGIN SOLUTION
    weights = np.zeros(len(distance))
    weights[np.argsort(distance)[:int(share * len(distance))]] = 1
    return weights
    # END SOLUTION
