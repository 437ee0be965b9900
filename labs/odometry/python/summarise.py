import numpy as np

from lab import Array


def summarise(errors: Array) -> tuple[float, float, float]:
    """Returns (rmse, mean, deviation). The root mean square, the mean and the standard deviation of
    one or more errors. All three divide by the count.
    """
    # BEGIN SOLUTION
    return float(np.sqrt(np.mean(errors ** 2))), float(np.mean(errors)), float(np.std(errors))
    # END SOLUTION
