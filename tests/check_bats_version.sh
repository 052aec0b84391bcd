#!/bin/sh
# Exit with status 1 and a message unless the bats in PATH is version 1.8 or later.
set -eu

if ! bats_path=$(command -v bats); then
    echo "the tests need bats 1.8 or later, and PATH has no bats: run 'make deps'" >&2
    exit 1
fi

version=$(bats --version)
case $version in
'Bats 1.'[89].* | 'Bats 1.'[1-9][0-9]* | 'Bats '[2-9]*) ;;
*)
    echo "the tests need bats 1.8 or later, and $bats_path is '$version':" \
        'put a newer one from https://github.com/bats-core/bats-core first in PATH' >&2
    exit 1
    ;;
esac
