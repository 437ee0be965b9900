// The SDL2 window: it passes events to the viewer, and shows the pixels that cairo draws.
#ifndef VIEWER_WINDOW_WINDOW_H
#define VIEWER_WINDOW_WINDOW_H

#include "viewer/draw/canvas.h"
#include "viewer/window/worker.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

typedef struct {
    viewer *state;
    SDL_Window *handle;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    cairo_surface_t *pixels;
    draw_list list; // of the last frame
    worker *workers[PANES];
    double last_frame; // milliseconds
    size_t frames;
} window;

// window.c: call window_close whatever this returns.
bool window_open(window *shell, viewer *state, int width, int height, failure *error);
void window_close(window *shell);

// With no display, SDL opens a window that nobody can see.
bool window_is_visible(void);

// Takes the events that are waiting, and draws a frame if anything has changed. When nothing moves
// it first sleeps until an event comes, but for at most `patience` milliseconds unless that is -1.
void window_turn(window *shell, int patience);
void window_draw(window *shell);

// events.c: returns whether the screen may have changed.
bool handle_event(viewer *state, const SDL_Event *event, double zoom);

#endif
