#!/bin/sh
# The grader starts this once per stage, in a copy of this folder. Start your own program here, and
# let it speak the protocol in protocol.md. If there is a build.sh, the grader runs that first.
read -r question
echo '{"error": "not written yet"}'
