#!/bin/sh
# Builds the libraries that the runner and its tests link, for another system, from Debian 12's
# source packages. It changes nothing outside FOLDER.
#   sh scripts/cross-libraries.sh aarch64-linux-gnu FOLDER
set -eu
target=$1
mkdir -p "$2"
root=$(cd "$2" && pwd)
mkdir -p "$root/include" "$root/lib/pkgconfig"
sh packaging/fetch-sources.sh "$root/sources" zlib bzip2 liblzf minizip cjson libsodium cmocka > /dev/null
cd "$root/sources"

# library PACKAGE NAME ARGUMENT...: compiles the arguments into libNAME.a, known to pkg-config.
library() (
    package=$1 name=$2
    shift 2
    mkdir "objects-$name" && cd "objects-$name"
    "$target-gcc" -c -w -O1 -I"$root/include" "$@"
    "$target-ar" rcs "$root/lib/lib$name.a" ./*.o
    printf 'Name: %s\nDescription: %s\nVersion: 1\nCflags: -I%s\nLibs: -L%s -l%s %s\n' \
        "$package" "$package" "$root/include" "$root/lib" "$name" "${NEEDS:-}" \
        > "$root/lib/pkgconfig/$package.pc"
)

here=$PWD
cp -R zlib-*/zlib.h zlib-*/zconf.h bzip2-*/bzlib.h liblzf-*/lzf.h minizip-*/zip.h \
    minizip-*/ioapi.h cjson-*/cJSON.h cmocka-*/include/cmocka.h \
    libsodium-*/src/libsodium/include/sodium* "$root/include"
cp libsodium-*/builds/msvc/version.h "$root/include/sodium"

library zlib z -DHAVE_UNISTD_H "$here"/zlib-*/*.c
library bzip2 bz2 "$here"/bzip2-*/blocksort.c "$here"/bzip2-*/bzlib.c "$here"/bzip2-*/*compress.c \
    "$here"/bzip2-*/*table.c "$here"/bzip2-*/huffman.c
library liblzf lzf "$here"/liblzf-*/lzf_d.c
NEEDS=-lz library minizip minizip "$here"/minizip-*/zip.c "$here"/minizip-*/ioapi.c
library libcjson cjson -DCJSON_HIDE_SYMBOLS "$here"/cjson-*/cJSON.c
library cmocka cmocka -DHAVE_SIGNAL_H -DHAVE_INTTYPES_H -DHAVE_MALLOC_H \
    -I "$here"/cmocka-*/include "$here"/cmocka-*/src/cmocka.c
# shellcheck disable=SC2046 # a list of files
library libsodium sodium -O0 -DSODIUM_STATIC -DCONFIGURED -I"$root/include/sodium" \
    $(find "$here"/libsodium-*/src -name '*.c')

cd "$root" && rm -rf sources
