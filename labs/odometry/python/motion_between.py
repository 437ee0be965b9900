import numpy as np

from lab import Array


def motion_between(earlier: Array, later: Array) -> Array:
    """The motion that takes the robot from the earlier pose to the later, in the frame of the
    earlier.
    """
    # BEGIN SOLUTION
    return np.asarray(np.linalg.inv(earlier) @ later)
    # END SOLUTION
