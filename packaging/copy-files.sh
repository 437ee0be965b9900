#!/bin/sh
# Copies files and folders into the folder that the first argument names, readable by all.
set -e
to=$1
shift
umask 022
mkdir -p "$to"
sh packaging/list-files.sh "$@" | tar -cf - -T - | tar -xof - -C "$to"
chmod -R a+rX,go-w "$to"
