// Numbers to text that reads back exactly.
#include "io/io.h"
#include "io/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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
