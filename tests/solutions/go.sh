#!/usr/bin/env bash
# go.sh [BUG]: a solution to the Go puzzle, which is correct unless BUG names a bug to inject.
bug=${1-}
read -r point

column_letters=ABCDEFGHJKLMNOPQRST stone_row=${point:1}
case $bug in
has-column-i) column_letters=ABCDEFGHIJKLMNOPQRS ;;
skips-j-for-i) column_letters=ABCDEFGHIKLMNOPQRST ;;
swaps-n-and-o) column_letters=ABCDEFGHJKLMONPQRST ;;
reversed-rows) stone_row=$((20 - stone_row)) ;;
one-digit-row) stone_row=${stone_row:0:1} ;;
esac

for ((y = 19; y > 0; y--)); do
    [[ $bug == indented ]] && line=' ' || line=
    for ((x = 1; x <= 19; x++)); do
        byte=.
        ((x % 6 != 4 || y % 6 != 4)) || byte='*'
        if [[ ${column_letters:x-1:1}$y == "${point:0:1}$stone_row" ]]; then
            [[ $bug == star-overwrites-stone && $byte != . ]] || byte=O
        fi
        line+=$byte
    done
    echo "$line"
done
