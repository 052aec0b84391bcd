#!/usr/bin/env bash
# Run each mode of limn, and the judge, under valgrind. Fail on any memory error, and on any
# block that is still allocated at exit.
set -euo pipefail
unset CDPATH

project_root=$(cd "$(dirname "$0")/.." && pwd)
temporary_directory=$(mktemp -d)
trap 'rm -rf "$temporary_directory"' EXIT
cd "$temporary_directory"

# A PATH entry cannot contain a colon, and BUILD can.
ln -s "$BUILD" programs
PATH=$PWD/programs:$PATH

leak_kinds=all

# assert_valgrind_clean STATUS COMMAND [ARG...]
# Exit with status 1 unless COMMAND exits with STATUS and valgrind reports nothing.
assert_valgrind_clean() {
    local actual_status=0
    valgrind -q --error-exitcode=99 --leak-check=full --show-leak-kinds="$leak_kinds" \
        --errors-for-leak-kinds="$leak_kinds" --log-file=valgrind.log "${@:2}" 2>stderr |
        cat >stdout || actual_status=$?
    if [[ $actual_status != "$1" || -s valgrind.log ]]; then
        echo "failed: ${*:2}: expected status $1 and an empty log; actual status $actual_status, log:"
        cat valgrind.log
        exit 1
    fi
    echo "clean: ${*:2}"
}

cp "$project_root"/tests/data/sample-export.jobs "$project_root"/fixtures/{examples,windows}.jobs .
cut -f 1 "$project_root/tests/data/invalid-lines.tsv" |
    while read -r line; do printf '%b\n' "$line"; done >invalid.jobs
jobgen 1 40 'shelf {l 1 200000} {l 1 200000}' 'bezout {l 1 3000} {l 1 3000}' \
    'bezout {l 1 900000} {d 20 300} skip=pair-1M count=2M' \
    'bezout {d 20 300} {d 20 300} skip=end-9' 'shelf {d 1 60} {d 60 90} skip={d 50 60} count=99' >random.jobs
valid_job_files=(examples.jobs windows.jobs sample-export.jobs random.jobs)

for mode in --label --placeholder --size --info --write=golden --check=golden; do
    assert_valgrind_clean 0 limn "$mode" --progress "${valid_job_files[@]}"
    assert_valgrind_clean 1 limn "$mode" invalid.jobs "${valid_job_files[@]}"
done
echo corrupt | tee golden/go-Q16.txt >golden/go-A1.txt
rm golden/shelf-4-9.txt
assert_valgrind_clean 1 limn --check=golden --strict "${valid_job_files[@]}"
assert_valgrind_clean 2 limn go /
assert_valgrind_clean 0 limn --info --label bezout 19 15
assert_valgrind_clean 0 limn "$project_root"/tests/data/spreadsheets/*
assert_valgrind_clean 0 limn --help
assert_valgrind_clean 0 nat_test 5
assert_valgrind_clean 0 limbs_test 15
assert_valgrind_clean 0 gcd_test 8
assert_valgrind_clean 0 span_test 20
assert_valgrind_clean 0 tokenizer_test 2000
assert_valgrind_clean 0 checker_test 300

# A process that exits early does not free its scratch memory, which must still be reachable.
leak_kinds=definite,indirect,possible
assert_valgrind_clean 2 limn --size --info
assert_valgrind_clean 2 limn --write=golden -e 'bezout 99999999999 99999999998'

# The judge: correct and incorrect answers, each way for a solution to fail, and errors. valgrind
# cannot continue after a failed execve, so that error is omitted.
printf '%s\n' 'go Q16' 'shelf 4 9' >two.jobs
assert_valgrind_clean 0 limn-judge go "$project_root/tests/solutions/go.sh"
assert_valgrind_clean 1 limn-judge --verbose examples.jobs limn go Q16
assert_valgrind_clean 1 limn-judge --fail-fast shelf printf '\377\t\r'
assert_valgrind_clean 1 limn-judge two.jobs sh -c 'setsid sleep 30 & exit 3'
assert_valgrind_clean 1 limn-judge two.jobs sh -c 'kill -KILL $$'
assert_valgrind_clean 1 limn-judge --timeout=0.2 two.jobs sleep 30
assert_valgrind_clean 2 limn-judge missing.jobs true
assert_valgrind_clean 2 limn-judge --timeout=0 two.jobs true
assert_valgrind_clean 0 limn-judge --help
