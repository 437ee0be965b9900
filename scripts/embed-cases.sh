#!/bin/sh
# Prints a C file that holds the case files given as arguments.
set -e
echo '#include "run/canned_cases.h"'
echo 'const canned_case canned_cases[] = {'
for file in "$@"; do
    echo "{\"$(basename "$file" .json)\", (const char *)(const unsigned char[]){"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0}},'
done
echo '{0, 0}};'
