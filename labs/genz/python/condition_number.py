import numpy as np

from lab import Array


def condition_number(H: Array) -> float:
    """The larger over the smaller eigenvalue of the translation block of H, its top left 2 x 2."""
    # BEGIN SOLUTION
    values = np.linalg.eigvalsh(H[:2, :2])
    return float(values[-1] / values[0])
    # END SOLUTION
