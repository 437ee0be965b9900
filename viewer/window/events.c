// From SDL's events to keys, pointer movements and dropped files.
#include "viewer/window/window.h"

// Printable keys come as text instead, which is right on every keyboard layout.
static bool handle_key(viewer *state, SDL_Keysym key) {
    bool control = key.mod & (KMOD_CTRL | KMOD_GUI);
    bool arrow = key.sym >= SDLK_RIGHT && key.sym <= SDLK_UP;
    bool printable = key.sym > ' ' && key.sym < SDLK_SCANCODE_MASK;
    const char *prefix = control ? "Ctrl+" : "";
    if (arrow && (control || key.mod & (KMOD_ALT | KMOD_SHIFT))) {
        prefix = key.mod & KMOD_SHIFT ? "Shift+" : "Alt+";
    }
    phrase name = phrase_of("%s%s", prefix, SDL_GetKeyName(key.sym));
    if ((printable && !control) || action_of(state, name.text) == NULL) {
        return false;
    }
    press_key(state, name.text);
    return true;
}

bool handle_event(viewer *state, const SDL_Event *event, double zoom) {
    switch (event->type) {
    case SDL_QUIT:
        state->quit = true;
        return false;
    case SDL_KEYDOWN:
        return handle_key(state, event->key.keysym);
    case SDL_TEXTINPUT:
        if (event->text.text[0] != ' ') {
            press_key(state, event->text.text);
        }
        return true;
    case SDL_MOUSEBUTTONDOWN:
        pointer_down(state, (spot){event->button.x / zoom, event->button.y / zoom},
                     event->button.button != SDL_BUTTON_LEFT || SDL_GetModState() & KMOD_SHIFT);
        return true;
    case SDL_MOUSEBUTTONUP:
        pointer_up(state);
        return true;
    case SDL_MOUSEMOTION:
        pointer_moved(state, (spot){event->motion.x / zoom, event->motion.y / zoom});
        return true;
    case SDL_MOUSEWHEEL:
        pointer_wheel(state, event->wheel.y);
        return true;
    case SDL_DROPFILE:
        drop_file(state, event->drop.file);
        SDL_free(event->drop.file);
        return true;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE && !state->drag.active) {
            state->pointer = (spot){NAN, NAN};
        }
        return true;
    default:
        return event->type == SDL_USEREVENT;
    }
}
