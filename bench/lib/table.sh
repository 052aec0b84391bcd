# shellcheck shell=bash
# The results table. Each row is printed when it is measured, and appended to results.tsv.

ROW_FORMAT='%-44s %12s %8s %6s %6s %8s  %-8s %8s %8s %9s\n'
COLUMN_NAMES=(work bytes ms GB/s spread 'peak KiB' baseline 'its GB/s' ratio 'its ms')

declare -A pending_notes=() # by baseline

# append_tsv_row CELL...
append_tsv_row() {
    (IFS=$'\t' && echo "$*") >>results.tsv
}

# add_note BASELINE TEXT
# Attach TEXT to the next row that is recorded for BASELINE.
add_note() {
    pending_notes[$1]+=${pending_notes[$1]:+; }$2
}

discard_notes() {
    pending_notes=()
}

# truncate_middle NAME
# Print NAME in at most 44 characters. Keep both ends, where jobs tend to differ.
truncate_middle() {
    ((${#1} <= 44)) && echo "$1" || echo "${1:0:21}...${1: -20}"
}

# abbreviate_rate RATE
# Print RATE, which may be an upper bound, as "<0.001" if it is that low.
abbreviate_rate() {
    [[ ${1#<} == 0.000* ]] && echo '<0.001' || echo "$1"
}

# print_row CELL... [NOTES]
# Print one CELL for each of COLUMN_NAMES, then each of the "; "-separated NOTES on its own line.
print_row() {
    local notes=${11-}
    # shellcheck disable=SC2059 # the format is a constant
    printf "$ROW_FORMAT" "$(truncate_middle "$1")" "$2" "$3" "$(abbreviate_rate "$4")" "${@:5:3}" \
        "$(abbreviate_rate "$8")" "$9" "${10}"
    [[ -z $notes ]] || echo "    ${notes//; /$'\n'    }"
}

# record_row CELL...
# Print and store a row, with the pending notes of its baseline.
record_row() {
    local baseline=$7
    local notes=${pending_notes[$baseline]-}
    pending_notes[$baseline]=
    print_row "$@" "$notes"
    ! is_quick_run || notes+="${notes:+; }scaled down by QUICK=1"
    append_tsv_row "$@" "$notes"
}

# print_section_header TITLE
print_section_header() {
    echo
    print_row "$1" "${COLUMN_NAMES[@]:1}"
}

# print_slowest_rows ROW_COUNT
# Print the ROW_COUNT recorded rows that have the lowest ratios.
print_slowest_rows() {
    local cells
    # The sort key is the ratio without its ">", which sort would read as 0.
    cut -f 9 results.tsv | tr -d '>' | paste - results.tsv | tail -n +2 | sort -n |
        sed -n "1,$1p" | cut -f 2- |
        while IFS=$'\t' read -r -a cells; do
            print_row "${cells[@]}"
        done
}

# save_results NAME
# Move the table to $RESULTS_DIRECTORY/NAME.tsv, and print its legend. A run that fails exits before
# this call, which preserves the previous results.
save_results() {
    mkdir -p "$RESULTS_DIRECTORY"
    mv results.tsv "$RESULTS_DIRECTORY/$1.tsv"
    cat <<END

The columns to the left of "baseline" describe limn; "its GB/s" and "its ms" describe the baseline.
ceiling  the maximum throughput of a pipe: one buffer, spliced repeatedly
fresh    the maximum for output that never repeats: new huge pages, filled once and spliced
spread   the interquartile range of limn's times divided by their median; 0% after only one round
ratio    limn's rate divided by the baseline's, so above 1 limn is faster
< and >  mark a bound, from a run that timed out
Saved in $RESULTS_DIRECTORY/$1.tsv
END
    print_quick_run_warning
}

append_tsv_row "${COLUMN_NAMES[@]}" notes
