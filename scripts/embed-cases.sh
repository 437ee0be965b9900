#!/bin/sh
# Prints C source for a list, named by the first argument, of the case files that follow.
set -e
list=$1
shift
echo '#include "run/canned_cases.h"'
echo "const canned_case ${list}[] = {"
for file in "$@"; do
    echo "{\"$(basename "$file" .json)\", (const char *)(const unsigned char[]){"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0}},'
done
echo '{0, 0}};'
