// Files on their way in and out of the whole program: what is kept, and what is never lost.
#include "program.h"
#include "samples.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static loaded_cloud cloud_in(const char *name) {
    loaded_cloud loaded;
    failure error;
    if (!read_cloud(scratch_path(name).text, &loaded, &error)) {
        fail_msg("%s", error.message);
    }
    return loaded;
}

// `mode` "ab" adds a second gzip member.
static void write_gzip(const char *name, const char *mode, const char *bytes, size_t size) {
    gzFile file = gzopen(scratch_path(name).text, mode);
    assert_int_equal(gzfwrite(bytes, 1, size, file), size);
    assert_int_equal(gzclose(file), Z_OK);
}

static void every_format_can_be_gzipped(void **state) {
    (void)state;
    for (const sample *file = SAMPLES; file->name != NULL; file++) {
        phrase name = phrase_of("%s.GZ", file->name);
        write_gzip(name.text, "wb", file->bytes, 9);
        write_gzip(name.text, "ab", file->bytes + 9, file->size - 9);
        loaded_cloud loaded = cloud_in(name.text);
        assert_int_equal(loaded.cloud.count, 2);
        assert_near(loaded.cloud.points[0].y + loaded.cloud.points[1].z, 4, 0);
        loaded_cloud_free(&loaded);
    }
    assert_refused("--version > /dev/null; head -c 50 plain.PLY.GZ > cut.ply.gz; "
                   "\"$ICPLAB_PROGRAM\" inspect file=cut.ply.gz",
                   "cut off");
}

static void normals_and_times_stay_with_their_points(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"a.csv",
         "Time (s);X;Y;Z;NX;NY;NZ\n0,5;nan;0;0;1;0;0\n1700000000,123456;1;2;3;0;1;0\n;4;5;6;;;\n"},
        {"a.ply", ASCII_PLY
         "element vertex 3\n" PLY_XYZ
         "property float nx\nproperty float ny\nproperty float nz\nproperty float t\nend_header\n"
         "inf 0 0 1 0 0 0.5\n1 2 3 0 1 0 1700000000.123456\n4 5 6 nan nan nan -nan(ind)\n"},
        {"a.pcd", "FIELDS timestamp x y z normal_x normal_y normal_z\nPOINTS 3\nDATA ascii\n0.5 "
                  "nan nan nan 1 0 0\n1700000000.123456 1 2 3 0 1 0\nnan 4 5 6 nan nan nan\n"},
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        write_scratch_text(files[i][0], files[i][1]);
        loaded_cloud loaded = cloud_in(files[i][0]);
        assert_int_equal(loaded.dropped, 1);
        assert_near(loaded.normals[0].y, 1, 0);
        assert_near(loaded.times[0], 1700000000.123456, 0);
        assert_true(isnan(loaded.times[1]) && isnan(loaded.normals[1].x));
        loaded_cloud_free(&loaded);
    }
    write_scratch_text("dates.csv", "x,y,time\n1,2,2024-05-01T10:00\n3,4,2024-05-01T10:01\n");
    assert_true(cJSON_IsNull(item_at(document_of("inspect file=dates.csv"), "times")));
}

static void the_aligned_cloud_reads_back_exactly(void **state) {
    (void)state;
    write_scratch_text("far.csv", "x,y,z,nx,ny,nz,t\n500000.1,5500004.321,7,1,0,0,1700000000."
                                  "123456\n500001,5500004,8,0,0,1,2\n500000,5500006,9,0,0,1,3\n");
    loaded_cloud source = cloud_in("far.csv");
    const char *rest = "out.ply out.PCD out.csv";
    for (phrase name; take_word(&rest, &name);) {
        icp_pose pose =
            pose_of(document_of(phrase_of("icp source=far.csv target=far.csv init.rotation_deg=30 "
                                          "max_iterations=0 aligned=%s",
                                          name.text)
                                    .text));
        loaded_cloud aligned = cloud_in(name.text);
        assert_int_equal(aligned.cloud.count, 3);
        assert_near(
            distance_between(aligned.cloud.points[0], transform(pose, source.cloud.points[0])), 0,
            0);
        assert_near(aligned.normals[0].y, 0.5, 1e-15);
        assert_near(aligned.times[0], source.times[0], 0);
        loaded_cloud_free(&aligned);
    }
    loaded_cloud_free(&source);
    assert_refused("icp source=far.csv target=out.ply aligned=./far.csv", "not overwritten");
    assert_refused("icp case=good_init aligned=a.obj", "must end in");
    assert_refused("icp case=good_init --output a.ply", "aligned=FILE");
}

static void a_full_disk_or_an_interrupt_leaves_the_old_file(void **state) {
    (void)state;
    failure error;
    assert_true(make_folder(scratch_path("disk").text, &error));
    write_scratch_text("disk/old.pcd", "old");
    outcome full = experiment("--version > /dev/null; ulimit -f 8; \"$ICPLAB_PROGRAM\" icp "
                              "case=good_init_3d aligned=disk/old.pcd");
    assert_int_equal(full.status, 1);
    assert_contains(full.errors, "cannot write");
    // The target is a pipe that nobody reads, so the save waits there with its first file open.
    outcome stopped =
        experiment("--version > /dev/null; \"$ICPLAB_PROGRAM\" icp case=good_init save=saved > "
                   "/dev/null; rm saved/target.csv; mkfifo saved/target.csv; "
                   "\"$ICPLAB_PROGRAM\" icp case=outliers save=saved & until ls saved/.icplab-* > "
                   "/dev/null 2>&1; do sleep 0.02; done; "
                   "sleep 0.1; kill $!; wait $!; ls -A saved disk");
    assert_string_equal(
        stopped.output,
        "disk:\nold.pcd\n\nsaved:\naligned.csv\nsource.csv\nsummary.csv\ntarget.csv\n");
    assert_string_equal(contents(scratch_path("disk/old.pcd").text), "old");
}

static void a_lying_header_is_refused_within_256_megabytes(void **state) {
    (void)state;
#ifdef __SANITIZE_ADDRESS__
    skip(); // the sanitizer itself needs far more address space
#endif
    skip_under_qemu();
    static const sample lies[] = {
        SAMPLE("a.ply", NULL, LITTLE_PLY "element vertex 99000000\n" PLY_XYZ "end_header\nabc"),
        SAMPLE("a.pcd", NULL,
               PCD_XYZ "POINTS 99000000\nDATA binary_compressed\n\1\0\0\0\0\x71\xCF\x46x"),
        SAMPLE("a.npy", NULL,
               "\x93NUMPY\1\0\x3B\0{'descr':'<f8','fortran_order':False,'shape':(99000000,3),}"),
        SAMPLE("a.vtk", NULL, VTK "ASCII\nPOINTS 99000000 float\n1 2 3\n"),
    };
    for (size_t i = 0; i < sizeof lies / sizeof *lies; i++) {
        write_scratch_bytes(lies[i].name, lies[i].bytes, lies[i].size);
        assert_refused(
            phrase_of(
                "--version > /dev/null; ulimit -v 262144; \"$ICPLAB_PROGRAM\" inspect file=%s",
                lies[i].name)
                .text,
            i == 1 ? "cannot hold" : "cut off");
    }
    char *zeros = allocate_zeroed(1, 80 << 20);
    write_gzip("bomb.bin.gz", "wb1", zeros, 80 << 20);
    free(zeros);
    assert_refused(
        "--version > /dev/null; ulimit -v 262144; \"$ICPLAB_PROGRAM\" inspect file=bomb.bin.gz",
        "times its size");
}

static void five_floats_a_point_are_not_taken_for_four(void **state) {
    (void)state;
    float numbers[400];
    random_stream random = {1};
    for (int i = 0; i < 400; i++) {
        numbers[i] = (float)random_between(&random, i % 5 < 3 ? -20 : 0, 20);
    }
    write_scratch_bytes("five.bin", numbers, sizeof numbers);
    assert_refused("inspect file=five.bin", "not points of four floats");
}

static void headers_are_understood_or_doubted(void **state) {
    (void)state;
    static const char *const clear[] = {"# columns: x y z\n1 2 3 70\n",
                                        "# id x [m] y [m] z [m]\n7 1 2 3\n",
                                        "%time,field.x,field.y,field.z\n9,1,2,3\n",
                                        "X,Y,Elevation\n1,2,3\n",
                                        "x_m,y/m,z\xC2\xA0\n1,2,3\n",
                                        "Scan with x and y in metres\n1 2 3\n",
                                        "1\n1 2 3\n1\n1 2 3\n"};
    for (size_t i = 0; i < sizeof clear / sizeof *clear; i++) {
        write_scratch_text("clear.txt", clear[i]);
        loaded_cloud loaded = cloud_in("clear.txt");
        assert_near(distance_between(icp_cloud_centroid(&loaded.cloud), (icp_vector){1, 2, 3}), 0,
                    0);
        loaded_cloud_free(&loaded);
    }
    static const char *const doubtful[][2] = {
        {"\"\",\"V1\",\"V2\",\"V3\"\n\"1\",10,20,30\n", "no columns x and y"},
        {"0,1,2\n0.5,2,3\n", "pandas"},
        {"# id x y z\n1 10 20 30 5\n", "one name for each"},
        {"1\t2\t3\t\t9\n4\t\t6\t7\t9\n", "line 2: column 2 is empty"},
        {"1,5, 2,5, 3,5\n", "decimal marks or separators"},
        {"name,x,y\nA,1,2\n#2,4,5\n", "line 3: this may be a comment"}};
    for (size_t i = 0; i < sizeof doubtful / sizeof *doubtful; i++) {
        write_scratch_text("doubtful.txt", doubtful[i][0]);
        assert_refused("inspect file=doubtful.txt", doubtful[i][1]);
    }
}

static void a_pose_is_read_as_other_programs_write_it(void **state) {
    (void)state;
    static const char *const poses[] = {"[[1, 0, 0, 1], [0, 1, 0, 2], [0, 0, 1, 3], [0, 0, 0, 1]]",
                                        "1 0 0 1 0 1 0 2 0 0 1 3\n",
                                        "[1 0 0 1; 0 1 0 2;\n 0 0 1 3;\n 0 0 0 1]"};
    for (size_t i = 0; i < sizeof poses / sizeof *poses; i++) {
        write_scratch_text("pose.txt", poses[i]);
        assert_same_pose(pose_of(document_of(
                             "icp case=good_init_3d max_iterations=0 rivals=false init=pose.txt")),
                         shift_by(1, 2, 3), 0);
    }
}

static void a_parameter_file_may_have_a_title_and_comments(void **state) {
    (void)state;
    write_scratch_text("noted.json",
                       "\xEF\xBB\xBFMy run, 3 May\r\n\r\n{ // the \"case\"\r\n\"case\": "
                       "\"outliers\", # one\r\n/* two\r\n*/ \"threshold\": 0.5}\r\n");
    assert_string_equal(experiment("icp --parameters @noted.json").output,
                        experiment("icp case=outliers threshold=0.5").output);
    write_scratch_text("comma.json", "# title\n{\"case\": \"a#b//c\",\n}");
    assert_refused("icp --parameters @comma.json", "line 3");
    assert_refused("icp --parameters @comma.json", "no comma may follow");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_can_be_gzipped),
        cmocka_unit_test(normals_and_times_stay_with_their_points),
        cmocka_unit_test(the_aligned_cloud_reads_back_exactly),
        cmocka_unit_test(a_full_disk_or_an_interrupt_leaves_the_old_file),
        cmocka_unit_test(a_lying_header_is_refused_within_256_megabytes),
        cmocka_unit_test(five_floats_a_point_are_not_taken_for_four),
        cmocka_unit_test(headers_are_understood_or_doubted),
        cmocka_unit_test(a_pose_is_read_as_other_programs_write_it),
        cmocka_unit_test(a_parameter_file_may_have_a_title_and_comments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
