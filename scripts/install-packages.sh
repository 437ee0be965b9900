#!/bin/sh
# Installs what building and testing need. Arguments name further packages.
set -e

if command -v apt-get > /dev/null; then
    wanted="build-essential pkg-config libcjson-dev liblzf-dev zlib1g-dev libbz2-dev"
    wanted="$wanted libsodium-dev libminizip-dev python3-numpy"
    [ -n "$WITHOUT_VIEWER" ] ||
        wanted="$wanted libcmocka-dev libsdl2-dev libcairo2-dev libgif-dev fonts-dejavu-core unzip"
    installed() { dpkg-query -W -f '${Status}' "$1" 2> /dev/null | grep -q 'ok installed'; }
    install() {
        sudo=
        [ "$(id -u)" = 0 ] || sudo=sudo
        $sudo apt-get update
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
    }
elif [ -n "$MINGW_PACKAGE_PREFIX" ]; then
    wanted=
    for name in gcc pkgconf cjson bzip2 libsodium minizip python-numpy cmocka SDL2 cairo giflib; do
        wanted="$wanted $MINGW_PACKAGE_PREFIX-$name"
    done
    installed() { pacman -Q "$1" > /dev/null 2>&1; }
    install() { pacman -S --needed --noconfirm "$@"; }
elif command -v brew > /dev/null; then
    wanted="pkgconf cjson liblzf libsodium minizip numpy cmocka libomp sdl2 cairo giflib"
    installed() { brew list --versions "$1" > /dev/null; }
    install() { brew install "$@"; }
elif pkg-config --exists libcjson liblzf zlib libsodium minizip cmocka 2> /dev/null; then
    echo "The libraries are installed."
    exit
else
    echo "Found none of apt-get, Homebrew and MSYS2. Please install a C compiler, pkg-config," >&2
    echo "and the development packages of cJSON, liblzf, zlib, bzip2, libsodium, minizip and cmocka" >&2
    echo "(for the viewer also those of SDL2, cairo and giflib), and then run make." >&2
    exit 1
fi

missing=
for package in $wanted "$@"; do
    installed "$package" || missing="$missing $package"
done
if [ -z "$missing" ]; then
    echo "Already installed: $wanted $*"
else
    echo "Installing:$missing"
    # shellcheck disable=SC2086 # a list of words
    install $missing
fi
