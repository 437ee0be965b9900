import numpy as np

from lab import Array


def adaptive_alpha(planar: Array) -> float:
    """GenZ-ICP's weight: the share of the pairs that are planar (1, and not 0). With no pairs it is
    0.
    """
    # BEGIN SOLUTION
    return float(np.mean(planar)) if len(planar) > 0 else 0.0
    # END SOLUTION
