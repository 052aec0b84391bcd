#!/bin/sh
# deps.sh DEPENDENCY...
# Install the package of each missing DEPENDENCY, a command or a C header. Upgrade a bats
# that is too old.
set -eu

check_bats_version=$(dirname "$0")/check_bats_version.sh

is_installed() {
    case $1 in
    bats) "$check_bats_version" 2>/dev/null ;;
    # moreutils has another program of this name.
    parallel) parallel --version 2>&1 </dev/null | grep -q 'GNU parallel' ;;
    *.h) echo "#include <$1>" | ${CC:-cc} -E -x c - >/dev/null 2>&1 ;;
    *) command -v "$1" >/dev/null ;;
    esac
}

run_as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# list_missing_packages GMP_PACKAGE [CLANG_TOOLS_PACKAGE]
# Print the packages for $missing_dependencies. CLANG_TOOLS_PACKAGE provides every clang-* command.
list_missing_packages() {
    for dependency in $missing_dependencies; do
        case $dependency in
        gmp.h) echo "$1" ;;
        clang-*) echo "${2-$dependency}" ;;
        setfacl) echo acl ;;
        *) echo "$dependency" ;;
        esac
    done
}

missing_dependencies=
for dependency in "$@"; do
    is_installed "$dependency" || missing_dependencies="$missing_dependencies $dependency"
done
[ -n "$missing_dependencies" ] || exit 0

# shellcheck disable=SC2046,SC2086 # the lists are meant to split into words
if command -v apt-get >/dev/null; then
    run_as_root apt-get update -qq
    run_as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $(list_missing_packages libgmp-dev)
elif command -v dnf >/dev/null; then
    run_as_root dnf install -y $(list_missing_packages gmp-devel clang-tools-extra)
elif command -v apk >/dev/null; then
    run_as_root apk add $(list_missing_packages gmp-dev clang-extra-tools)
else
    echo "deps.sh: found no apt-get, dnf or apk; install or upgrade manually:$missing_dependencies" >&2
    exit 1
fi

# The packaged bats may be too old as well, or an older one may precede it in PATH.
case "$missing_dependencies " in
*' bats '*) "$check_bats_version" ;;
esac
