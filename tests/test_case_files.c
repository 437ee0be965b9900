// A teacher's own case file: its shapes, its sensor, and its mistakes.
#include "results.h"

// Single quotes stand for double ones, which keeps the JSON below readable.
static test_path write_case(const char *json) {
    phrase text = {""};
    for (; *json != '\0'; json++) {
        append(&text, "%c", *json == '\'' ? '"' : *json);
    }
    return write_scratch_text("own.json", text.text);
}

static const cJSON *points_of(const char *fields) {
    phrase json = {""};
    append(&json, "{'scene': {%s}}", fields);
    const cJSON *result = icp("case=%s trace=true max_iterations=0 rivals=false drop_piles=false",
                              write_case(json.text).text);
    return item_at(result, "trace.target");
}

// Checks the count, and that `measure` has the same value at every point.
static void check_points(const cJSON *points, int count, double (*measure)(icp_vector),
                         double value) {
    assert_int_equal(cJSON_GetArraySize(points), count);
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, points) {
        icp_vector point;
        json_read_vector(item, &point);
        assert_near(measure(point), value, 1e-12);
    }
}

static double from_centre(icp_vector point) {
    return distance_between(point, (icp_vector){0.5, 0, 0});
}

static double from_axis(icp_vector point) {
    return hypot(point.x - 0.5, point.y);
}

static double box_norm(icp_vector point) {
    return fmax(fabs(point.x), fmax(fabs(point.y), fabs(point.z)));
}

static void shapes_are_sampled_on_their_surfaces(void **state) {
    (void)state;
    check_points(points_of("'dimension':3,'shapes':[{'shape':'sphere','centre':[0.5,0,0],'radius':"
                           "2,'spacing':0.5}]"),
                 201, from_centre, 2);
    check_points(points_of("'dimension':3,'spacing':0.5,'shapes':[{'shape':'cylinder','centre':[0."
                           "5,0,0],'radius':2,'height':1}]"),
                 75, from_axis, 2);
    check_points(points_of("'dimension':3,'spacing':0.5,'shapes':[{'shape':'box','from':[-1,-1,-1],"
                           "'to':[1,1,1]}]"),
                 150, box_norm, 1);
    const cJSON *arc = points_of("'dimension':2,'shapes':[{'shape':'arc','centre':[0.5,0],'radius':"
                                 "2,'from_deg':270,'to_deg':90,'points':7}]");
    check_points(arc, 7, from_centre, 2);
    assert_near(number_at(arc, "3.0"), 2.5, 1e-12);
    assert_near(number_at(arc, "6.1"), 2, 1e-12);
    const cJSON *scatter = points_of(
        "'dimension':2,'shapes':[{'shape':'scatter','from':[1,5],'to':[2,7],'points':9}]");
    assert_near(number_at(scatter, "8.0"), 1.5, 0.5);
    assert_near(number_at(scatter, "8.1"), 6, 1);
}

static void a_sensor_sees_the_nearest_surface_in_range(void **state) {
    (void)state;
    check_points(
        points_of("'dimension':3,'sensor':{'beams':20,'range':9},'shapes':[{'shape':'box','from':[-"
                  "1,-1,-1],'to':[1,1,1]},{'shape':'sphere','centre':[0,0,0],'radius':3}]"),
        320, box_norm, 1);
    check_points(points_of("'dimension':3,'sensor':{'beams':20,'range':9},'shapes':[{'shape':'"
                           "sphere','centre':[0.5,0,0],'radius':2}]"),
                 320, from_centre, 2);
    check_points(points_of("'dimension':3,'sensor':{'beams':20,'range':9},'shapes':[{'shape':'"
                           "cylinder','centre':[0.5,0,0],'radius':2,'height':5}]"),
                 160, from_axis, 2);
    check_points(points_of("'dimension':2,'sensor':{'beams':181,'field_of_view_deg':180,'range':2},"
                           "'shapes':[{'shape':'arc','centre':[0,0],'radius':1,'from_deg':-10.5,'"
                           "to_deg':20.5},{'shape':'arc','centre':[0,0],'radius':3}]"),
                 31, length, 1);
}

static void files_are_found_beside_the_case(void **state) {
    (void)state;
    icp_cloud target = corner_cloud(200, 2, 1);
    cloud_arguments(moved_cloud(target, shift_by(-0.02, 0, 0)), target);
    test_path path =
        write_case("{'lesson':'A \\'quoted\\' "
                   "word','parameters':{'source':'a.csv','target':'b.csv','method':'gicp'}}");
    const cJSON *result = icp("case=%s", path.text);
    assert_same_pose(pose_of(result), shift_by(0.02, 0, 0), 1e-6);
    assert_string_equal(text_at(result, "case.lesson"), "A \"quoted\" word");
    assert_contains(refusal("case=%s remedy=true", path.text).message,
                    "remedy: this case has none");
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"{'leson':'x'}", "own.json: unknown key \"leson\"; did you mean \"lesson\"?"},
        {"{\n'title' 'x'}", "line 2, column 9"},
        {"{'parameters':{'trim':2}}", "parameters: trim: must be"},
        {"{'parameters':{'save':'here'}}", "a case cannot set save"},
        {"{'scene':{'shapes':[]}}", "dimension is missing"},
        {"{'scene':{'dimension':2,'shapes':[{'shape':'segmnt'}]}}",
         "shape 1: unknown shape \"segmnt\""},
        {"{'scene':{'dimension':2,'shapes':[7]}}", "shape 1"},
        {"{'scene':{'dimension':2,'shapes':[{'shape':'box','from':[0,0]}]}}", "to is missing"},
        {"{'scene':{'dimension':2,'shapes':[{'shape':'box','from':[0,0],'to':[1,1,1]}]}}",
         "to: must have 2"},
        {"{'scene':{'dimension':2,'shapes':[{'shape':'sphere','centre':[0,0],'radius':1}]}}",
         "dimension 3"},
        {"{'scene':{'dimension':3,'shapes':[{'shape':'sphere','centre':[0,0,0],'radius':1e9}]}}",
         "limit"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        assert_contains(refusal("case=%s", write_case(rows[i][0]).text).message, rows[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_are_sampled_on_their_surfaces),
        cmocka_unit_test(a_sensor_sees_the_nearest_surface_in_range),
        cmocka_unit_test(files_are_found_beside_the_case),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
