#!/bin/sh
# Checks that the solution of a lab earns full marks on this machine, in C and in Python.
set -e
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
for language in c python; do
    ./experiment lab new lab=loop language=$language solution=true folder="$folder/$language" > /dev/null
    ./experiment lab check folder="$folder/$language" time_limit=30 2>&1 > /dev/null | tee "$folder/report"
    grep -q '^Score: 100 of 100' "$folder/report"
done
