#!/usr/bin/env bash
# Uses an installed ICP Lab as its users would, from an empty folder.
# usage: installed.sh program FILE [--without-viewer]  |  installed.sh library PREFIX LIBDIR
set -euo pipefail
trap 'echo "$0: line $LINENO failed" >&2' ERR
set -o errtrace
unset ICPLAB_HOME
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

check_program() {
    PATH=$(dirname "$1"):$PATH
    experiment icp case=good_init threshold=0.5 --output result.json
    grep -q '"converged"' result.json
    experiment lab new lab=kd_tree folder=work solution=true > /dev/null
    test -s work/pictures/tree.png
    experiment lab check folder=work only=build_tree quiet=true > /dev/null
    experiment lab new lab=loop folder=other language=other > /dev/null
    test -s other/protocol.md -a -s other/run.sh
    experiment lab package lab=loop export=loop.zip > /dev/null
    unzip -q loop.zip -d grader
    test -x grader/setup.sh
    env -u MAKEFLAGS make -n -C grader experiment > /dev/null
    if [ "${2:-}" = --without-viewer ]; then
        (experiment view 2>&1 || true) | grep -q libsdl2-dev
    else
        experiment view case=outliers export=outliers.png > /dev/null
        test -s outliers.png
    fi
}

check_symbols() {
    local header=$1/include/icplab.h
    grep -v '^ *//\|^static' "$header" | grep -o '\bicp_[a-z_]*(' | tr -d '(' | sort -u |
        grep -vx icp_pair_accepted > declared
    nm -D --defined-only --format=just-symbols "$2/libicplab.so" | sort | diff declared -
    nm -g --defined-only --format=just-symbols "$2/libicplab.a" | grep -v ':$\|^$' | sort |
        diff declared -
    objdump -p "$2/libicplab.so" | grep 'SONAME *libicplab\.so\.[0-9]' > /dev/null
    # No mutable globals. Constant tables of pointers lie in .data.rel.ro.
    size -A "$2/libicplab.a" |
        awk '$1 ~ /^\.t?(data|bss)/ && $1 !~ /rel\.ro/ && $2 > 0 { print; bad = 1 } END { exit bad }'
}

check_examples() {
    local examples=$1/share/doc/icplab/examples flags
    export PKG_CONFIG_PATH=$2/pkgconfig
    eval "flags=($(pkg-config --cflags --libs icplab))"
    cc -std=c11 -Wall -Wextra -Wpedantic -Werror "$examples/register.c" "${flags[@]}" -o from_c
    c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -x c++ "$examples/register.c" "${flags[@]}" \
        -o from_cpp
    eval "flags=($(pkg-config --static --cflags --libs icplab))"
    cc -static "$examples/register.c" "${flags[@]}" -o linked_statically 2> /dev/null
    for program in from_c from_cpp linked_statically; do
        ./$program | tail -1 | grep -q 'rmse 0.000, x 0.300'
    done
    PATH=$1/bin:$PATH /usr/bin/python3 "$examples/plot_result.py"
    test -s result.png
}

# As in an interactive shell, which goes on after a command has failed.
offers() (
    set +e
    trap - ERR
    COMP_LINE=$1 COMP_POINT=${#1} _experiment experiment
    [ "${COMPREPLY[*]}" = "$2" ]
)

check_help() {
    PATH=$1/bin:$PATH
    groff -man -Tutf8 -ww -P-cbou "$1/share/man/man1/experiment.1" > page 2> warnings
    diff /dev/null warnings
    grep -q 'max_iterations = 100' page
    # shellcheck disable=SC1091
    . "$1/share/bash-completion/completions/experiment"
    offers 'experiment i' 'icp inspect'
    offers 'experiment lab p' package
    offers 'experiment sweep thres' threshold=
    offers 'experiment icp case=good_init method=g' 'gicp genz'
    offers 'experiment odometry case=straight_c' straight_corridor
    offers 'experiment lab new lab=kd' kd_tree
    offers 'experiment icp source=' ''
}

if [ "$1" = program ]; then
    check_program "${@:2}"
else
    check_symbols "$2" "$3"
    check_examples "$2" "$3"
    check_help "$2"
fi
