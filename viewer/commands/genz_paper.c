// What the GenZ-ICP paper reports. Its numbers go into a file of their own, and nowhere else.
#include "viewer/commands/genz.h"

// By the tables below, in the order of GENZ_SCENES. On KITTI, KISS-ICP and GenZ-ICP are level.
const ranking paper_rankings[SCENES] = {
    {"genz zhang kiss xicp", "in Ground-Challenge Corridor2"},
    {"genz zhang xicp kiss", "in Ground-Challenge Corridor1"},
    {"genz kiss zhang point_to_plane xicp", "in SubT-MRS Long_Corridor"},
    {NULL, NULL},
    {"genz gicp vgicp", "on KITTI, which is by relative error"},
    {NULL, NULL},
};

static const char published[] =
    "# Published results of GenZ-ICP (not ours)\n"
    "\n"
    "**These are not results of ICP Lab.** They are from D. Lee, H. Lim and S. Han, \"GenZ-ICP:\n"
    "Generalizable and Degeneracy-Robust LiDAR Odometry Using an Adaptive Weighting\", IEEE "
    "Robotics\n"
    "and Automation Letters 10(1), 2025, arXiv:2411.06766, Tables I to VI. We took the digits from "
    "a\n"
    "review that reprints them, and have not checked them against the paper. The authors' code "
    "has\n"
    "changed since, and our presets follow the later code.\n"
    "\n"
    "Our own results are in [report.md](report.md). Div. means diverged.\n"
    "\n"
    "## Corridors\n"
    "\n"
    "Translation errors in metres, each as mean / max / RMSE / std.\n"
    "\n"
    "| Sequence | Method | APE | RPE |\n"
    "|---|---|---|---|\n"
    "| Ground-Challenge Corridor1 (zigzag) | GenZ-ICP | 0.19 / 0.49 / 0.24 / 0.14 | 0.04 / 0.23 / "
    "0.06 / 0.04 |\n"
    "| | KISS-ICP | 1.70 / 4.76 / 2.17 / 1.35 | 0.12 / 0.59 / 0.15 / 0.09 |\n"
    "| | CT-ICP | 0.44 / 1.05 / 0.54 / 0.30 | 0.05 / 0.23 / 0.06 / 0.04 |\n"
    "| | DLO | 0.34 / 1.04 / 0.45 / 0.30 | 0.05 / 0.55 / 0.08 / 0.06 |\n"
    "| | Zhang et al. | 0.22 / 0.67 / 0.28 / 0.17 | 0.05 / 0.26 / 0.06 / 0.04 |\n"
    "| | X-ICP | 0.94 / 9.45 / 2.05 / 1.83 | 0.05 / 0.47 / 0.07 / 0.05 |\n"
    "| Ground-Challenge Corridor2 (straight) | GenZ-ICP | 0.18 / 0.41 / 0.20 / 0.09 | 0.12 / 0.36 "
    "/ 0.14 / 0.07 |\n"
    "| | KISS-ICP | 0.54 / 1.34 / 0.68 / 0.41 | 0.14 / 0.46 / 0.16 / 0.08 |\n"
    "| | CT-ICP | 1.04 / 2.36 / 1.30 / 0.78 | 0.12 / 0.35 / 0.14 / 0.06 |\n"
    "| | DLO | 0.72 / 1.72 / 0.93 / 0.59 | 0.12 / 0.34 / 0.14 / 0.07 |\n"
    "| | Zhang et al. | 0.21 / 0.60 / 0.28 / 0.18 | 0.12 / 0.36 / 0.14 / 0.06 |\n"
    "| | X-ICP | 5.85 / 9.69 / 6.92 / 3.70 | 0.13 / 0.37 / 0.15 / 0.07 |\n"
    "| SubT-MRS Long_Corridor | GenZ-ICP | 1.69 / 4.32 / 1.99 / 1.04 | 0.06 / 0.73 / 0.09 / 0.07 "
    "|\n"
    "| | KISS-ICP = point-to-point | 6.83 / 19.05 / 8.72 / 5.41 | 0.10 / 0.94 / 0.14 / 0.10 |\n"
    "| | Point-to-plane | 32.84 / 40.88 / 33.16 / 4.55 | 0.13 / 12.50 / 0.68 / 0.67 |\n"
    "| | CT-ICP | 44.18 / 60.14 / 45.66 / 11.55 | 0.19 / 7.15 / 0.68 / 0.65 |\n"
    "| | DLO | 7.69 / 27.99 / 9.09 / 4.86 | 0.26 / 22.74 / 1.32 / 1.29 |\n"
    "| | Zhang et al. | 19.43 / 29.87 / 20.05 / 4.97 | 0.14 / 4.56 / 0.38 / 0.36 |\n"
    "| | X-ICP | Div. | Div. |\n"
    "\n"
    "On all three, GenZ-ICP has a lower condition number than DLO, point-to-plane and Zhang et "
    "al.\n"
    "The paper shows that only as box plots.\n"
    "\n"
    "## Streets\n"
    "\n"
    "| KITTI 00 to 10 | KISS-ICP | GenZ-ICP | GICP | VGICP |\n"
    "|---|---|---|---|---|\n"
    "| Relative translation error, % | 0.50 | 0.51 | 1.10 | 2.25 |\n"
    "\n"
    "## A fixed alpha\n"
    "\n"
    "With alpha fixed at 0.5, the method diverges on the short sequence of Newer College.\n";

bool write_paper(const study *work, const char *path, failure *error) {
    (void)work;
    output_file file;
    if (!output_open(path, &file, error)) {
        return false;
    }
    fputs(published, file.stream);
    return output_commit(&file, error);
}
