// Apart from the tests, since on Windows bzlib.h brings names that clash with ours.
#ifndef TESTS_PACKING_H
#define TESTS_PACKING_H

// Returns the packed size, or 0 if there is not enough room.
unsigned pack_with_bzip2(const char *text, char *packed, unsigned room);

#endif
