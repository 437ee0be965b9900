// Times the neighbour search alone, on one thread. nanoflann_peer.cpp prints the same keys.
#include "io/io.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { NEIGHBORS = 10 };

static void require(bool good, const char *message) {
    if (!good) {
        fprintf(stderr, "%s\n", message);
        exit(EXIT_FAILURE);
    }
}

static double lap(double *since) {
    double before = *since;
    *since = clock_milliseconds();
    return *since - before;
}

// The means let the benchmark check that both sides found the same neighbours.
static void print_means(const icp_pair *pairs, size_t count, const icp_scan *target) {
    size_t patches = icp_scan_cloud(target)->count;
    double distance = 0;
    double support = 0;
    for (size_t i = 0; i < count; i++) {
        distance += (double)pairs[i].distance;
    }
    for (size_t i = 0; i < patches; i++) {
        support += (double)icp_scan_patches(target)[i].support;
    }
    printf("\"distance\": %.9g, \"support\": %.9g}\n", distance / (double)count,
           support / (double)patches);
}

static void time_searches(const icp_cloud *source_cloud, const icp_cloud *target_cloud) {
    icp_pair *pairs = malloc(source_cloud->count * sizeof *pairs);
    require(pairs != NULL, "out of memory");
    for (size_t i = 0; i < source_cloud->count; i++) {
        pairs[i] = (icp_pair){.target = -1};
    }
    icp_scan *source = NULL;
    icp_scan *target = NULL;
    double since = clock_milliseconds();
    require(icp_scan_create(target_cloud, 1, &target) == ICP_OK, "no tree for the target");
    double build = lap(&since);
    // Our search needs the queries in a tree too, so that counts toward the first one.
    require(icp_scan_create(source_cloud, 1, &source) == ICP_OK, "no tree for the source");
    icp_scan_find_nearest(target, source, icp_pose_identity(), INFINITY, 1, pairs);
    double nearest = lap(&since);
    icp_scan_find_nearest(target, source, icp_pose_identity(), INFINITY, 1, pairs);
    double again = lap(&since);
    require(icp_scan_estimate_normals(target, NEIGHBORS, 1) == ICP_OK, "no normals");
    printf("{\"build\": %.4f, \"nearest\": %.4f, \"again\": %.4f, \"neighbors\": %.4f, ", build,
           nearest, again, lap(&since));
    print_means(pairs, source_cloud->count, target);
    icp_scan_destroy(source);
    icp_scan_destroy(target);
    free(pairs);
}

int main(int count, char **words) {
    require(count == 3, "usage: search SOURCE TARGET");
    loaded_cloud source = {0};
    loaded_cloud target = {0};
    failure error;
    require(read_cloud(words[1], &source, &error) && read_cloud(words[2], &target, &error),
            error.message);
    time_searches(&source.cloud, &target.cloud);
    loaded_cloud_free(&source);
    loaded_cloud_free(&target);
    return 0;
}
