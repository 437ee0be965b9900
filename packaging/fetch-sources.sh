#!/bin/sh
# Unpacks Debian's source packages into a new folder: fetch-sources.sh FOLDER PACKAGE...
# It needs no root, and leaves the machine's own lists of packages as they are.
set -e
rm -rf "$1"
mkdir -p "$1/lists/partial"
cd "$1"
shift
# shellcheck disable=SC2016 # these are apt's variables
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Identifier: Packages' "Origin: $(dpkg-vendor --query vendor)" | sort -u > sources.list
if [ ! -s sources.list ]; then
    echo "apt knows no packages yet. Run apt-get update first." >&2
    exit 1
fi
apt() {
    apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" "$@"
}
apt update
apt source "$@"
rm -rf lists ./*.bin
