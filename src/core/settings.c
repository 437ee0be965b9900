// What settings mean before a run starts.
#include "core/run.h"

icp_settings icp_default_settings(void) {
    return (icp_settings){.method = ICP_POINT_TO_POINT,
                          .thresholds = {INFINITY},
                          .stages = 1,
                          .max_iterations = 100,
                          .translation_tolerance = 1e-6,
                          .rotation_tolerance = 1e-5 * DEGREE,
                          .kernel_scale = 0.01,
                          .trim = 1,
                          .remap_threshold = 0.02,
                          .cell = 1,
                          .planarity_threshold = 0.2,
                          .alpha = -1};
}

bool icp_needs_target_normals(const icp_settings *settings) {
    return settings->method != ICP_POINT_TO_POINT || settings->degeneracy == ICP_XICP ||
           settings->degeneracy == ICP_SNAP;
}

bool icp_needs_source_normals(const icp_settings *settings) {
    return uses_source_normals(settings->method);
}

double icp_kernel_tuning(icp_kernel kernel) {
    static const double tuning[] = {[ICP_NO_KERNEL] = 1,
                                    [ICP_HUBER] = 1.345,
                                    [ICP_CAUCHY] = 2.385,
                                    [ICP_GEMAN_MCCLURE] = 3.787,
                                    [ICP_TUKEY] = 4.685};
    return tuning[kernel];
}
