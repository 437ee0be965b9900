// cc register.c $(pkg-config --cflags --libs icplab)
#include <icplab.h>
#include <stdio.h>

int main(void) {
    icp_vector seen[] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {0, 1, 0}, {0, 2, 0}};
    icp_vector moved[6];
    icp_vector turn = {0, 0, 0.5};
    icp_pose truth = {icp_rotation_from_angles(turn), {0.3, -0.1, 0}};
    for (int i = 0; i < 6; i++) {
        moved[i] = icp_pose_apply(truth, seen[i]);
    }
    icp_cloud clouds[] = {{seen, 6, 2}, {moved, 6, 2}};
    icp_settings settings = icp_default_settings();
    icp_scan *source = NULL;
    icp_scan *target = NULL;
    icp_run *run = NULL;
    bool good = icp_scan_create(&clouds[0], 0, &source) == ICP_OK &&
                icp_scan_create(&clouds[1], 0, &target) == ICP_OK &&
                icp_run_create(source, target, &settings, icp_pose_identity(), &run) == ICP_OK;
    while (good && icp_run_step(run)) {
        const icp_state *state = icp_run_state(run);
        printf("step %d: rmse %.3f, x %.3f\n", state->iterations, state->rmse,
               state->pose.translation.x);
    }
    icp_run_destroy(run);
    icp_scan_destroy(source);
    icp_scan_destroy(target);
    return good ? 0 : 1;
}
