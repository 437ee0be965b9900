// What the names of scan files say: their order, and often their times.
#include "io/number.h"
#include "io/trajectory.h"
#include "run/scan_folder.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

typedef struct {
    span whole, fraction;
} numeral;

static span take_digits(const char **at) {
    const char *begin = *at;
    *at += strspn(begin, DIGITS);
    return (span){begin, *at};
}

static numeral take_numeral(const char **at) {
    span whole = take_digits(at);
    *at += **at == '.' && is_digit((*at)[1]);
    return (numeral){whole, take_digits(at)};
}

// The digit at this power of ten.
static int digit_at(numeral number, ptrdiff_t power) {
    span part = power >= 0 ? number.whole : number.fraction;
    ptrdiff_t index = power >= 0 ? part.end - part.begin - 1 - power : -power - 1;
    return index >= 0 && index < part.end - part.begin ? part.begin[index] : '0';
}

// Digit by digit, since a double cannot tell nanoseconds since 1970 apart.
static int compare_numerals(numeral a, numeral b) {
    ptrdiff_t power = (ptrdiff_t)(span_length(a.whole) + span_length(b.whole));
    ptrdiff_t lowest = -(ptrdiff_t)(span_length(a.fraction) + span_length(b.fraction));
    while (power > lowest && digit_at(a, power) == digit_at(b, power)) {
        power--;
    }
    return digit_at(a, power) - digit_at(b, power);
}

int compare_naturally(const char *first, const char *second) {
    int order = 0;
    for (const char *a = first, *b = second; order == 0 && (*a != '\0' || *b != '\0');) {
        if (is_digit(*a) && is_digit(*b)) {
            order = compare_numerals(take_numeral(&a), take_numeral(&b));
        } else {
            order = tolower((unsigned char)*a++) - tolower((unsigned char)*b++);
        }
    }
    return order != 0 ? order : strcmp(first, second);
}

// The longest number in the name, or NaN. ROS tools write seconds_nanoseconds.
static double stamp_in_name(const char *name, bool *has_fraction) {
    enum { NANOSECOND_DIGITS = 9 };
    double stamp = NAN;
    size_t longest = 0;
    for (const char *at = strpbrk(name, DIGITS); at != NULL; at = strpbrk(at, DIGITS)) {
        numeral number = take_numeral(&at);
        span text = {number.whole.begin, at};
        double nanoseconds = 0;
        if (span_length(text) > longest && parse_number(text, &stamp)) {
            longest = span_length(text);
            *has_fraction = !is_empty(number.fraction);
            if (!*has_fraction && longest > NANOSECOND_DIGITS && (*at == '_' || *at == '-') &&
                strspn(at + 1, DIGITS) == NANOSECOND_DIGITS &&
                parse_number((span){at + 1, at + 1 + NANOSECOND_DIGITS}, &nanoseconds)) {
                stamp += nanoseconds / 1e9;
            }
        }
    }
    return stamp;
}

// Ticks per second of stamps that count from 1970, or in nanoseconds from anywhere; else 0.
static double ticks_per_second(const double *stamps, size_t count) {
    static const double TICKS[] = {1, 1e3, 1e6, 1e9};
    double step = count > 1 ? (stamps[count - 1] - stamps[0]) / (double)(count - 1) : 0;
    for (size_t i = 0; i < sizeof TICKS / sizeof *TICKS; i++) {
        if (stamps[0] / TICKS[i] > 9e8 && stamps[0] / TICKS[i] < 2e9 && step / TICKS[i] < 1e4) {
            return TICKS[i];
        }
    }
    return step >= 5e6 ? 1e9 : 0;
}

// Returns whether the stamps showed their unit.
static bool convert_to_seconds(double *stamps, size_t count) {
    double ticks = ticks_per_second(stamps, count);
    for (size_t i = 0; ticks > 0 && i < count; i++) {
        stamps[i] /= ticks;
    }
    return ticks > 0;
}

static bool times_from_names(const listing *files, double *times) {
    bool any_fraction = false;
    for (size_t i = 0; i < files->count; i++) {
        bool has_fraction = false;
        times[i] = stamp_in_name(files->names[i], &has_fraction);
        any_fraction |= has_fraction;
        if (!isfinite(times[i]) || (i > 0 && times[i] <= times[i - 1])) {
            return false;
        }
    }
    return convert_to_seconds(times, files->count) || any_fraction;
}

static bool times_from_file(const char *path, icp_trajectory *stamps, cJSON *notes) {
    failure error;
    if (!read_times(path, stamps, &error)) {
        add_note(notes, phrase_of("Not used: %s.", error.message));
        return false;
    }
    convert_to_seconds(stamps->times, stamps->count);
    return true;
}

double *find_scan_times(const scan_folder *folder, cJSON *notes) {
    size_t count = folder->files.count;
    icp_trajectory stamps = {.times = allocate_zeroed(count, sizeof(double)), .count = count};
    phrase path = find_companion(folder, TIMES_FILE);
    if ((path.text[0] != '\0' && times_from_file(path.text, &stamps, notes)) ||
        times_from_names(&folder->files, stamps.times)) {
        return stamps.times;
    }
    free(stamps.times);
    return NULL;
}
