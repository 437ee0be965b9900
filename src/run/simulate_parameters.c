// The parameters of `simulate`.
#include "run/parameters.h"

const field simulate_parameters[] = {
    {"case", PATH | REQUIRED, .help = "A canned sequence's name, or the path of a case file."},
    {"folder", PATH | WRITTEN | REQUIRED, .help = "Where the files go. It must be new or empty."},
    {"format", .words = "ply pcd csv bin", .fallback = "\"ply\"",
     .help = "Of the scans. All but KITTI's bin hold each point's time."},
    {"seed", WHOLE, 0, 9007199254740991, .fallback = "0",
     .help = "Picks the repeated shapes, the sway and the noise."},
    {"noise", NUMBER, 0, LONGEST, .unit = "m", .fallback = "0",
     .help = "The standard deviation of each range. The canned cases set their own."},
    {"frames", WHOLE, 1, 1e9, .help = "Stops after this many scans."},
    {"rate", NUMBER, 0.001, 10000, .unit = "Hz", .fallback = "10", .help = "Scans per second."},
    {"distortion", BOOLEAN, .fallback = "true",
     .help = "The sensor moves during a sweep. If false, each scan is taken at one instant and has "
             "no times."},
    {0},
};
