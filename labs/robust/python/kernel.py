import numpy as np  # noqa: F401

from lab import Array


def kernel(distance: Array, scale: float) -> Array:
    """The Geman-McClure weight of each pair: 1 / (1 + u^2)^2, with u = distance / scale."""
    # BEGIN SOLUTION
    u = distance / scale
    return 1 / (1 + u ** 2) ** 2
    # END SOLUTION
