#!/usr/bin/env bash
# bezout.sh [BUG]: a solution to the Bezout puzzle, which is correct unless BUG names a bug to inject.
bug=${1-}
read -r a b

gcd=$a
for ((divisor = b; divisor > 0; gcd = previous_divisor)); do
    previous_divisor=$divisor divisor=$((gcd % divisor))
done
last_offset=$((a * b / gcd)) pair_distance=$gcd
case $bug in
product-for-lcm) last_offset=$((a * b)) ;;
product-in-32-bits) last_offset=$((a * b % 2 ** 32 / gcd)) ;;
adjacent-pair) pair_distance=1 ;;
esac

# Print each mark, padded with spaces up to the next mark. The caller converts the spaces to dots.
draw_line() {
    local offset distance next_byte has_drawn_pair=false byte=o
    for ((offset = 0; offset < last_offset; offset += distance)); do
        distance=$((a - offset % a < b - offset % b ? a - offset % a : b - offset % b))
        next_byte=o
        if ((distance == pair_distance)) && ! $has_drawn_pair && [[ $bug != no-pair-at-0 || $offset != 0 ]]; then
            byte=O next_byte=O
            [[ $bug == both-pairs ]] || has_drawn_pair=true
        fi
        printf '%-*s' $distance $byte
        byte=$next_byte
    done
    [[ $bug == no-last-mark ]] || echo $byte
}

draw_line | tr ' ' .
