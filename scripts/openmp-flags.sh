#!/bin/sh
# Prints the flags with which the compiler given as arguments builds OpenMP code, or nothing.
folder=$(mktemp -d) || exit 1
trap 'rm -rf "$folder"' EXIT
printf '#include <omp.h>\nint main(void) { return omp_get_max_threads() < 1; }\n' > "$folder/probe.c"

try() {
    # shellcheck disable=SC2086 # both hold several words
    $compiler "$folder/probe.c" $1 -o "$folder/probe" 2> /dev/null && echo "$1"
}

compiler=$*
try -fopenmp && exit
# Apple's clang takes OpenMP from Homebrew.
prefix=$(brew --prefix libomp 2> /dev/null) &&
    try "-Xpreprocessor -fopenmp -I$prefix/include -L$prefix/lib -lomp"
exit 0
