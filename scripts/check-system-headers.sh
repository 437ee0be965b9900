#!/bin/sh
# Outside src/io/system, the programs may include only C11's headers and their libraries'.
c11='assert|ctype|errno|float|inttypes|limits|locale|math|setjmp|std[a-z]+|string|time'
libraries='omp|immintrin|arm_neon|getopt|cJSON|zlib|bzlib|lzf|zip|sodium|SDL[_a-z]*|cairo[-a-z]*|gif_lib'
# Linux and macOS declare these in C11's headers too, but MinGW lacks them.
posix='stpcpy|getline|getdelim|open_memstream|fmemopen|strndup|strsep|strsignal|realpath|mkdtemp|setenv|aligned_alloc'

found=$({
    grep -rnE '^# *include *<' src viewer | grep -vE "<($c11|$libraries)\.h>"
    grep -rnE "(^|[^_a-z])($posix)\(" src viewer
} | grep -v '^src/io/system/')
[ -z "$found" ] || {
    printf '%s\nThis would not build everywhere; see src/io/system.h.\n' "$found" >&2
    exit 1
}
