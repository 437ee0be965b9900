import numpy as np

from lab import Array, Poses
from motion_between import motion_between


def rpe(estimate: Poses, truth: Poses) -> Array:
    """The relative error of every motion from one pose to the next: how far its translation is from
    that of the true motion. N poses give N - 1 errors.
    """
    # BEGIN SOLUTION
    errors = np.zeros(len(truth) - 1)
    for i in range(len(errors)):
        motion = motion_between(estimate[i], estimate[i + 1])
        true_motion = motion_between(truth[i], truth[i + 1])
        errors[i] = np.linalg.norm(motion[:2, 2] - true_motion[:2, 2])
    return errors
    # END SOLUTION
