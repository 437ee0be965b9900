// Registers two clouds with PCL on one thread. README.md describes the command line.
#include "peer.hpp"

#include <pcl/features/normal_3d.h>
#include <pcl/filters/voxel_grid.h>
#include <pcl/registration/gicp.h>
#include <pcl/registration/icp.h>

using plain_cloud = pcl::PointCloud<pcl::PointXYZ>;
using oriented_cloud = pcl::PointCloud<pcl::PointNormal>;

static plain_cloud::Ptr read_cloud(const std::string &path) {
    auto cloud = pcl::make_shared<plain_cloud>();
    for (const auto &point : read_points(path)) {
        cloud->emplace_back(point[0], point[1], point[2]);
    }
    return cloud;
}

static plain_cloud::Ptr downsample(const plain_cloud::Ptr &cloud, float voxel) {
    if (voxel == 0) {
        return cloud;
    }
    auto result = pcl::make_shared<plain_cloud>();
    pcl::VoxelGrid<pcl::PointXYZ> grid;
    grid.setLeafSize(voxel, voxel, voxel);
    grid.setInputCloud(cloud);
    grid.filter(*result);
    return result;
}

// With no neighbours the normals stay zero.
static oriented_cloud::Ptr with_normals(const plain_cloud::Ptr &cloud, int neighbors) {
    auto result = pcl::make_shared<oriented_cloud>();
    pcl::copyPointCloud(*cloud, *result);
    if (neighbors > 0) {
        pcl::NormalEstimation<pcl::PointXYZ, pcl::PointNormal> estimation;
        estimation.setKSearch(neighbors);
        estimation.setInputCloud(cloud);
        estimation.compute(*result);
    }
    return result;
}

template <class Method, class Cloud>
static Eigen::Matrix4f align(Method &method, const Cloud &source, const Cloud &target,
                             const command_line &given) {
    method.setMaxCorrespondenceDistance(given.number("threshold"));
    method.setMaximumIterations(given.number("max_iterations"));
    method.setInputSource(source);
    method.setInputTarget(target);
    typename Cloud::element_type moved;
    method.align(moved);
    return method.getFinalTransformation();
}

static Eigen::Matrix4f run(plain_cloud::Ptr source, plain_cloud::Ptr target,
                           const command_line &given) {
    source = downsample(source, given.number("voxel"));
    target = downsample(target, given.number("voxel"));
    std::string name = given.text("method");
    int neighbors = given.number("neighbors");
    double shift = given.number("translation_tolerance");
    double turn = given.number("rotation_tolerance_deg") * M_PI / 180;
    if (name == "gicp") {
        pcl::GeneralizedIterativeClosestPoint<pcl::PointXYZ, pcl::PointXYZ> method;
        method.setCorrespondenceRandomness(neighbors);
        method.setTransformationEpsilon(shift);
        method.setRotationEpsilon(turn);
        return align(method, source, target, given);
    }
    // The other methods take the same two tolerances as a square and a cosine.
    auto set_tolerances = [&](auto &method) {
        method.setTransformationEpsilon(shift * shift);
        method.setTransformationRotationEpsilon(std::cos(turn));
    };
    if (name == "point_to_point") {
        pcl::IterativeClosestPoint<pcl::PointXYZ, pcl::PointXYZ> method;
        set_tolerances(method);
        return align(method, source, target, given);
    }
    bool symmetric = name == "symmetric";
    if (!symmetric && name != "point_to_plane") {
        refuse("PCL has no method " + name);
    }
    pcl::IterativeClosestPointWithNormals<pcl::PointNormal, pcl::PointNormal> method;
    method.setUseSymmetricObjective(symmetric);
    set_tolerances(method);
    return align(method, with_normals(source, symmetric ? neighbors : 0),
                 with_normals(target, neighbors), given);
}

int main(int count, char **words) {
    command_line given(count, words);
    plain_cloud::Ptr source = read_cloud(words[1]), target = read_cloud(words[2]);
    Eigen::Matrix4f pose = Eigen::Matrix4f::Identity();
    double best = INFINITY;
    for (int i = 0; i < given.number("repeat"); i++) {
        best = std::min(best, milliseconds_of([&] { pose = run(source, target, given); }));
    }
    std::printf("{\"ms\": %.4f, \"T_target_source\": [", best);
    for (int row = 0; row < 4; row++) {
        std::printf("[%.9g, %.9g, %.9g, %.9g]%s", pose(row, 0), pose(row, 1), pose(row, 2),
                    pose(row, 3), row < 3 ? ", " : "]}\n");
    }
}
