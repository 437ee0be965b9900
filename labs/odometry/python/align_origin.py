import numpy as np  # noqa: F401

from lab import Poses
from motion_between import motion_between


def align_origin(estimate: Poses, truth: Poses) -> Poses:
    """The whole estimate, turned and shifted so that its first pose is the truth's first pose.
    Neither need begin at the identity.
    """
    # BEGIN SOLUTION
    return [truth[0] @ motion_between(estimate[0], pose) for pose in estimate]
    # END SOLUTION
