// Streams of scans from folders and CARMEN logs.
#include "io/folders.h"
#include "packing.h"
#include "streams.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define POINTS "x,y\n1,2\n3,4\n5,7\n"
#define ENDING " 1 2 0.5 9 9 9 100.25 host 3\n"

static void put(const char *folder, const char *name, const char *text) {
    test_path path = scratch_path(phrase_of("%s/%s", folder, name).text);
    assert_true(write_bytes(path.text, text, strlen(text), &(failure){0}));
}

static void put_clouds(const char *folder, const char *names) {
    for (phrase name; take_word(&names, &name);) {
        put(folder, name.text, POINTS);
    }
}

static scan_stream *open_scratch(const char *name) {
    return scans_of("'scans': '%s'", scratch_path(name).text);
}

static const char *first_note(const scan_stream *stream) {
    assert_true(cJSON_GetArraySize(scans_notes(stream)) > 0);
    return scans_notes(stream)->child->valuestring;
}

static void names_give_the_order_and_the_times(void **state) {
    (void)state;
    static const struct {
        const char *names;
        double first, step;
    } rows[] = {
        {"scan2.csv Scan10.CSV scan011.csv", 0, 0.1},
        {"9.5.csv 9.75.csv 10.csv 10.25.csv", 9.5, 0.25},
        {"os1_1600000000500000000.csv os1_1600000001000000000.csv", 1600000000.5, 0.5},
        {"cloud_1600000000_500000000.csv cloud_1600000001_000000000.csv", 1600000000.5, 0.5},
        {"1600000000500.csv 1600000001000.csv", 1600000000.5, 0.5},
        {"50000000.csv 100000000.csv", 0.05, 0.05},
        {"20240101120000.csv 20240101120001.csv", 0, 0.1},
        {"a.csv B.csv c.csv", 0, 0.1},
    };
    for (size_t row = 0; row < sizeof rows / sizeof *rows; row++) {
        phrase folder = phrase_of("order%zu", row);
        put_clouds(folder.text, rows[row].names);
        scan_stream *stream = open_scratch(folder.text);
        const char *rest = rows[row].names;
        int i = 0;
        for (phrase name; take_word(&rest, &name); i++) {
            scan_record record = take_scan(stream);
            assert_string_equal(record.name.text, name.text);
            assert_near(record.time, rows[row].first + i * rows[row].step, 1e-6);
        }
        assert_int_equal(scan_count(stream), i);
    }
}

static void other_files_are_no_frames(void **state) {
    (void)state;
    put_clouds("mixed", "1.txt 2.txt poses.txt poses_00.txt calib.txt README map.txt .3.txt "
                        "expected.csv 4.txt/5.txt");
    put("mixed", "times.txt", "0\n1\n2\n");
    scan_stream *stream = scans_of("'scans': '%s', 'rate': 4", scratch_path("mixed").text);
    assert_int_equal(scan_count(stream), 2);
    assert_contains(first_note(stream), "map.txt");
    assert_false(strstr(first_note(stream), "times.txt"));
    assert_contains(scans_notes(stream)->child->next->valuestring, "3 times for 2");
    take_scan(stream);
    assert_near(take_scan(stream).time, 0.25, 0);
    assert_true(scans_include(stream, scratch_path("mixed/2.txt").text));
    assert_false(scans_include(stream, scratch_path("mixed/map.txt").text));

    put_clouds("none", "poses.txt README");
    assert_contains(refusal_of_scans("'scans': '%s'", scratch_path("none").text).message,
                    "no scans");
}

static void a_sequence_folder_works_as_it_is(void **state) {
    (void)state;
    put_clouds("kitti", "velodyne/0.csv velodyne/2.csv expected.csv");
    put("kitti", "velodyne/1.csv", "");
    put("kitti", "times.txt",
        "\xEF\xBB\xBF"
        "0\r\n1.5e-1\r\n\r\n0.3\r\n");
    for (int inner = 0; inner < 2; inner++) {
        scan_stream *stream = open_scratch(inner ? "kitti/velodyne/" : "kitti");
        take_scan(stream);
        scan_record unreadable = take_scan(stream);
        assert_int_equal(unreadable.points.cloud.count, 0);
        assert_contains(unreadable.why_empty.message, "1.csv");
        assert_near(unreadable.time, 0.15, 0);
        assert_int_equal(take_scan(stream).points.cloud.count, 3);
        assert_false(next_scan(stream, &unreadable));
    }
    assert_int_equal(scan_count(scans_of("'scans': '%s', 'frames': 2", scratch_path("kitti").text)),
                     2);
}

static scan_stream *open_log(const char *text) {
    return scans_of("'scans': '%s'", write_scratch_text("log.ply", text).text);
}

static void check_three_beams(scan_record record) {
    const icp_vector *points = record.points.cloud.points;
    assert_int_equal(record.points.cloud.count, 2);
    assert_int_equal(record.points.cloud.dimension, 2);
    assert_near(distance_between(points[0], (icp_vector){0, -1, 0}), 0, 1e-6);
    assert_near(distance_between(points[1], (icp_vector){0, 2, 0}), 0, 1e-6);
    assert_true(record.has_wheels);
    assert_near(record.wheels.translation.y, 2, 0);
    assert_near(icp_rotation_to_angles(record.wheels.rotation).z, 0.5, 1e-12);
    assert_near(record.time, 100.25, 0);
}

#define FRONT "FLASER 3 1 81.83 2" ENDING
#define ROBOT "ROBOTLASER1 0 -1.5707963 3.14 1.5707963 30 0.01 0 3 1 29.99 2 "

static void every_form_of_a_laser_line_gives_the_same_scan(void **state) {
    (void)state;
    static const char *const logs[] = {
        "# FLASER n\nODOM 0 0 0\n" FRONT,
        "\xEF\xBB\xBF"
        "flaser\t3 1 nan 2 1 2 0.5 9 9 9 100.25 host 3 \r\n\r\n",
        "PARAM robot_front_laser_max 8 host 0\rFLASER 3 1 8.19 2" ENDING,
        "FLASER 3 1 0 2" ENDING,
        ROBOT "0 1 2 0.5 9 9 9 0 0 0 0 0 100.25 host 3",
        ROBOT "3 7 7 7 1 2 0.5 9 9 9 0 0 0 0 0 100.25 host 3\n",
        ROBOT "0 1 2 0.5 9 9 9 0 0 0 0 100.25 host 3\n",
        ROBOT "1 2 0.5 9 9 9 0 0 0 0 100.25 host 3\n",
        FRONT ROBOT "0 1 2 0.5 9 9 9 0 0 0 0 0 100.25 host 3\n",
    };
    for (size_t i = 0; i < sizeof logs / sizeof *logs; i++) {
        scan_stream *stream = open_log(logs[i]);
        assert_int_equal(scan_count(stream), 1);
        check_three_beams(take_scan(stream));
    }
}

static void a_damaged_line_is_named_and_the_log_goes_on(void **state) {
    (void)state;
    scan_stream *stream =
        open_log("\nFLASER 3 1 x 2" ENDING "FLASER 3 1 2" ENDING
                 "FLASER 99999999999 1\nFLASER 3 0 0 0" ENDING FRONT "FLASER 3 1");
    const char *reasons[] = {"line 2: \"x\"", "line 3: 8 fields", "line 4: the number",
                             "line 5: none"};
    for (size_t i = 0; i < sizeof reasons / sizeof *reasons; i++) {
        scan_record record = take_scan(stream);
        assert_int_equal(record.points.cloud.count, 0);
        assert_contains(record.why_empty.message, reasons[i]);
    }
    check_three_beams(take_scan(stream));
    assert_contains(take_scan(stream).why_empty.message, "line 7: the line is cut off");
    assert_contains(
        refusal_of_scans("'scans': '%s'", write_scratch_text("a.csv", POINTS).text).message,
        "no FLASER");
}

// A laser in a corridor 2 m wide, driving towards the wall at its end and veering a little.
static scan_stream *corridor_log(double end, double speed, double no_return) {
    FILE *file = fopen(scratch_path("corridor.log").text, "w");
    for (int scan = 0; scan < 50; scan++) {
        fputs("FLASER 181", file);
        for (int beam = -90; beam <= 90; beam++) {
            double angle = (beam + speed * scan / 5) * DEGREE;
            double range = fmin(1 / fabs(sin(angle)), (end - speed * scan) / fabs(cos(angle)));
            fprintf(file, " %.2f", fmin(range, no_return));
        }
        fprintf(file, " %g 0 0 0 0 0 %d host 0\n", speed * scan, scan);
    }
    fclose(file);
    return open_scratch("corridor.log");
}

static void no_returns_are_told_from_far_walls(void **state) {
    (void)state;
    assert_int_equal(take_scan(corridor_log(100, 0.1, 8.19)).points.cloud.count, 181 - 15);
    assert_int_equal(take_scan(corridor_log(100, 0.1, 30)).points.cloud.count, 181 - 3);
    assert_int_equal(take_scan(corridor_log(100, 0, 50)).points.cloud.count, 181 - 3);
    for (int end = 4; end < 40; end++) {
        assert_int_equal(take_scan(corridor_log(end, 0.05, 80)).points.cloud.count, 181);
        assert_int_equal(take_scan(corridor_log(end, 0, 80)).points.cloud.count, 181);
    }
}

static void packed_logs_are_known_by_their_content(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        gzFile file = gzopen(scratch_path("gzipped").text, "ab");
        gzputs(file, FRONT);
        gzclose(file);
    }
    char packed[1024];
    unsigned size = pack_with_bzip2(FRONT, packed, sizeof packed / 2);
    memcpy(packed + size, packed, size);
    write_scratch_bytes("bzipped", packed, 2 * (size_t)size);
    for (int i = 0; i < 2; i++) {
        scan_stream *stream = open_scratch(i ? "gzipped" : "bzipped");
        assert_int_equal(scan_count(stream), 2);
        check_three_beams(take_scan(stream));
    }
    test_path cut = write_scratch_bytes("cut", packed, size - 9);
    assert_contains(refusal_of_scans("'scans': '%s'", cut.text).message, "bzip2 data is cut off");
}

// The figures of the data's README, which keeps only the readings under 40 m.
static void public_logs_give_their_published_first_scans(void **state) {
    (void)state;
    static const struct {
        const char *name;
        size_t scans, points;
        double x, y, no_return;
    } logs[] = {{"intel.clf.bz2", 13631, 165, 1.7478, -0.0270, 81},
                {"intel.gfs.log", 910, 165, 1.7685, 0.4099, 81},
                {"fr079.clf.bz2", 4934, 360, 2.6536, -0.8993, 81},
                {"aces.clf.bz2", 7374, 176, 3.2340, -0.2784, 49.99},
                {"mit-killian.clf.bz2", 17480, 180, 3.0903, -0.1769, 51}};
    for (size_t i = 0; i < sizeof logs / sizeof *logs; i++) {
        scan_stream *stream =
            scans_of("'scans': '%s'", data_path(phrase_of("carmen/%s", logs[i].name).text).text);
        assert_int_equal(scan_count(stream), logs[i].scans);
        icp_cloud first = take_scan(stream).points.cloud;
        icp_cloud near = {first.points, 0, 2};
        for (size_t j = 0; j < first.count; j++) {
            near.points[near.count] = first.points[j];
            near.count += length(first.points[j]) < 40;
        }
        assert_int_equal(near.count, logs[i].points);
        assert_near(icp_cloud_centroid(&near).x, logs[i].x, 1e-4);
        assert_near(icp_cloud_centroid(&near).y, logs[i].y, 1e-4);
        double farthest = 0;
        for (scan_record record; next_scan(stream, &record); loaded_cloud_free(&record.points)) {
            for (size_t j = 0; j < record.points.cloud.count; j++) {
                farthest = fmax(farthest, length(record.points.cloud.points[j]));
            }
        }
        assert_true(farthest < logs[i].no_return);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_give_the_order_and_the_times),
        cmocka_unit_test(other_files_are_no_frames),
        cmocka_unit_test(a_sequence_folder_works_as_it_is),
        cmocka_unit_test(every_form_of_a_laser_line_gives_the_same_scan),
        cmocka_unit_test(a_damaged_line_is_named_and_the_log_goes_on),
        cmocka_unit_test(no_returns_are_told_from_far_walls),
        cmocka_unit_test(packed_logs_are_known_by_their_content),
        cmocka_unit_test(public_logs_give_their_published_first_scans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
