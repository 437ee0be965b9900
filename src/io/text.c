#include "io/text.h"

#include <string.h>

span span_of(const char *text) {
    return (span){text, text + strlen(text)};
}

static const char *skip_blanks(const char *at, const char *end) {
    while (at < end && is_blank(*at)) {
        at++;
    }
    return at;
}

span trim(span text) {
    text.begin = skip_blanks(text.begin, text.end);
    while (text.end > text.begin && is_blank(text.end[-1])) {
        text.end--;
    }
    return text;
}

static int lower_case(char character) {
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

bool starts_with(span text, const char *prefix) {
    for (size_t i = 0; prefix[i] != '\0'; i++) {
        if (i == span_length(text) || lower_case(text.begin[i]) != prefix[i]) {
            return false;
        }
    }
    return true;
}

bool is_word(span text, const char *word) {
    return starts_with(text, word) && span_length(text) == strlen(word);
}

text_excerpt excerpt(span text) {
    text_excerpt shown = {""};
    size_t room = sizeof shown.text - sizeof "...";
    for (size_t i = 0; i < room && i < span_length(text); i++) {
        shown.text[i] = text.begin[i];
        if (shown.text[i] < ' ' || shown.text[i] > '~') {
            shown.text[i] = is_blank(shown.text[i]) ? ' ' : '?';
        }
    }
    if (span_length(text) > room) {
        memcpy(shown.text + room, "...", sizeof "...");
    }
    return shown;
}

span skip_byte_order_mark(span file) {
    file.begin += starts_with(file, "\xEF\xBB\xBF") ? 3 : 0;
    return file;
}

bool check_is_text(span file, failure *error) {
    if (starts_with(file, "\xFF\xFE") || starts_with(file, "\xFE\xFF")) {
        return REFUSE(error, "the text is in UTF-16; save it as UTF-8");
    }
    if (memchr(file.begin, '\0', span_length(file)) != NULL) {
        return REFUSE(error, "the file has a NUL byte, so it is binary or UTF-16, not UTF-8 text");
    }
    return true;
}

bool next_line(line_reader *lines, span *line) {
    const char *at = lines->rest.begin;
    const char *end = lines->rest.end;
    if (at == end) {
        return false;
    }
    while (at < end && *at != '\n' && *at != '\r') {
        at++;
    }
    *line = (span){lines->rest.begin, at};
    lines->rest.begin = at;
    take_line_ending(&lines->rest);
    lines->number++;
    return true;
}

bool next_filled_line(line_reader *lines, span *line) {
    while (next_line(lines, line)) {
        if (skip_blanks(line->begin, line->end) < line->end) {
            return true;
        }
    }
    return false;
}

static const char *find_separator(const char *at, const char *end, char separator) {
    int alternative = separator == ' ' ? '\t' : separator;
    while (at < end && *at != separator && *at != alternative) {
        at++;
    }
    return at;
}

span next_word(span *line) {
    const char *begin = skip_blanks(line->begin, line->end);
    line->begin = find_separator(begin, line->end, ' ');
    return (span){begin, line->begin};
}

// Where the quotes that open at `at` close, or `at` if none do. "" inside is a quote character.
static const char *skip_quoted(const char *at, const char *end) {
    while (at < end && *at == '"') {
        const char *closing = memchr(at + 1, '"', (size_t)(end - at - 1));
        if (closing == NULL) {
            break;
        }
        at = closing + 1;
    }
    return at;
}

bool next_field(span *line, char separator, span *field) {
    const char *begin = line->begin;
    while (begin < line->end && is_padding(*begin, separator)) {
        begin++;
    }
    const char *end = find_separator(skip_quoted(begin, line->end), line->end, separator);
    *field = trim((span){begin, end});
    if (span_length(*field) >= 2 && field->begin[0] == '"' && field->end[-1] == '"') {
        *field = trim((span){field->begin + 1, field->end - 1});
    }
    if (separator == ' ') {
        line->begin = skip_blanks(end, line->end);
        return !is_empty(*line);
    }
    line->begin = end + (end < line->end);
    return end < line->end;
}
