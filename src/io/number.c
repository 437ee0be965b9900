#include "io/number.h"

#include "io/io.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_NUMBER_LENGTH = 500, // printf's %f needs 316 characters for the largest double
    MAX_WHOLE_DIGITS = 19,   // that always fit 64 bits
    MAX_EXACT_POWER = 22,    // of ten in a double
};

static const double POWERS_OF_TEN[MAX_EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

// The number significand * 10^exponent, where the significand is `digits` without their mark.
typedef struct {
    span digits;
    uint64_t significand; // has wrapped around if digit_count > MAX_WHOLE_DIGITS
    int digit_count, exponent;
} decimal;

// Appends a run of digits to *value, and returns how many there were.
static int take_digits(span *text, uint64_t *value) {
    const char *at = text->begin;
    uint64_t sum = *value;
    for (; at < text->end && is_digit(*at); at++) {
        sum = sum * 10 + (uint64_t)(*at - '0');
    }
    int count = (int)(at - text->begin);
    *value = sum;
    text->begin = at;
    return count;
}

// Returns whether the sign is a minus.
static bool take_sign(span *text) {
    if (is_empty(*text)) {
        return false;
    }
    char first = *text->begin;
    text->begin += (first == '-') | (first == '+');
    return first == '-';
}

bool parse_count(span text, uint64_t *count) {
    *count = 0;
    return span_length(text) <= MAX_WHOLE_DIGITS && take_digits(&text, count) > 0 && is_empty(text);
}

static bool add_exponent(span text, decimal *number) {
    if (*text.begin != 'e' && *text.begin != 'E') {
        return false;
    }
    text.begin++;
    bool negative = take_sign(&text);
    uint64_t size = 0;
    bool valid = parse_count(text, &size);
    int capped = size < 9999 ? (int)size : 9999; // far beyond the range of doubles
    number->exponent += negative ? -capped : capped;
    return valid;
}

static bool scan_decimal(span text, decimal *number, char *mark) {
    *number = (decimal){.digits = text};
    int before = take_digits(&text, &number->significand);
    int after = 0;
    if (!is_empty(text) && (*text.begin == '.' || *text.begin == ',')) {
        *mark = *text.begin++;
        after = take_digits(&text, &number->significand);
    }
    number->digits.end = text.begin;
    number->digit_count = before + after;
    number->exponent = -after;
    bool has_digits = *mark == ',' ? before > 0 && after > 0 : before + after > 0;
    return has_digits && (is_empty(text) || add_exponent(text, number));
}

// strtod expects the locale's decimal mark, so it is given the number without one.
static double convert_with_strtod(const decimal *number) {
    char text[MAX_NUMBER_LENGTH + 16];
    size_t length = 0;
    for (const char *at = number->digits.begin; at < number->digits.end; at++) {
        if (is_digit(*at)) {
            text[length++] = *at;
        }
    }
    snprintf(text + length, sizeof text - length, "e%d", number->exponent);
    return strtod(text, NULL);
}

static double convert(const decimal *number) {
    if (number->digit_count > MAX_WHOLE_DIGITS || abs(number->exponent) > MAX_EXACT_POWER) {
        return convert_with_strtod(number);
    }
    // Both operands are exact, so the one operation rounds correctly.
    if (number->significand <= UINT64_C(1) << 53) {
        double significand = (double)number->significand;
        double power = POWERS_OF_TEN[abs(number->exponent)];
        return number->exponent < 0 ? significand / power : significand * power;
    }
    return convert_with_strtod(number);
}

bool parse_marked_number(span text, double *number, char *mark) {
    *mark = '\0';
    double sign = take_sign(&text) ? -1 : 1;
    decimal scanned;
    if (span_length(text) <= MAX_NUMBER_LENGTH && scan_decimal(text, &scanned, mark)) {
        *number = sign * convert(&scanned);
        return true;
    }
    bool infinite = is_word(text, "inf") || is_word(text, "infinity");
    *number = infinite ? sign * INFINITY : NAN;
    return infinite || is_word(text, "nan");
}

bool parse_number(span text, double *number) {
    char mark = '\0';
    return parse_marked_number(text, number, &mark) && mark != ',';
}

bool read_number(span text, size_t line, double *number, failure *error) {
    return parse_number(text, number) ||
           REFUSE(error, "line %zu: \"%s\" is not a number", line, excerpt(text).text);
}

static void format_whole_number(int64_t number, char *text) {
    char digits[NUMBER_TEXT_SIZE];
    int count = 0;
    for (int64_t rest = llabs(number); rest > 0 || count == 0; rest /= 10) {
        digits[count++] = (char)('0' + rest % 10);
    }
    if (number < 0) {
        *text++ = '-';
    }
    while (count > 0) {
        *text++ = digits[--count];
    }
    *text = '\0';
}

char *format_number(double number, char text[NUMBER_TEXT_SIZE]) {
    if (fabs(number) < 1e15 && number == (double)(int64_t)number) {
        format_whole_number((int64_t)number, text);
        return text;
    }
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(text, NUMBER_TEXT_SIZE, "%.*g", precision, number);
        char *comma = strchr(text, ','); // from the locale of a program that embeds this code
        if (comma != NULL) {
            *comma = '.';
        }
        double read_back = 0;
        if (parse_number(span_of(text), &read_back) && read_back == number) {
            break;
        }
    }
    return text;
}
