import numpy as np

from align_origin import align_origin
from lab import Array, Poses


def ape(estimate: Poses, truth: Poses) -> Array:
    """The absolute error of every pose, the first included: how far its position is from the true
    one, once the first poses are aligned. The two lists are equally long.
    """
    # BEGIN SOLUTION
    aligned = align_origin(estimate, truth)
    return np.array([np.linalg.norm(pose[:2, 2] - true_pose[:2, 2])
                     for pose, true_pose in zip(aligned, truth)])
    # END SOLUTION
