// The self-contained program is linked with a full list in place of this file. See mk/dist.mk.
#include "grade/grade.h"

const built_in_file *const built_in_files = (const built_in_file[]){{0}};
