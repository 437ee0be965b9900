import numpy as np  # noqa: F401

from ape import ape
from lab import Array, Poses
from odometry import odometry
from rpe import rpe
from summarise import summarise


def assess(scans: list[Array], truth: Poses, threshold: float) -> tuple[float, float]:
    """Returns (APE, RPE). Runs the odometry, and gives the RMSE of its APE and the RMSE of its RPE.
    The truth has one pose per scan.
    """
    # BEGIN SOLUTION
    estimate = odometry(scans, threshold)
    return summarise(ape(estimate, truth))[0], summarise(rpe(estimate, truth))[0]
    # END SOLUTION
