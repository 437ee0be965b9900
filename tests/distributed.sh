#!/usr/bin/env bash
# Tries what `make dist` has written, each far from the checkout: distributed.sh FOLDER VERSION
set -euo pipefail
dist=$(cd "$1" && pwd)
installed=$(cd "$(dirname "$0")" && pwd)/installed.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset MAKEFLAGS MAKELEVEL

echo "The self-contained program"
mkdir alone
cp "$dist/experiment" alone
test -z "$(objdump -p alone/experiment | awk '$1 == "NEEDED"')"
bash "$installed" program "$PWD/alone/experiment" --without-viewer

echo "The Debian package"
dpkg-deb --extract "$dist"/icplab_"$2"_*.deb unpacked
dpkg-deb --field "$dist"/icplab_"$2"_*.deb Depends | grep -q 'libcjson.*libsdl2'
bash "$installed" program "$PWD/unpacked/usr/bin/experiment"

echo "The source archive, where pkg-config knows neither SDL2 nor cairo"
tar -xzf "$dist"/icplab-"$2".tar.gz
mkdir few
for name in libcjson liblzf zlib libsodium minizip; do
    ln -s "$(pkg-config --variable pcfiledir $name)/$name.pc" few
done
prefix="$PWD/a prefix"
PKG_CONFIG_LIBDIR=$PWD/few make -s -j"$(nproc)" -C icplab-*/ CFLAGS=-O1 PREFIX="$prefix" install
rm -r icplab-*/
bash "$installed" program "$prefix/bin/experiment" --without-viewer
bash "$installed" library "$prefix" "$prefix/lib"

echo "Uninstalling"
tar -xzf "$dist"/icplab-"$2".tar.gz
make -s -C icplab-*/ PREFIX="$prefix" uninstall
find "$prefix" ! -type d | diff /dev/null -
