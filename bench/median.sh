#!/usr/bin/env bash
# median.sh OUTPUT_DIRECTORY TSV_FILE...
# Merge the saved tables of an odd number of benchmark runs into OUTPUT_DIRECTORY/bench.tsv, in which
# each cell is the median of the runs. If the table has rows by job size, draw speed.svg from it.
set -euo pipefail
export LC_ALL=C
# shellcheck source=bench/lib/series.sh
. "$(dirname "$0")/lib/series.sh"
# shellcheck source=bench/lib/chart.sh
. "$(dirname "$0")/lib/chart.sh"

# die MESSAGE
die() {
    echo "median.sh: $1" >&2
    exit 2
}

# print_row_keys TSV_FILE
# Print the cells that must not vary between runs: work, bytes, baseline, and notes but for a rate.
print_row_keys() {
    cut -f 1,2,7,11 -- "$1" | sed 's/[0-9]* jobs a second//'
}

# check_tables TSV_FILE...
# Exit unless the tables have the same rows, and contain only measurements.
check_tables() {
    local path
    for path; do
        [[ -f $path && $(head -n 1 -- "$path") == work$'\t'* ]] ||
            die "invalid TSV_FILE '$path': expected a table that make bench saved"
        ! grep -q $'\t[<>]' -- "$path" ||
            die "invalid TSV_FILE '$path': it has a bound from a timeout; expected only measurements"
        cmp -s <(print_row_keys "$1") <(print_row_keys "$path") ||
            die "invalid TSV_FILE '$path': expected the same workloads and notes as in '$1'"
    done
}

# print_cells TSV_FILE
# Print "INDEX<tab>CELL" for each cell, counting row by row.
print_cells() {
    tr '\t' '\n' <"$1" | cat -n
}

# merge_tables TSV_FILE...
# A cell that varies starts with a number, even in the notes, so a numeric sort serves every column.
merge_tables() {
    local path
    for path; do
        print_cells "$path"
    done | sort -t $'\t' -k 1,1n -k 2,2n | sed -n "$(($# / 2 + 1))~$#p" | cut -f 2 |
        paste - - - - - - - - - - -
}

(($# > 1)) || die 'usage: median.sh OUTPUT_DIRECTORY TSV_FILE...'
output_directory=$1
shift
(($# % 2 == 1)) || die "invalid number of TSV_FILEs, $#: expected an odd number"
check_tables "$@"
table=$(merge_tables "$@") # before the output is opened, as it may be one of the inputs
mkdir -p -- "$output_directory"
echo "$table" >"$output_directory/bench.tsv"
echo "Saved in $output_directory/bench.tsv"
save_chart "$output_directory/bench.tsv" "$output_directory/speed.svg"
