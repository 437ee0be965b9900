#!/bin/sh
# Lists the files under the given paths, without hidden ones and without what a build leaves.
# Each folder's entries come in the order of their names, as when the program reads a folder.
find "$@" \( -name '.*' -o -name build -o -name __pycache__ \) -prune -o -type f -print |
    tr / '\001' | LC_ALL=C sort | tr '\001' /
