// Writes TUM and KITTI with single spaces and none at the end, which is all that evo reads.
#include "core/algebra.h"
#include "io/trajectory.h"

static void write_row(FILE *stream, const double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        char text[NUMBER_TEXT_SIZE];
        fputs(format_number(numbers[i], text), stream);
        fputc(i + 1 < count ? ' ' : '\n', stream);
    }
}

static void write_tum_row(FILE *stream, double time, icp_pose pose) {
    icp_vector turn = icp_rotation_to_vector(pose.rotation);
    double half = length(turn) / 2;
    icp_vector q = times(sin(half), unit(turn));
    icp_vector t = pose.translation;
    write_row(stream, (double[]){time, t.x, t.y, t.z, q.x, q.y, q.z, cos(half)}, 8);
}

static void write_kitti_row(FILE *stream, icp_pose pose) {
    icp_matrix r = pose.rotation;
    icp_vector t = pose.translation;
    double rows[] = {r.x.x, r.x.y, r.x.z, t.x, r.y.x, r.y.y, r.y.z, t.y, r.z.x, r.z.y, r.z.z, t.z};
    write_row(stream, rows, 12);
}

void write_trajectory(FILE *stream, const icp_trajectory *trajectory, trajectory_format format) {
    for (size_t i = 0; i < trajectory->count; i++) {
        if (format == TUM_FORMAT) {
            write_tum_row(stream, trajectory->times ? trajectory->times[i] : (double)i,
                          trajectory->poses[i]);
        } else {
            write_kitti_row(stream, trajectory->poses[i]);
        }
    }
}
