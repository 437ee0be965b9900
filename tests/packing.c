#include "packing.h"

#include <bzlib.h>
#include <string.h>

unsigned pack_with_bzip2(const char *text, char *packed, unsigned room) {
    unsigned size = (unsigned)strlen(text);
    return BZ2_bzBuffToBuffCompress(packed, &room, (char *)text, size, 1, 0, 0) == BZ_OK ? room : 0;
}
