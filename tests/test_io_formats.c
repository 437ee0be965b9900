// Files written byte by byte, whole and damaged.
#include "support.h"

#include "core/statistics.h"
#include "samples.h"

#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const icp_vector POINTS[] = {{1, -2, 3}, {4, 5, 6}};

static void every_sample_gives_the_same_points(void **state) {
    (void)state;
    for (const sample *file = SAMPLES; file->name != NULL; file++) {
        test_path path = write_scratch_bytes(file->name, file->bytes, file->size);
        loaded_cloud loaded;
        failure error;
        if (!read_cloud(path.text, &loaded, &error)) {
            fail_msg("%s", error.message);
        }
        assert_int_equal(loaded.cloud.count, 2);
        assert_memory_equal(loaded.cloud.points, POINTS, sizeof POINTS);
        loaded_cloud_free(&loaded);
    }
}

// Reads from a block of the exact size, so that a sanitizer sees any step past its end.
// Returns the number of points, or 0 for a refusal.
static size_t count_points(cloud_reader *read, const char *bytes, size_t size) {
    char *block = malloc(size);
    assert_non_null(block);
    memcpy(block, bytes, size);
    loaded_cloud loaded = {.columns = 3};
    failure error;
    bool accepted = read((span){block, block + size}, &loaded, &error);
    size_t count = loaded.cloud.count;
    free(block);
    loaded_cloud_free(&loaded);
    assert_true(accepted || error.bad_input);
    return accepted ? count : 0;
}

static void a_cut_at_any_byte_is_refused(void **state) {
    (void)state;
    for (const sample *file = SAMPLES; file->name != NULL; file++) {
        for (size_t size = 1; size < file->size; size++) {
            // KITTI has no header, so a cut between two points cannot show.
            size_t expected = file->read == read_kitti && size == 16 ? 1 : 0;
            assert_int_equal(count_points(file->read, file->bytes, size), expected);
        }
    }
}

static void damage_at_random(const sample *file, random_stream *random) {
    static const char REPLACEMENTS[] = "0129-.,;e\"# \t\r\n\xFFxy";
    for (int trial = 0; trial < 1000; trial++) {
        char bytes[512];
        assert_in_range(file->size, 1, sizeof bytes);
        memcpy(bytes, file->bytes, file->size);
        for (int change = 0; change <= trial % 3; change++) {
            size_t at = random_index(random, file->size);
            bytes[at] = REPLACEMENTS[random_index(random, sizeof REPLACEMENTS)];
        }
        assert_in_range(count_points(file->read, bytes, file->size), 0, 4);
    }
}

static void random_damage_is_read_or_refused(void **state) {
    (void)state;
    random_stream random = {456};
    for (size_t i = 0; SAMPLES[i].name != NULL; i++) {
        damage_at_random(&SAMPLES[i], &random);
    }
    const sample text = SAMPLE("a.csv", read_delimited, "Scan\nx,y,z\n1.5,\"2\",3\n4,5e1,6 # end");
    damage_at_random(&text, &random);
}

static void ascii_floats_keep_all_their_digits(void **state) {
    (void)state;
    test_path path =
        write_scratch_text("map.ply", ASCII_PLY "element vertex 1\nproperty float x\n"
                                                "property float y\nend_header\n5500004.321 0.1\n");
    loaded_cloud loaded;
    failure error;
    assert_true(read_cloud(path.text, &loaded, &error));
    assert_int_equal(loaded.columns, 2);
    assert_near(loaded.cloud.points[0].x, 5500004.321, 0);
    loaded_cloud_free(&loaded);
}

static void check_refused(const char *path, const char *message) {
    loaded_cloud loaded;
    failure error;
    assert_false(read_cloud(path, &loaded, &error));
    assert_contains(error.message, path);
    assert_contains(error.message, message);
    assert_true(error.bad_input);
}

static void faulty_files_are_refused_with_the_cause(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"a.ply", LITTLE_PLY "element vertex 4000000000\n" PLY_XYZ "end_header\n", "the limit"},
        {"a.ply", LITTLE_PLY "element vertex 90000000\n" PLY_XYZ "end_header\nabc", "cut off"},
        {"a.ply", ASCII_PLY "element vertex -1\n" PLY_XYZ "end_header\n",
         "line 3: \"-1\" is not a"},
        {"a.ply", ASCII_PLY "element vertex 0\n" PLY_XYZ "end_header\n", "no points"},
        {"a.ply", ASCII_PLY "element vertex 1\nproperty quad x\nend_header\n", "type \"quad\""},
        {"a.ply", ASCII_PLY "element face 0\nend_header\n", "no vertex element"},
        {"a.ply", ASCII_PLY "element vertex 1\n" PLY_XYZ "end_header\n1 2 x\n",
         "line 8: \"x\" is not"},
        {"a.ply", ASCII_PLY "element vertex 1\n" PLY_XYZ "end_header\n1 2 3 4\n", "more values"},
        {"a.ply", ASCII_PLY "element vertex 1\n" PLY_XYZ "end_header\n1 2 3\n4 5 6\n", "more data"},
        {"a.ply", "1 2 3\n", "not a PLY file"},
        {"a.ply", "", "empty"},
        {"a.vtk", VTK "ASCII\nPOINTS 4000000000 float\n1 2 3\n", "the limit"},
        {"a.vtk", VTK "ASCII\nPOINTS 1 float\n1 2 3\n4 5 6\n", "more numbers"},
        {"a.bin", "1.0 2.0 3.0 4.0\n", "text"},
        {"a.obj", "1 2 3\n", "supported extensions are .ply .pcd .las"},
        {"a.pcd", PCD_XYZ "POINTS 4000000000\nDATA binary\n", "the limit"},
        {"a.pcd", PCD_XYZ "WIDTH 2\nHEIGHT 2\nPOINTS 3\nDATA ascii\n", "POINTS is 3"},
        {"a.pcd", PCD_XYZ "COUNT 2 1 1\nDATA ascii\n", "one single x"},
        {"a.pcd", "FIELDS x y\nSIZE 2 2\nTYPE F F\nDATA binary\n", "float of 4 or 8 bytes"},
        {"a.pcd", "FIELDS x y\nSIZE 4\nDATA ascii\n", "\"y\" needs a SIZE"},
        {"a.pcd", PCD_XYZ "POINTS 1\nDATA zipped\n", "line 5: DATA must be"},
        {"a.pcd", PCD_XYZ "POINTS 1\nDATA ascii\n1 2 3\n4 5 6\n", "more data"},
        {"a.e57", "ASTM-E57", "pdal translate"},
        {"a.dat", "#ROSBAG V2.0\n", "bag_to_npy.py"},
        {"a.mcap", "\x89MCAP0\r\n", "bag_to_npy.py"},
        {"a.csv.gz", "\x1F\x8B\x08", "cut off"},
        {"no_extension", "1 2 3\n", "unknown cloud format"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        check_refused(write_scratch_text(cases[i][0], cases[i][1]).text, cases[i][2]);
    }
    check_refused(write_scratch_bytes("a.xyz", LITTLE_FIRST, 12).text, "binary");
    check_refused(scratch_path("missing.ply").text, "cannot read");
    check_refused(scratch_path(".").text, "folder");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_gives_the_same_points),
        cmocka_unit_test(a_cut_at_any_byte_is_refused),
        cmocka_unit_test(random_damage_is_read_or_refused),
        cmocka_unit_test(ascii_floats_keep_all_their_digits),
        cmocka_unit_test(faulty_files_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
