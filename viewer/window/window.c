#include "viewer/window/window.h"

#include "viewer/screen/screen.h"

#include <stdlib.h>

enum { FRAME_MILLISECONDS = 16, SMALLEST_WIDTH = 1024, SMALLEST_HEIGHT = 640 };

bool window_is_visible(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return driver != NULL && word_index("offscreen dummy evdev", driver) < 0;
}

// The pixels are finished, so OpenGL has nothing to add, and without a GPU it doubles a frame's
// time.
static void prefer_plain_copying(void) {
    if (word_index("x11 windows", SDL_GetCurrentVideoDriver()) >= 0) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
}

static SDL_Window *create_window(int width, int height) {
    SDL_Rect display;
    if (SDL_GetDisplayUsableBounds(0, &display) == 0) {
        width = SDL_min(width, SDL_max(display.w, SMALLEST_WIDTH));
        height = SDL_min(height, SDL_max(display.h, SMALLEST_HEIGHT));
    }
    SDL_Window *handle =
        SDL_CreateWindow("ICP Lab", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    SDL_SetWindowMinimumSize(handle, LEAST_WIDTH, LEAST_HEIGHT);
    return handle;
}

bool window_open(window *shell, viewer *state, int width, int height, failure *error) {
    *shell = (window){.state = state};
    SDL_SetMainReady();
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        prefer_plain_copying();
        shell->handle = create_window(width, height);
    }
    shell->renderer = shell->handle ? SDL_CreateRenderer(shell->handle, -1, 0) : NULL;
    bool good = shell->renderer != NULL;
    for (int i = 0; good && i < PANES; i++) {
        shell->workers[i] = worker_start();
        good = shell->workers[i] != NULL;
    }
    SDL_StartTextInput();
    return good || FAIL(error, "cannot open a window: %s", SDL_GetError());
}

// The window goes first, since a worker may be in the middle of reading a large file.
void window_close(window *shell) {
    if (shell->renderer != NULL) {
        SDL_DestroyRenderer(shell->renderer);
    }
    if (shell->handle != NULL) {
        SDL_DestroyWindow(shell->handle);
    }
    for (int i = 0; i < PANES; i++) {
        worker_stop(shell->workers[i]);
    }
    canvas_close_list(&shell->list);
    cairo_surface_destroy(shell->pixels);
    SDL_Quit();
}

static void fit_pixels(window *shell, int columns, int rows) {
    if (shell->pixels != NULL && cairo_image_surface_get_width(shell->pixels) == columns &&
        cairo_image_surface_get_height(shell->pixels) == rows) {
        return;
    }
    if (shell->texture != NULL) {
        SDL_DestroyTexture(shell->texture);
    }
    cairo_surface_destroy(shell->pixels);
    shell->pixels = cairo_image_surface_create(CAIRO_FORMAT_RGB24, columns, rows);
    shell->texture = SDL_CreateTexture(shell->renderer, SDL_PIXELFORMAT_RGB888,
                                       SDL_TEXTUREACCESS_STREAMING, columns, rows);
}

// On a HiDPI screen the window has more pixels than points.
void window_draw(window *shell) {
    int width = 0;
    int height = 0;
    int columns = 0;
    int rows = 0;
    SDL_GetWindowSize(shell->handle, &width, &height);
    SDL_GetRendererOutputSize(shell->renderer, &columns, &rows);
    fit_pixels(shell, columns, rows);
    canvas_close_list(&shell->list);
    shell->list = canvas_open_list(SDL_max(width, 1), SDL_max(height, 1),
                                   (double)SDL_max(columns, 1) / SDL_max(width, 1));
    draw_screen(shell->state, &shell->list);
    canvas_replay(&shell->list, shell->pixels);
    SDL_UpdateTexture(shell->texture, NULL, cairo_image_surface_get_data(shell->pixels),
                      cairo_image_surface_get_stride(shell->pixels));
    SDL_RenderCopy(shell->renderer, shell->texture, NULL, NULL);
    SDL_RenderPresent(shell->renderer);
    shell->frames++;
}

static bool take_events(window *shell, int patience) {
    bool changed = false;
    SDL_Event event;
    for (bool any = SDL_WaitEventTimeout(&event, patience); any; any = SDL_PollEvent(&event)) {
        changed |= handle_event(shell->state, &event, shell->list.zoom);
    }
    return changed;
}

static void pass_on_copy(viewer *state) {
    if (state->copied != NULL) {
        SDL_SetClipboardText(state->copied);
        fprintf(stderr, "%s\n", state->copied); // on X11 the clipboard ends with the window
        free(state->copied);
        state->copied = NULL;
    }
}

void window_turn(window *shell, int patience) {
    viewer *state = shell->state;
    double early = shell->last_frame + FRAME_MILLISECONDS - clock_milliseconds();
    SDL_Delay(early >= 1 ? (Uint32)early : 0);
    bool animating = is_animating(state);
    bool changed = shell->frames == 0 || take_events(shell, animating ? 0 : patience);
    for (int i = 0; i < PANES; i++) {
        worker_exchange(shell->workers[i], state, i);
    }
    pass_on_copy(state);
    double now = clock_milliseconds();
    if (animating) {
        advance_timeline(state, fmin(now - shell->last_frame, 200) / 1000);
    }
    if (changed || animating) {
        shell->last_frame = now;
        window_draw(shell);
    }
}
