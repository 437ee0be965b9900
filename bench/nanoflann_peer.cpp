// The searches of search.c with nanoflann, in float as ours are.
#include "peer.hpp"

#include <cmath>
#include <memory>
#include <nanoflann.hpp>

enum { NEIGHBORS = 10, SUPPORT_RANK = 4 };

struct cloud {
    std::vector<std::array<float, 3>> points;

    explicit cloud(const std::string &path) {
        for (const auto &point : read_points(path)) {
            points.push_back({float(point[0]), float(point[1]), float(point[2])});
        }
    }
    size_t kdtree_get_point_count() const {
        return points.size();
    }
    float kdtree_get_pt(size_t index, size_t axis) const {
        return points[index][axis];
    }
    template <class Box> bool kdtree_get_bbox(Box &) const {
        return false;
    }
};

using tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, cloud>, cloud,
                                                 3, uint32_t>;

// The mean distance from a query to the point of this rank among its nearest.
template <int Count>
static double mean_distance(const tree &index, const cloud &queries, int rank) {
    double sum = 0;
    for (const auto &point : queries.points) {
        uint32_t found[Count];
        float squares[Count];
        index.knnSearch(point.data(), Count, found, squares);
        sum += std::sqrt(squares[rank]);
    }
    return sum / queries.points.size();
}

int main(int count, char **words) {
    command_line given(count, words);
    cloud source(words[1]), target(words[2]);
    std::unique_ptr<tree> index;
    double distance = 0, support = 0;
    double build = milliseconds_of([&] { index = std::make_unique<tree>(3, target); });
    double nearest = milliseconds_of([&] { distance = mean_distance<1>(*index, source, 0); });
    double neighbors =
        milliseconds_of([&] { support = mean_distance<NEIGHBORS>(*index, target, SUPPORT_RANK); });
    std::printf("{\"build\": %.4f, \"nearest\": %.4f, \"again\": %.4f, \"neighbors\": %.4f, "
                "\"distance\": %.9g, \"support\": %.9g}\n",
                build, nearest, nearest, neighbors, distance, support);
}
