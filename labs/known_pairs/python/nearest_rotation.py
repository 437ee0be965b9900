import numpy as np

from lab import Array


def nearest_rotation(W: Array) -> Array:
    """The rotation that is nearest to the 3 x 3 matrix W. Its determinant is +1: it never mirrors.
    """
    # BEGIN SOLUTION
    U, _, V_transposed = np.linalg.svd(W)
    mirror = np.sign(np.linalg.det(U @ V_transposed))
    return np.asarray(U @ np.diag([1, 1, mirror]) @ V_transposed)
    # END SOLUTION
