#!/bin/sh
# Prints C source for the list built_in_files, of the files under the given paths.
set -e
list() {
    sh packaging/list-files.sh "$@" | awk '{ print NR, $0 }'
}
echo '#include "grade/grade.h"'
list "$@" | while read -r number file; do
    printf '__asm__(".pushsection .rodata; file_%s: .incbin \\"%s\\"; .popsection");\n' "$number" "$file"
    echo "extern const char file_${number}[];"
done
echo 'const built_in_file *const built_in_files = (const built_in_file[]){'
list "$@" | while read -r number file; do
    echo "{\"$file\", file_$number, $(wc -c < "$file")},"
done
echo '{0}};'
