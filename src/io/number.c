#include "io/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DIGITS = 500,      // printf's %f writes 315 for the largest double
    MAX_WHOLE_DIGITS = 19, // that always fit 64 bits
    MAX_EXACT_POWER = 22,  // of ten in a double
};

static const char TYPESET_MINUS[] = "\xE2\x88\x92"; // U+2212, in numbers pasted from a paper

static const double POWERS_OF_TEN[MAX_EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

// The number significand * 10^exponent, where the significand is `digits` without their mark.
typedef struct {
    span digits;
    uint64_t significand; // has wrapped around if digit_count > MAX_WHOLE_DIGITS
    size_t digit_count;
    int exponent;
} decimal;

// Appends a run of digits to *value, and returns how many there were.
static inline size_t take_digits(span *text, uint64_t *value) {
    const char *begin = text->begin;
    for (; !is_empty(*text) && is_digit(*text->begin); text->begin++) {
        *value = *value * 10 + (uint64_t)(*text->begin - '0');
    }
    return (size_t)(text->begin - begin);
}

static inline bool take_character(span *text, char character) {
    if (is_empty(*text) || *text->begin != character) {
        return false;
    }
    text->begin++;
    return true;
}

// Returns 1 or -1. Signs come at random, so this avoids a branch on them.
static inline int take_sign(span *text) {
    if (is_empty(*text)) {
        return 1;
    }
    int negative = *text->begin == '-';
    text->begin += negative | (*text->begin == '+');
    return 1 - 2 * negative;
}

bool parse_count(span text, uint64_t *count) {
    *count = 0;
    return span_length(text) <= MAX_WHOLE_DIGITS && take_digits(&text, count) > 0 && is_empty(text);
}

// Takes a number without a sign from the start of the text.
// Inlining keeps the text and the number in registers, which compilers do not see by themselves.
__attribute__((always_inline)) static inline bool take_decimal(span *text, char mark,
                                                               decimal *number) {
    *number = (decimal){.digits = *text};
    size_t before = take_digits(text, &number->significand);
    size_t after = take_character(text, mark) ? take_digits(text, &number->significand) : 0;
    number->digits.end = text->begin;
    number->digit_count = before + after;
    if (number->digit_count == 0 || number->digit_count > MAX_DIGITS) {
        return false;
    }
    number->exponent = -(int)after;
    if (!take_character(text, 'e') && !take_character(text, 'E')) {
        return true;
    }
    int sign = take_sign(text);
    uint64_t size = 0;
    size_t length = take_digits(text, &size);
    number->exponent += sign * (size < 9999 ? (int)size : 9999); // far beyond any double
    return length > 0 && length <= MAX_WHOLE_DIGITS;
}

// strtod expects the locale's decimal mark, so it is given the number without one.
static double convert_with_strtod(span digits, int exponent) {
    char text[MAX_DIGITS + 16];
    size_t length = 0;
    for (const char *at = digits.begin; at < digits.end; at++) {
        if (is_digit(*at)) {
            text[length++] = *at;
        }
    }
    snprintf(text + length, sizeof text - length, "e%d", exponent);
    return strtod(text, NULL);
}

#ifdef __SIZEOF_INT128__
// significand / 10^places for a significand too long for a double, as written with %.17g.
// 10^n is 5^n 2^n, so this divides by 5^n in integers and leaves the powers of two to ldexp.
static double divide_long(uint64_t significand, int places) {
    uint64_t divisor = (uint64_t)(POWERS_OF_TEN[places] / (double)(1 << places));
    int shift = __builtin_clzll(significand) + 63 - __builtin_clzll(divisor);
    __uint128_t dividend = (__uint128_t)significand << shift;
    uint64_t quotient = (uint64_t)(dividend / divisor); // has 63 or 64 bits
    // A remainder sets the lowest bit, so that just above halfway does not round as a tie.
    quotient |= (__uint128_t)quotient * divisor != dividend;
    return ldexp((double)quotient, -shift - places);
}
#endif

static inline double convert(const decimal *number) {
    if (number->digit_count > MAX_WHOLE_DIGITS || abs(number->exponent) > MAX_EXACT_POWER) {
        return convert_with_strtod(number->digits, number->exponent);
    }
    // Both operands are exact, so the one operation rounds correctly.
    if (number->significand <= UINT64_C(1) << 53) {
        double significand = (double)number->significand;
        double power = POWERS_OF_TEN[abs(number->exponent)];
        return number->exponent < 0 ? significand / power : significand * power;
    }
#ifdef __SIZEOF_INT128__
    if (number->exponent <= 0) {
        return divide_long(number->significand, -number->exponent);
    }
#endif
    return convert_with_strtod(number->digits, number->exponent);
}

// A comma is a decimal mark only between digits; in "1," it is a separator.
static char find_mark(span text) {
    uint64_t whole = 0;
    bool digit_before = take_digits(&text, &whole) > 0;
    if (digit_before && take_character(&text, ',')) {
        return take_digits(&text, &whole) > 0 ? ',' : '\0';
    }
    return take_character(&text, '.') ? '.' : '\0';
}

bool parse_marked_number(span text, double *number, char *mark) {
    bool typeset = starts_with(text, TYPESET_MINUS);
    text.begin += typeset ? strlen(TYPESET_MINUS) : 0;
    double sign = typeset ? -1 : take_sign(&text);
    *mark = find_mark(text);
    span rest = text;
    decimal scanned;
    if (take_decimal(&rest, *mark == ',' ? ',' : '.', &scanned) && is_empty(rest)) {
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
    char mark = '\0';
    return parse_marked_number(text, number, &mark) ||
           REFUSE(error, "line %zu: \"%s\" is not a number", line, excerpt(text).text);
}

static inline bool take_blanks(span *text, char separator) {
    const char *begin = text->begin;
    while (!is_empty(*text) && is_padding(*text->begin, separator)) {
        text->begin++;
    }
    return text->begin > begin;
}

// Takes a field that needs no care: not empty, and free of blanks, quotes and #.
static inline bool take_plain_word(span *text, char separator) {
    const char *begin = text->begin;
    while (!is_empty(*text) && *text->begin > '#' && *text->begin != separator) {
        text->begin++;
    }
    return text->begin > begin;
}

bool next_plain_row(line_reader *lines, plain_row shape, double *numbers) {
    span text = lines->rest;
    take_blanks(&text, shape.separator);
    for (int i = 0; i < shape.fields; i++) {
        if (i < shape.numbers) {
            double sign = take_sign(&text);
            decimal scanned;
            if (!take_decimal(&text, '.', &scanned)) {
                return false;
            }
            numbers[i] = sign * convert(&scanned);
        } else if (!take_plain_word(&text, shape.separator)) {
            return false;
        }
        bool padded = take_blanks(&text, shape.separator);
        if (i + 1 < shape.fields) {
            if (shape.separator == ' ' ? !padded : !take_character(&text, shape.separator)) {
                return false;
            }
            take_blanks(&text, shape.separator);
        }
    }
    if (!take_line_ending(&text)) {
        return false;
    }
    *lines = (line_reader){text, lines->number + 1};
    return true;
}
