#include "driver.h"

#include <stdlib.h>
#include <string.h>

static viewer opened;
static window opened_window;

static void close_view(void) {
    if (opened_window.state != NULL) {
        window_close(&opened_window);
        viewer_free(&opened);
        opened_window.state = NULL;
    }
}

window *open_view_without_waiting(const char *arguments) {
    if (opened_window.state == NULL) {
        atexit(close_view);
    }
    close_view();
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    phrase line = phrase_of("%s", arguments);
    const char *words[32];
    size_t count = 0;
    for (char *word = strtok(line.text, " "); word != NULL; word = strtok(NULL, " ")) {
        words[count++] = word;
    }
    divided_request divided;
    failure error;
    icp_vector size;
    if (!divide_view_request(&(request){NULL, words, count}, &divided, &error) ||
        !viewer_open(&opened, divided.own, &divided.rest, &error) ||
        !json_read_vector(json_get(divided.own, "size"), &size) ||
        !window_open(&opened_window, &opened, (int)size.x, (int)size.y, &error)) {
        fail_msg("%s", error.message);
    }
    divided_request_free(&divided);
    return &opened_window;
}

window *open_view(const char *arguments) {
    window *shell = open_view_without_waiting(arguments);
    settle(shell);
    return shell;
}

void settle(window *shell) {
    do {
        shell->last_frame -= 200; // as if time had passed, so that nothing waits for an animation
        window_turn(shell, 1);
    } while (is_animating(shell->state) || worker_is_busy(shell->workers[0]) ||
             worker_is_busy(shell->workers[1]) || SDL_HasEvents(SDL_QUIT, SDL_WINDOWEVENT) ||
             SDL_HasEvent(SDL_USEREVENT));
}

void push(SDL_Event event) {
    assert_int_equal(SDL_PushEvent(&event), 1);
}

void press(window *shell, SDL_Keycode key, SDL_Keymod modifiers) {
    push((SDL_Event){.key = {SDL_KEYDOWN, .keysym = {.sym = key, .mod = (Uint16)modifiers}}});
    settle(shell);
}

void type(window *shell, const char *characters) {
    for (; *characters != '\0'; characters++) {
        push((SDL_Event){.key = {SDL_KEYDOWN, .keysym = {.sym = SDL_tolower(*characters)}}});
        push((SDL_Event){.text = {SDL_TEXTINPUT, .text = {*characters}}});
        settle(shell);
    }
}

static Sint32 in_window(const window *shell, double points) {
    return (Sint32)round(points * shell->list.zoom);
}

void hover(window *shell, spot at) {
    push((SDL_Event){
        .motion = {SDL_MOUSEMOTION, .x = in_window(shell, at.x), .y = in_window(shell, at.y)}});
    settle(shell);
}

void drag(window *shell, spot from, spot to, Uint8 button) {
    push((SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = button,
                                .x = in_window(shell, from.x), .y = in_window(shell, from.y)}});
    hover(shell, to);
    push((SDL_Event){.button = {SDL_MOUSEBUTTONUP, .button = button}});
    push((SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_LEAVE}});
    settle(shell);
}

void click(window *shell, const char *label) {
    const draw_command *text = find_text(shell, label);
    assert_non_null(text);
    drag(shell, spot_in(text->box, 0.5, 0.5), spot_in(text->box, 0.5, 0.5), SDL_BUTTON_LEFT);
}

void drop(window *shell, const char *path) {
    char *copy = NULL;
    SDL_asprintf(&copy, "%s", path); // whoever takes the event frees it
    push((SDL_Event){.drop = {SDL_DROPFILE, .file = copy}});
    settle(shell);
}

const draw_command *find_text(const window *shell, const char *part) {
    for (size_t i = 0; i < shell->list.count; i++) {
        const draw_command *drawn = &shell->list.commands[i];
        if (drawn->kind == TEXT_LINE && strstr(drawn->text, part) != NULL) {
            return drawn;
        }
    }
    return NULL;
}

// Within the first scene, and so without the legend's own marks.
size_t count_marks(const window *shell, marker shape, colour fill) {
    size_t count = 0;
    for (size_t i = 0; i < shell->list.count; i++) {
        const draw_command *drawn = &shell->list.commands[i];
        bool alike = drawn->kind == MARKS && drawn->shape == shape && drawn->pen.colour == fill;
        for (size_t j = 0; alike && j < drawn->count; j++) {
            count += contains(region_of(shell, SCENE)->box, drawn->spots[j]);
        }
    }
    return count;
}

const region *region_of(const window *shell, region_kind kind) {
    const region *found = NULL;
    for (size_t i = shell->state->region_count; i > 0; i--) {
        found = shell->state->regions[i - 1].kind == kind ? &shell->state->regions[i - 1] : found;
    }
    assert_non_null(found);
    return found;
}

const char *setting_text(const window *shell, const char *key) {
    char *text = json_print_line(
        json_get(json_get(active_recording(shell->state)->result, "parameters"), key));
    release_at_exit(text, cJSON_free);
    return text;
}
