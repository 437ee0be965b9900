import numpy as np

from lab import Array


def robust_scale(distance: Array) -> float:
    """1.4826 times the median distance. For an even count, the median is the mean of the two middle
    values. The list itself must stay as it is.
    """
    # BEGIN SOLUTION
    return 1.4826 * float(np.median(distance))
    # END SOLUTION
