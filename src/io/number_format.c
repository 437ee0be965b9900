// Numbers to text that reads back exactly: printf's %.15g, or else %.16g, or else %.17g.
#include "io/io.h"
#include "io/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_DIGITS = 15, MOST_DIGITS = 17 };

// Writes the digits so that they end at `end`, and returns where they begin.
static char *write_digits(uint64_t number, char *end) {
    do {
        *--end = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    return end;
}

// Writes digits / 10^places, which is from 1e-99 to 1e15, the way %g does.
static void write_decimal(uint64_t digits, int places, char *text) {
    for (; places >= 4 && digits % 10000 == 0; places -= 4) {
        digits /= 10000;
    }
    for (; places > 0 && digits % 10 == 0; places--) {
        digits /= 10;
    }
    char buffer[NUMBER_TEXT_SIZE];
    char *end = buffer + sizeof buffer;
    const char *next = write_digits(digits, end);
    int exponent = (int)(end - next) - 1 - places; // of the first digit
    bool scientific = exponent < -4;
    int first = scientific ? 0 : exponent;
    for (int place = first > 0 ? first : 0; next < end; place--) {
        if (place == -1) {
            *text++ = '.';
        }
        *text++ = (char)(place > first ? '0' : *next++);
    }
    if (scientific) {
        memcpy(text, "e-00", sizeof "e-00");
        text += strlen("e-00");
        write_digits((uint64_t)-exponent, text);
    }
    *text = '\0';
}

#ifdef __SIZEOF_INT128__
// A number times 10^places, held exactly as numerator / 2^shift.
typedef struct {
    __uint128_t numerator;
    __uint128_t step; // from the numerator to that of the next double
    int shift, places;
} scaled_number;

// 10^n is 5^n 2^n. Up to 32 places the numerator fits.
static scaled_number scale_by_ten(uint64_t significand, int exponent, int places) {
    __uint128_t fives = 1;
    __uint128_t square = 5;
    for (int rest = places; rest > 0; rest /= 2, square *= square) {
        fives *= rest % 2 ? square : 1;
    }
    return (scaled_number){significand * fives, fives, -exponent - places, places};
}

// Rounds to a multiple of `unit`, ties to even, and says whether no other double is nearer to that.
static inline bool round_to(const scaled_number *exact, uint64_t unit, uint64_t *digits) {
    *digits = (uint64_t)(exact->numerator >> exact->shift) / unit;
    __uint128_t width = (__uint128_t)unit << exact->shift;
    __uint128_t below = exact->numerator - *digits * width;
    bool up = 2 * below + *digits % 2 > width;
    *digits = (*digits + up) * unit;
    bool power_of_two = exact->numerator == exact->step << 52; // the next one down is half as far
    return up ? 2 * (width - below) < exact->step : (power_of_two ? 4 : 2) * below < exact->step;
}

// For a size from 1e-15 to 1e15. Integers find the digits that printf would, ten times as fast.
static void write_fraction(double size, char *text) {
    int exponent = 0;
    uint64_t significand = (uint64_t)(frexp(size, &exponent) * 0x1p53);
    int places = MOST_DIGITS - 1 - (int)floor((exponent - 1) * log10(2)); // or one less
    scaled_number exact = scale_by_ten(significand, exponent - 53, places);
    if (exact.numerator >> exact.shift >= (uint64_t)1e17) {
        exact = scale_by_ten(significand, exponent - 53, places - 1);
    }
    uint64_t digits = 0;
    if (!round_to(&exact, 100, &digits) && !round_to(&exact, 10, &digits)) {
        round_to(&exact, 1, &digits);
    }
    write_decimal(digits, exact.places, text);
}
#endif

static void write_with_printf(double number, char text[NUMBER_TEXT_SIZE]) {
    for (int precision = FEWEST_DIGITS; precision <= MOST_DIGITS; precision++) {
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
}

char *format_number(double number, char text[NUMBER_TEXT_SIZE]) {
    double size = fabs(number);
    text[0] = '-';
    char *after_sign = text + (number < 0);
    if (size < 1e15 && size == (double)(int64_t)size) {
        write_decimal((uint64_t)size, 0, after_sign);
#ifdef __SIZEOF_INT128__
    } else if (size >= 1e-15 && size < 1e15) {
        write_fraction(size, after_sign);
#endif
    } else {
        write_with_printf(number, text);
    }
    return text;
}
