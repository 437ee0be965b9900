import numpy as np

from given import plain_icp
from lab import Array, Poses
from motion_between import motion_between
from predict import predict


def odometry(scans: list[Array], threshold: float) -> Poses:
    """One pose per scan, with the identity first. Each scan is registered to the one before it by
    plain_icp with this threshold, starting from the predicted motion.
    """
    # BEGIN SOLUTION
    trajectory = [np.eye(3)]
    for i in range(1, len(scans)):
        last = trajectory[-1]
        start = motion_between(last, predict(trajectory))
        motion = plain_icp(scans[i], scans[i - 1], start, threshold)
        trajectory.append(last @ motion)
    return trajectory
    # END SOLUTION
