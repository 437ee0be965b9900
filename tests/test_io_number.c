// Numbers to text and back, judged by the C library.
#include "support.h"

#include "io/io.h"
#include "io/number.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static uint64_t next_random(uint64_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 7;
    *state ^= *state << 17;
    return *state;
}

static void check_against_strtod(const char *text) {
    double expected = strtod(text, NULL);
    double alone = NAN;
    assert_true(parse_number(span_of(text), &alone));
    char line[640];
    snprintf(line, sizeof line, "%s\n", text);
    line_reader lines = {.rest = span_of(line)};
    double in_row = NAN;
    assert_true(next_plain_row(&lines, (plain_row){',', 1, 1}, &in_row));
    if (alone != expected || in_row != expected || !signbit(alone) != !signbit(expected)) {
        fail_msg("%s gives %a and %a, not %a", text, alone, in_row, expected);
    }
}

static void hard_cases_round_as_strtod_does(void **state) {
    (void)state;
    const char *const texts[] = {"0",
                                 "-0",
                                 "+1",
                                 "1.",
                                 ".5",
                                 "1e22",
                                 "1e23",
                                 "1E-22",
                                 "1e-23",
                                 "9007199254740993",
                                 "9007199254740995",
                                 "4503599627370496.5",
                                 "4503599627370497.5",
                                 "4503599627370496.501",
                                 "9999999999999999999",
                                 "18446744073709551616",
                                 "1.7976931348623157e308",
                                 "1e309",
                                 "4.9e-324",
                                 "2.2250738585072011e-308",
                                 "1e-999999999999",
                                 "0e999999999999",
                                 "0.000000000000000000000000000001",
                                 "9007199254740993.00000000000000000001"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        check_against_strtod(texts[i]);
    }
}

static void random_decimals_round_as_strtod_does(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < 200000; trial++) {
        char text[64] = "-";
        size_t length = next_random(&seed) % 2;
        uint64_t digits = 1 + next_random(&seed) % 21;
        uint64_t point = next_random(&seed) % (digits + 1);
        for (uint64_t i = 0; i < digits; i++) {
            if (i == point) {
                text[length++] = '.';
            }
            text[length++] = (char)('0' + next_random(&seed) % 10);
        }
        if (trial % 2 == 0) {
            snprintf(text + length, sizeof text - length, "e%d", (int)(seed % 61) - 30);
        }
        check_against_strtod(text);
    }
}

static void other_text_is_no_number(void **state) {
    (void)state;
    const char *const texts[] = {"",   "-",    ".",   "e5",  "1e",  "1e+", "1.2.3",
                                 "1f", "0x10", "--1", "1 2", "1,5", "1,",  "nano"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        double number = 0;
        assert_false(parse_number(span_of(texts[i]), &number));
    }
}

static void numbers_are_written_briefly(void **state) {
    (void)state;
    char text[NUMBER_TEXT_SIZE];
    assert_string_equal(format_number(-0.0, text), "0");
    assert_string_equal(format_number(-120, text), "-120");
    assert_string_equal(format_number(999999999999999, text), "999999999999999");
    assert_string_equal(format_number(1e15, text), "1e+15");
    assert_string_equal(format_number(0.1, text), "0.1");
    assert_string_equal(format_number(0.1 + 0.2, text), "0.30000000000000004");
    assert_string_equal(format_number(5500004.321, text), "5500004.321");
    assert_string_equal(format_number(1700000000.123456, text), "1700000000.123456");
    assert_string_equal(format_number(-DBL_MAX, text), "-1.7976931348623157e+308");
}

static void written_numbers_read_back(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int trial = 0; trial < 20000; trial++) {
        int range = trial % 2 == 0 ? 60 : 1020;
        int exponent = (int)(next_random(&seed) % (uint64_t)(2 * range)) - range - 53;
        double number = ldexp((double)(next_random(&seed) >> 11), exponent);
        char text[NUMBER_TEXT_SIZE];
        assert_near(strtod(format_number(number, text), NULL), number, 0);
    }
}

static void assert_written_as_by_printf(double number) {
    char expected[400];
    int precision = 15;
    do {
        snprintf(expected, sizeof expected, "%.*g", precision++, number);
    } while (strtod(expected, NULL) != number);
    char text[NUMBER_TEXT_SIZE];
    assert_string_equal(format_number(number, text), expected);
}

static void digits_are_those_of_printf(void **state) {
    (void)state;
    for (int power = -60; power <= 60; power++) {
        const double edges[] = {ldexp(1, power), pow(10, power)};
        for (int i = 0; i < 2; i++) {
            assert_written_as_by_printf(-edges[i]);
            assert_written_as_by_printf(nextafter(edges[i], 0));
            assert_written_as_by_printf(nextafter(edges[i], INFINITY));
        }
    }
    uint64_t seed = 3;
    for (int trial = 0; trial < 30000; trial++) {
        double whole = (double)(1 + (next_random(&seed) >> (11 + trial % 50)));
        assert_written_as_by_printf(ldexp(whole, -(int)(next_random(&seed) % 110))); // with ties
        assert_written_as_by_printf(whole / pow(10, (double)(next_random(&seed) % 23)));
    }
}

static void the_locale_changes_nothing(void **state) {
    (void)state;
    if (setlocale(LC_NUMERIC, "de_DE.UTF-8") == NULL) {
        skip();
    }
    char text[NUMBER_TEXT_SIZE];
    format_number(1.5e-30, text);
    double number = 0;
    bool parsed = parse_number(span_of("1.5e-30"), &number);
    setlocale(LC_NUMERIC, "C");
    assert_string_equal(text, "1.5e-30");
    assert_true(parsed && number == 1.5e-30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_cases_round_as_strtod_does),
        cmocka_unit_test(random_decimals_round_as_strtod_does),
        cmocka_unit_test(other_text_is_no_number),
        cmocka_unit_test(numbers_are_written_briefly),
        cmocka_unit_test(written_numbers_read_back),
        cmocka_unit_test(digits_are_those_of_printf),
        cmocka_unit_test(the_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
