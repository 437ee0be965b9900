// What the C++ peers share: the command line of README.md, clouds from .npy files, and a clock.
#pragma once

#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

[[noreturn]] inline void refuse(const std::string &message) {
    std::fprintf(stderr, "%s\n", message.c_str());
    std::exit(2);
}

struct command_line {
    std::vector<std::string> words;

    command_line(int count, char **given) : words(given, given + count) {
        if (count < 3) {
            refuse("usage: " + words[0] + " SOURCE.npy TARGET.npy key=value ...");
        }
    }

    std::string text(const std::string &key) const {
        for (const std::string &word : words) {
            if (word.rfind(key + "=", 0) == 0) {
                return word.substr(key.size() + 1);
            }
        }
        refuse(key + "= is missing");
    }

    double number(const std::string &key) const {
        return std::stod(text(key));
    }
};

// Only what the benchmark writes: version 1, with rows of three doubles.
inline std::vector<std::array<double, 3>> read_points(const std::string &path) {
    std::ifstream file(path, std::ios::binary);
    std::string header;
    std::getline(file, header);
    size_t shape = header.find("'shape': (");
    if (shape == std::string::npos || header.find("<f8") == std::string::npos) {
        refuse(path + " is no .npy file of doubles");
    }
    std::vector<std::array<double, 3>> points(std::stoul(header.substr(shape + 10)));
    if (!file.read(reinterpret_cast<char *>(points.data()), points.size() * sizeof points[0])) {
        refuse(path + " ends early");
    }
    return points;
}

template <class Work> double milliseconds_of(Work work) {
    auto started = std::chrono::steady_clock::now();
    work();
    auto took = std::chrono::steady_clock::now() - started;
    return std::chrono::duration<double, std::milli>(took).count();
}
