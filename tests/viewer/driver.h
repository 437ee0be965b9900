// Drives a real window with SDL events, on SDL's driver that needs no display.
#ifndef TESTS_VIEWER_DRIVER_H
#define TESTS_VIEWER_DRIVER_H

#include "tests/program.h"
#include "viewer/window/window.h"

// The arguments are the key=value words of `view`. Any earlier window is closed.
window *open_view(const char *arguments);
window *open_view_without_waiting(const char *arguments);

// Runs the window until nothing moves and no work is left. Each of the inputs below ends with it.
void settle(window *shell);

void press(window *shell, SDL_Keycode key, SDL_Keymod modifiers);
void type(window *shell, const char *characters);
void hover(window *shell, spot at);
void drag(window *shell, spot from, spot to, Uint8 button);
void click(window *shell, const char *label); // on the text that is drawn
void drop(window *shell, const char *path);
void push(SDL_Event event);

const draw_command *find_text(const window *shell, const char *part); // or NULL
size_t count_marks(const window *shell, marker shape, colour fill);
const region *region_of(const window *shell, region_kind kind);
const char *setting_text(const window *shell, const char *key);

#define assert_shows(shell, part) assert_non_null(find_text(shell, part))

#endif
