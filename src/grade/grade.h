// What the `lab` commands do. labs/README.md is the teacher's guide.
#ifndef GRADE_GRADE_H
#define GRADE_GRADE_H

#include "grade/exam.h"
#include "io/folders.h"
#include "run/parameters.h"

// ---- files.c: folders in memory ----

typedef struct {
    char *name, *bytes; // the name is a path within the folder
    size_t size;
} file_entry;

typedef struct {
    file_entry *entries;
    size_t count, size;
} file_set;

// Both replace a file of the same name. Hidden files, links, Python environments and what a build
// leaves are left out.
void add_file(file_set *files, const char *name, const char *bytes, size_t size);
bool add_from_disk(file_set *files, const char *path, const char *name,
                   failure *error);                                // a file or a folder
void add_json(file_set *files, const char *name, cJSON *document); // takes it over
const file_entry *find_file(const file_set *files, const char *name);
bool write_files(const file_set *files, const char *folder, failure *error);
void file_set_free(file_set *files);

// ---- home.c: the labs, and the source that `lab package` ships ----

// The self-contained program carries these files. In any other the list is empty.
typedef struct {
    const char *path, *bytes; // a NULL path ends the list
    size_t size;
} built_in_file;

extern const built_in_file *const built_in_files;

// The folder that holds labs/. It is empty for the built-in files.
phrase find_home(const char *called_as);
bool add_from_home(file_set *files, const char *home, const char *path, const char *name,
                   failure *error);

// ---- handout.c ----

// What `lab.json` says about a folder.
typedef struct {
    const lab *lab;
    phrase language, student;
} identity;

// The starter, or with `solution` the solution. `home` is the folder that holds labs/.
bool add_lab_code(file_set *files, const char *home, const identity *who, bool solution,
                  failure *error);
bool make_handout(file_set *files, const char *home, const identity *who, const char *secret,
                  bool solution, failure *error);
uint64_t lab_seed(const identity *who, const char *secret);

// ---- submission.c ----

typedef struct {
    phrase folder;
    bool has_description, is_valid; // whether lab.json is there, and whether all of it is right
    failure problem;                // if it is not valid
    identity who;                   // the lab is set wherever one is named, valid or not
    double variant;                 // the seed of lab 1's case files, or -1
} submission;

// The folder with lab.json: this one, or one a little further down, as after unpacking a zip.
// Of several, it is the first that holds the preferred lab, which may be NULL.
submission find_submission(const char *folder, const lab *preferred);

// ---- check.c ----

typedef struct {
    const char *program; // as the user called it
    const char *home, *folder, *secret;
    const lab *lab;   // NULL: as the folder says
    const char *only; // NULL: every check
    double seconds;
    bool timing;
    bool for_marks; // the folder is not trusted, and nothing is written into it
} check_order;

// The results in Gradescope's format. Whatever is wrong with the submission itself is in them.
bool check_submission(const check_order *order, cJSON **results, failure *error);
void add_test(cJSON *results, const char *name, double score, double most, bool passed,
              const char *feedback);

// Copies the files into a new folder for the student's code to run in. Close it either way.
bool workspace_open(workspace *place, const file_set *files, failure *error);
void workspace_close(workspace *place);

// ---- labs/why_icp_fails.c, answers.c ----

bool add_worksheet(file_set *files, uint64_t seed, bool solution, failure *error);
bool check_worksheet(const file_set *files, uint64_t seed, const char *only, cJSON *results,
                     failure *error);

// ---- gradebook.c, package.c ----

// `settings` are parameters for `lab check`, which `program` runs once per submission.
bool grade_folder(const char *program, const char *folder, const cJSON *settings, int threads,
                  cJSON *rows, failure *error);
bool write_package(const char *home, const lab *course, const cJSON *settings, const char *path,
                   failure *error);

#endif
