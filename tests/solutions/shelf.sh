#!/usr/bin/env bash
# shelf.sh [BUG]: a solution to the shelf puzzle, which is correct unless BUG names a bug to inject.
bug=${1-}
read -r width book_count

# repeat_string COUNT STRING
repeat_string() {
    local spaces
    printf -v spaces '%*s' "$1" ''
    printf %s "${spaces// /$2}"
}

# draw_box BOOK_COUNT
draw_box() {
    local row padding
    row=$(repeat_string "$1" '|X|') padding=$(repeat_string $((width - $1)) '   ')
    [[ $bug == right-aligned-books ]] && row=$padding$row || row=$row$padding
    printf '|%s|\n' "$border" "$row" "$row" "$row" "$border"
}

[[ $bug != one-digit-width ]] || width=${width:0:1}
border=$(repeat_string "$width" ---)
full_box_count=$(((book_count - 1) / width))
[[ $bug != extra-empty-box ]] || full_box_count=$((book_count / width))
[[ $bug != string-comparison || $book_count > $width ]] || full_box_count=0
top_book_count=$((book_count - full_box_count * width))
full_box=$(draw_box "$width")

[[ $bug == reversed-boxes ]] || draw_box "$top_book_count"
for ((i = 0; i < full_box_count; i++)); do
    echo "$full_box"
done
[[ $bug != reversed-boxes ]] || draw_box "$top_book_count"
