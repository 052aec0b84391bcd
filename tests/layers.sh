#!/bin/sh
# Fail if a directory includes a header from a layer above it, or has no layer assigned.
set -eu
CDPATH='' cd "$(dirname "$0")/.."

exit_status=0

# check_includes DIRECTORY ALLOWED_REGEX
check_includes() {
    if grep -rn '^#include "' "$1" | grep -vE "#include \"($2)/[a-z0-9_]+\.h\""; then
        echo "$0: invalid include in $1/, listed above: expected a header from $2" >&2
        exit_status=1
    fi
}

# check_subdirectories DIRECTORY KNOWN_REGEX
check_subdirectories() {
    if printf '%s\n' "$1"/*/ | grep -vxE "$1/($2)/"; then
        echo "$0: no layer for the subdirectory of $1/ listed above: expected one of $2" >&2
        exit_status=1
    fi
}

allowed_layers=
for layer in base nat output render kinds parse plan fixture progress modes cli; do
    allowed_layers=${allowed_layers:+$allowed_layers|}$layer
    check_includes src/$layer "$allowed_layers"
done
check_includes src/process 'base|process'
check_includes src/judge 'base|process|judge'
check_subdirectories src "$allowed_layers|process|judge"

check_includes bench/tools 'base|nat|process'
check_subdirectories bench 'tools|lib'
exit $exit_status
