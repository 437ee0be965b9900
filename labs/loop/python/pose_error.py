import numpy as np

from lab import Array, angle_2d


def pose_error(estimate: Array, truth: Array) -> tuple[float, float]:
    """Returns (degrees, distance): how far the estimate is from the truth. The angle between the
    two rotations is from 0 to 180 degrees, and the distance is between the two translations.
    """
    # BEGIN SOLUTION
    angle = angle_2d(estimate[:2, :2] @ truth[:2, :2].T)
    return np.degrees(abs(angle)), float(np.linalg.norm(estimate[:2, 2] - truth[:2, 2]))
    # END SOLUTION
