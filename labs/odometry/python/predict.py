import numpy as np  # noqa: F401

from lab import Array, Poses
from motion_between import motion_between


def predict(trajectory: Poses) -> Array:
    """The next pose, if the robot repeats the motion between its last two poses. With a single
    pose, it stays there.
    """
    # BEGIN SOLUTION
    last: Array = trajectory[-1]
    if len(trajectory) == 1:
        return last
    return np.asarray(last @ motion_between(trajectory[-2], last))
    # END SOLUTION
