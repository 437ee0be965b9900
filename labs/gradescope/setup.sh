#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the grader.
set -euo pipefail
cd "$(dirname "$0")"
WITHOUT_VIEWER=yes sh scripts/install-packages.sh
make -j"$(nproc)" experiment

# The secret is in here, and student code runs as another user.
chmod 700 .
