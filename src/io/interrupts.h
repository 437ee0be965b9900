// What Ctrl-C does, once the program has called discard_outputs_on_interrupt.
#ifndef IO_INTERRUPTS_H
#define IO_INTERRUPTS_H

#include <stdbool.h>

// While a temporary file is watched, an interrupt removes it. The path must stay valid.
void watch_temporary(const char *path, bool watched);

// From now on an interrupt only raises a flag, so that long work can stop and keep what it has.
// A third interrupt still ends the program.
void postpone_interrupt(void);
bool was_interrupted(void);

#endif
