// Clouds and matrices in text as people and spreadsheets save it.
#include "support.h"

#include "core/statistics.h"
#include "io/io.h"

#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct {
    const char *text, *message;
} refusal;

// Every text holds the points (1.5, -2, 3) and (4, 5.25, 6), or their first two coordinates.
static void check_points(const char *const *texts, size_t count, int columns) {
    for (size_t i = 0; i < count; i++) {
        loaded_cloud loaded;
        failure error;
        if (!read_cloud(write_scratch_text("cloud.CSV", texts[i]).text, &loaded, &error)) {
            fail_msg("%s\n%s", texts[i], error.message);
        }
        const icp_vector expected[] = {{1.5, -2, columns == 3 ? 3 : 0},
                                       {4, 5.25, columns == 3 ? 6 : 0}};
        assert_int_equal(loaded.cloud.count, 2);
        assert_int_equal(loaded.columns, columns);
        assert_int_equal(loaded.cloud.dimension, columns);
        assert_memory_equal(loaded.cloud.points, expected, sizeof expected);
        loaded_cloud_free(&loaded);
    }
}

static void separators_and_line_endings(void **state) {
    (void)state;
    const char *const texts[] = {
        "1.5,-2,3\n4,5.25,6\n",
        "1.5 , -2 , 3\r\n4 , 5.25 , 6",
        "1.5;-2;3\r4;5.25;6\r",
        "1.5\t-2\t3\n4\t\t5.25\t6\t\n",
        "  1.5   -2 3 \n\n \n4 5.25 +6e0\n",
        "1.5,\t-2,\t3\n4,\t5.25,\t6\n",
        "1,5;-2;3\n4;5,25;6\n",
        "1,5 -2,0 3,0\n4,0 5,25 6,0\n",
        "1,5\t-2\t3\n4\t5,25\t6\n",
        "\"1,5\",\"-2\",3\n4,\"5,25\",6\n",
        "\xEF\xBB\xBF\"1.5\",\xE2\x88\x92\x32,3\n4,5.25,6\n",
        ",,,,\n,1.5,-2,3,\n,,,,\n,4,5.25,6,\n",
    };
    check_points(texts, COUNT(texts), 3);
}

static void headers_titles_and_comments(void **state) {
    (void)state;
    const char *const texts[] = {
        "Z,id,X,y\n3,7,1.5,-2\n6,8,4,5.25\n",
        "name,x (m),y (m),z [m]\n\"a, \"\"b\"\"\",1.5,-2,3\n,4,5.25,6\n",
        "x,y,z,name\n1.5,-2,3,room 4 5 6 7 8\n4,5.25,6,\n",
        "point id\tx\ty\tz\n\t1.5\t-2\t3\nb c\t4\t5.25\t6\n",
        "Scan 12,,\n2024-01-02\n\nx,y,z\n1.5,-2,3\n4,5.25,6\n",
        "sep=;\nx;y;z\n1,5;-2;3\n4;5,25;6\n",
        "Scan of room 12\n1.5,-2,3\n4,5.25,6\n",
        "# y x z\n-2 1.5 3\n5.25 4 6\n",
        "//X,Y,Z,R\n2\n1.5,-2,3,0\n4,5.25,6,0\n",
        "# the x and y are in metres\n1.5 -2 3 # first\n% 7 8 9\n4 5.25 6\n// end",
        "2\n1.5 -2 3 10 20\n4 5.25 6 30 40\n",
    };
    check_points(texts, COUNT(texts), 3);
}

static void two_columns_make_a_flat_cloud(void **state) {
    (void)state;
    const char *const texts[] = {"1.5 , -2\n4 , 5.25\n", "1,5 -2\n4 5,25\n", "1,5;-2\n4;5,25\n",
                                 "x,y,intensity\n1.5,-2,7\n4,5.25,8\n"};
    check_points(texts, COUNT(texts), 2);
}

static void doubtful_clouds_are_refused(void **state) {
    (void)state;
    const refusal cases[] = {
        {"1.5,2,3\n4,5,6\n7,8\n", "line 3: expected 3 columns as on line 1, but found 2"},
        {"1.5 2\n4 5 6\n", "line 2: expected 2 columns"},
        {"1.5,2,\n4,5,6\n", "line 2: expected 2 columns"},
        {",2,3\n4,5,6\n", "line 1: column 1 is empty"},
        {"1.5,2,3\r\n4,,6\r\n", "line 2: column 2 is empty"},
        {"1.5,2,3\n4,5,6x\n", "line 2: \"6x\" in column 3 is not a number"},
        {"1.5,2,3\n#N/A,5,6\n", "line 2: \"#N/A\" in column 1"},
        {"1.O,2,3\n4,5,6\n", "line 1: \"1.O,2,3\" is not a row of numbers"},
        {"1.02.0 3.0\n4 5 6\n", "line 1: \"1.02.0 3.0\" is not a row of numbers"},
        {"x,y,z\nnone,2,3\n4,5,6\n", "line 2: \"none\" in column 1"},
        {"x,y,z\n1,5,2,5,3,5\n", "line 2: expected 3 columns as on line 1, but found 6"},
        {"x,y,x\n1,2,3\n", "line 1: the header names x, y or z twice"},
        {"id,east,north\n1,2,3\n", "line 1: the header has no columns x and y"},
        {"a,1,2,3\nb,4,5,6\n", "line 1: \"a,1,2,3\" does not start with two numbers"},
        {"1.5;2;3\n1,5;2;3\n", "use one decimal mark"},
        {"1,234\t2\t3\n", "line 1: a comma as in 1,234 may mark decimals or thousands"},
        {"1 234,5\t2 345,5\t3\n", "line 1: \"1 234,5"},
        {"3\n1 2 3\n4 5 6\n", "line 1: the count is 3, but 2 rows follow"},
        {"x,y,z\n", "no rows of numbers"},
        {"nan,1,2\n1,inf,2\n", "no points with finite coordinates"},
        {"\xFF\xFEx", "UTF-16"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        loaded_cloud loaded;
        failure error;
        assert_false(
            read_cloud(write_scratch_text("bad.txt", cases[i].text).text, &loaded, &error));
        assert_contains(error.message, "bad.txt: ");
        assert_contains(error.message, cases[i].message);
        assert_true(error.bad_input);
    }
}

static void unusable_points_are_dropped_and_counted(void **state) {
    (void)state;
    test_path path = write_scratch_text("holes.xyz", "NaN 1 1\n1 2 0\n1 -inf 1\n1 1 1e101\n3 4 0");
    loaded_cloud loaded;
    failure error;
    assert_true(read_cloud(path.text, &loaded, &error));
    assert_int_equal(loaded.dropped, 3);
    assert_int_equal(loaded.cloud.count, 2);
    assert_int_equal(loaded.columns, 3);
    assert_int_equal(loaded.cloud.dimension, 2);
    assert_near(loaded.cloud.points[1].x, 3, 0);
    loaded_cloud_free(&loaded);
}

static void written_clouds_read_back(void **state) {
    (void)state;
    icp_vector points[1000];
    random_stream random = {123};
    for (int dimension = 2; dimension <= 3; dimension++) {
        for (size_t i = 0; i < COUNT(points); i++) {
            points[i] = (icp_vector){5500000 + random_between(&random, 0, 1),
                                     -1e-7 * random_between(&random, 0, 1),
                                     dimension == 3 ? random_between(&random, 0, 1) : 0};
        }
        test_path path = scratch_path("written.csv");
        output_file file;
        failure error;
        loaded_cloud loaded;
        assert_true(output_open(path.text, &file, &error));
        write_cloud(file.stream, path.text,
                    &(loaded_cloud){.cloud = {points, COUNT(points), dimension}}, NULL);
        assert_true(output_commit(&file, &error));
        assert_true(read_cloud(path.text, &loaded, &error));
        assert_int_equal(loaded.columns, dimension);
        assert_int_equal(loaded.cloud.count, COUNT(points));
        assert_memory_equal(loaded.cloud.points, points, sizeof points);
        loaded_cloud_free(&loaded);
    }
}

static void matrices_in_any_spelling(void **state) {
    (void)state;
    const char *const texts[] = {
        "0 -1 1.5\n1 0 2\n",
        "Pose\r\n0;-1;1,5\r\n1;0;2\r\n",
        "a,b,t\n0,-1,1.5\n1,0,2",
        "[[ 0.  -1.   1.5]\n [ 1.   0.   2. ]]\n",
        "array([[ 0. , -1. ,  1.5],\n       [ 1. ,  0. ,  2. ]])\n",
        "[\n  [0, -1, 1.5],\n  [1, 0, 2]\n]\n",
    };
    const double expected[4][4] = {{0, -1, 1.5}, {1, 0, 2}};
    for (size_t i = 0; i < COUNT(texts); i++) {
        small_matrix matrix;
        failure error;
        assert_true(read_matrix(write_scratch_text("pose", texts[i]).text, &matrix, &error));
        assert_int_equal(matrix.rows, 2);
        assert_int_equal(matrix.columns, 3);
        assert_memory_equal(matrix.at, expected, sizeof expected);
    }
}

static void doubtful_matrices_are_refused(void **state) {
    (void)state;
    const refusal cases[] = {
        {"1 0 0\n", "at least 2 rows"},
        {"1 0\n1 0\n1 0\n1 0\n1 0\n", "line 5: a matrix has at most 4 rows"},
        {"1 0 0 0 1 0 0 0 1\n", "line 1: a matrix has at most"},
        {"1 0 0\n0 1\n", "line 2: expected 3 columns"},
        {"1 0 0\n0 1 nan\n", "line 2: column 3 is not finite"},
        {"l 0 0\n0 1 0\n0 0 1\n", "line 1: \"l 0 0\" is not a row"},
        {"T = [[1 0 0]\n[0 1 0]\n[0 0 1]]\n", "line 1: "},
        {"pose = np.array([[1, 0, 0],\n[0, 1, 0],\n[0, 0, 1]])\n", "line 1: "},
        {"", "no rows"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        small_matrix matrix;
        failure error;
        assert_false(read_matrix(write_scratch_text("pose", cases[i].text).text, &matrix, &error));
        assert_contains(error.message, "pose: ");
        assert_contains(error.message, cases[i].message);
        assert_true(error.bad_input);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separators_and_line_endings),
        cmocka_unit_test(headers_titles_and_comments),
        cmocka_unit_test(two_columns_make_a_flat_cloud),
        cmocka_unit_test(doubtful_clouds_are_refused),
        cmocka_unit_test(unusable_points_are_dropped_and_counted),
        cmocka_unit_test(written_clouds_read_back),
        cmocka_unit_test(matrices_in_any_spelling),
        cmocka_unit_test(doubtful_matrices_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
