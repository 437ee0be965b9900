// What each command is for, and the parameters that it has beside those of `icp`.
#include "command/command.h"

#include "io/io.h"

#define FIGURE_SIZE(fallback_size)                                                                 \
    {"size", VECTOR, .fallback = (fallback_size), .help = "Width and height, in points."},         \
        {"pixel_ratio", NUMBER, 0.25, 4, .help = "Pixels per point: 2 in a PNG and 1 in a GIF."},  \
    {                                                                                              \
        "unit", TEXT, .help = "The name of the length unit: m for a canned case, else units."      \
    }

static const field cases_parameters[] = {
    {"case", TEXT, .help = "Prints this case's whole file, as a start for your own."},
    {0},
};

static const field inspect_parameters[] = {
    {"file", PATH | REQUIRED, .help = "A point-cloud file."},
    {"timing", BOOLEAN, .fallback = "false", .help = "Adds timing_ms to the result."},
    {0},
};

static const field sweep_parameters[] = {
    {"vary", OBJECT | REQUIRED,
     .help = "For each parameter to vary, a list of values or a range with from, to and steps."},
    {"format", .words = "json csv", .help = "If unset, csv when --output ends in .csv."},
    {"export", PATH | WRITTEN, .help = "Also draws the sweep, as plot does, into this file."},
    {0},
};

static const field view_parameters[] = {
    {"result", PATH, .help = "Replays this saved result, which needs a trace."},
    {"compare", OBJECT | PATH,
     .help = "Shows a second run beside the first: the parameters that differ, or a saved result."},
    {"export", PATH | WRITTEN,
     .help = "Writes a .png, .svg, .pdf or animated .gif, and opens no window."},
    {"frame", WHOLE, 0, 1e7, .words = "last",
     .help =
         "The scan of a sequence to show. A window plays from 0, and a picture shows the last."},
    {"follow", BOOLEAN,
     .help = "The camera follows a sequence's sensor. If unset, it does in a window and for "
             "iterations."},
    {"iteration", WHOLE, 0, 10000, .words = "last",
     .help = "The pose to show. A window starts at 0, and a picture shows the last."},
    {"phase", .words = PHASE_WORDS, .help = "Splits the iterations, and shows this phase."},
    {"layers", WORDS, .words = LAYER_WORDS, .fallback = "\"" USUAL_LAYERS "\"",
     .help = "What is drawn."},
    {"basin", .words = BASIN_WORDS, .help = "Shows a map of the starts over these two axes."},
    {"camera", NUMBERS, -LONGEST, LONGEST,
     .help = "Centre x, y, z, width, height, azimuth and elevation, as the key C copies them."},
    {"large", BOOLEAN, .fallback = "false", .help = "Large type, for a lecture hall."},
    FIGURE_SIZE("[1280, 800]"),
    {0},
};

static const field plot_parameters[] = {
    {"result", PATH | REQUIRED,
     .help = "The JSON from icp, sweep, odometry or evaluate; - reads standard input."},
    {"export", PATH | WRITTEN | REQUIRED, .help = "The .png, .svg or .pdf to write."},
    {"measures", WORDS, .words = MEASURE_WORDS, .fallback = "[]",
     .help = "One chart for each. If empty, the usual ones for that kind of result."},
    FIGURE_SIZE("[900, 600]"),
    {0},
};

static const field reproduce_parameters[] = {
    {"experiment", .words = "icp genz all", .fallback = "\"all\"",
     .help = "Which figures to make. Also written --experiment NAME."},
    {"folder", PATH | WRITTEN, .fallback = "\"reproduced\"", .help = "Where they go."},
    {"seeds", WHOLE, 1, 100, .fallback = "3", .help = "For genz: the runs of each scene."},
    {"frames", WHOLE, 2, 1e7, .help = "For genz: cuts the sequences short."},
    {0},
};

#define LAB(flags, help_text)                                                                      \
    { "lab", TEXT | (flags), .help = (help_text) }
#define SECRET                                                                                     \
    { "secret", TEXT, .help = "The course's secret. Without it, the practice data is used." }
#define TIME_LIMIT(seconds)                                                                        \
    {                                                                                              \
        "time_limit", NUMBER, 0.1, 600, .unit = "seconds", .fallback = (seconds),                  \
                                        .help = "For each check."                                  \
    }
#define TIMING                                                                                     \
    { "timing", BOOLEAN, .fallback = "false", .help = "Puts the time on the leaderboard too." }

static const field no_parameters[] = {{0}};

static const field lab_new_parameters[] = {
    LAB(REQUIRED, "Its name or number."),
    {"folder", PATH | WRITTEN | REQUIRED, .help = "A new or empty folder."},
    {"language", .words = LANGUAGE_WORDS, .fallback = "\"c\"", .help = "Of the starter code."},
    {"student", TEXT, .fallback = "\"practice\"",
     .help = "The student's id, which picks the data."},
    SECRET,
    {"solution", BOOLEAN, .fallback = "false", .help = "For the teacher: fills everything in."},
    {0},
};

static const field lab_check_parameters[] = {
    {"folder", PATH, .fallback = "\".\"", .help = "The folder that lab new made."},
    {"only", TEXT, .help = "Runs this one check, and exits with 1 if it fails."},
    LAB(0, "Any other lab, or a folder that is none, then scores 0."),
    SECRET,
    TIME_LIMIT("3"),
    TIMING,
    {"for_marks", BOOLEAN, .fallback = "false",
     .help = "Takes the data from the id alone, and writes nothing into the folder. A secret does "
             "so too."},
    {"quiet", BOOLEAN, .fallback = "false", .help = "Leaves out the readable report."},
    {0},
};

static const field lab_grade_parameters[] = {
    {"folder", PATH | REQUIRED, .help = "Holds one folder per submission."},
    {"export", PATH | WRITTEN, .help = "The grade book, a .csv."},
    LAB(0, "If unset, the one that most submissions are of."),
    SECRET,
    TIME_LIMIT("10"),
    TIMING,
    {"threads", WHOLE, 0, 1024, .fallback = "0",
     .help = "Submissions at a time; 0 uses all cores."},
    {0},
};

static const field lab_package_parameters[] = {
    LAB(REQUIRED, "Its name or number."),
    {"export", PATH | WRITTEN | REQUIRED, .help = "The .zip to upload."},
    SECRET,
    TIME_LIMIT("20"),
    {0},
};

const command commands[COMMANDS] = {
    [ICP] = {"icp", "Registers two clouds, or runs a case, and says whether to trust the pose.",
             "  experiment icp case=good_init init.rotation_deg=60\n"
             "  experiment icp source=a.ply target=b.ply\n"
             "  experiment icp source=a.csv target=b.csv method=gicp threshold=1 \\\n"
             "      init='{\"rotation_deg\":18,\"translation\":[0.35,-0.25]}'\n"
             "A pose is such an object (in 3D with [roll, pitch, yaw]), a homogeneous\n"
             "matrix as a list of rows, or the path of a text file with one.\n",
             .parameters = icp_parameters},
    [CASES] = {"cases", "Lists the canned cases, each with its lesson and remedy.",
               "  experiment cases\n  experiment cases case=outliers --output my_case.json\n",
               .parameters = cases_parameters},
    [INSPECT] = {"inspect", "Counts and measures the points in a file.",
                 "  experiment inspect file=scan.ply\n", .parameters = inspect_parameters},
    [SWEEP] = {"sweep", "Runs icp for every combination of the varied parameters.",
               "  experiment sweep case=bad_init export=angle.png --output angle.csv \\\n"
               "      vary='{\"init.rotation_deg\":{\"from\":-180,\"to\":179,\"steps\":360}}'\n"
               "  experiment sweep case=outliers vary.threshold=[0.5,10] vary.method=[gicp,genz]\n",
               .parameters = sweep_parameters, .extends_icp = true},
    [VIEW] = {"view", "Steps through a registration or plays a sequence, in a window or a file.",
              "  experiment view\n"
              "  experiment view case=outliers compare.threshold=0.5\n"
              "  experiment view case=bad_init export=bad_init.gif\n"
              "  experiment view case=straight_corridor preset=genz\n"
              "  experiment view scans=velodyne truth=poses.txt frame=20 export=map.png\n"
              "In the window, ? lists the keys.\n",
              .parameters = view_parameters, .extends_icp = true, .extends_odometry = true},
    [PLOT] = {"plot", "Draws the JSON of icp, sweep, odometry or evaluate as charts.",
              "  experiment icp case=outliers --output result.json\n"
              "  experiment plot result=result.json export=curves.pdf\n",
              .parameters = plot_parameters},
    [REPRODUCE] = {"reproduce", "Writes every case's figure, inputs and outputs into one folder.",
                   "  experiment reproduce --experiment icp folder=figures\n",
                   .parameters = reproduce_parameters},
    [SIMULATE] = {"simulate", "Writes the scans and true poses of a simulated sequence.",
                  "  experiment simulate case=straight_corridor seed=3 folder=corridor\n",
                  .parameters = simulate_parameters},
    [ODOMETRY] =
        {"odometry", "Chains registrations along a sequence of scans into a trajectory and a map.",
         "  experiment odometry case=straight_corridor preset=kiss\n"
         "  experiment odometry scans=velodyne trajectory=poses.txt format=kitti map=map.ply\n"
         "  experiment odometry scans=intel.clf trajectory=intel.tum\n",
         .parameters = odometry_parameters},
    [EVALUATE] = {"evaluate",
                  "Compares a trajectory with the truth: APE, RPE and the benchmarks' scores.",
                  "  experiment evaluate estimate=poses.txt truth=ground_truth.txt align=se3\n"
                  "  experiment evaluate estimate=intel.tum truth=intel.relations\n",
                  .parameters = evaluate_parameters},
    [LAB_LIST] = {"lab list", "Lists the assignments.", "  experiment lab list\n",
                  .parameters = no_parameters},
    [LAB_NEW] = {"lab new", "Makes a folder with a hand-out and starter code.",
                 "  experiment lab new lab=loop folder=my_loop language=python student=s1234\n",
                 .parameters = lab_new_parameters},
    [LAB_CHECK] = {"lab check", "Grades a folder, and names the mistakes.",
                   "  experiment lab check folder=my_loop > results.json\n  experiment lab check "
                   "folder=my_loop only=gate\n",
                   .parameters = lab_check_parameters},
    [LAB_GRADE] =
        {"lab grade", "Grades a folder of submissions into a grade book.",
         "  experiment lab grade folder=submissions export=grades.csv --parameters @secret.json\n",
         .parameters = lab_grade_parameters},
    [LAB_PACKAGE] =
        {"lab package", "Writes an autograder for Gradescope.",
         "  experiment lab package lab=loop export=loop.zip --parameters @secret.json\n",
         .parameters = lab_package_parameters},
};

bool check_figure_name(const char *path, bool may_be_animated, failure *error) {
    return has_extension(path, ".png") || has_extension(path, ".svg") ||
           has_extension(path, ".pdf") || (may_be_animated && has_extension(path, ".gif")) ||
           REFUSE(error, "export: the name must end in .png, .svg%s, unlike \"%.200s\"",
                  may_be_animated ? ", .pdf or .gif" : " or .pdf", path);
}
