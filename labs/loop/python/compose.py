import numpy as np

from lab import Array


def compose(step: Array, before: Array) -> Array:
    """The one pose that does first `before`, and then `step`."""
    # BEGIN SOLUTION
    return np.asarray(step @ before)
    # END SOLUTION
