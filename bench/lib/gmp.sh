# shellcheck shell=bash
# Compare the CPU time of --size and --info with GMP's, on Bézout jobs with long operands.

# verify_gmp_output NAME OPTION
# Exit unless limn and GMP print the same for input.jobs. Leave their outputs in limn.out and gmp.out.
verify_gmp_output() {
    bin/limn "$2" input.jobs >limn.out
    bin/gmp-baseline "$2" <input.jobs >gmp.out
    if ! sed 's/,"file":"[^"]*"//' limn.out | cmp - gmp.out >&2; then
        echo "$2, $1: limn's output does not match GMP's. No results were saved." >&2
        exit 1
    fi
}

# benchmark_operands NAME JOB_COUNT OPERAND_TEMPLATE
# JOB_COUNT is chosen so that GMP takes about 0.1 s: less for --size, and more for --info.
benchmark_operands() {
    local option size
    bin/jobgen 5 "$(scale_down "$2")" "bezout $3" >input.jobs
    for option in --size --info; do
        verify_gmp_output "$1" "$option"
        size=$(wc -c <limn.out)
        add_note GMP 'CPU time'
        # Both rates count the bytes of limn's output, so their ratio is that of the times.
        run_benchmark --cpu-time "$option, $1" 7 '' "$size" "bin/limn $option <input.jobs" \
            GMP "$size,$(wc -c <gmp.out)" "bin/gmp-baseline $option <input.jobs"
    done
    rm limn.out gmp.out
}

# benchmark_random_operands DIGIT_COUNT JOB_COUNT
# DIGIT_COUNT has thousands separators, for the name of the row.
benchmark_random_operands() {
    local digit_count
    digit_count=$(scale_down "${1//,/}")
    benchmark_operands "random, $1 digits" "$2" \
        "{d $digit_count $digit_count} {d $digit_count $digit_count}"
}

# The longer operand of each shape has 100,000 digits.
benchmark_operand_shapes() {
    local length
    length=$(scale_down 100000)
    benchmark_operands '100,000 and 30 digits' 10 "{d $length $length} {d 30 30}"
    benchmark_operands '100,000 and 3,000 digits' 7 "{d $length $length} {d 3000 3000}"
    benchmark_operands 'common factor of 50,000 digits' 2 "{g $((length / 2)) $length}"
    benchmark_operands 'quotients all 1' 1 "{q 1 1 $length}"
    benchmark_operands 'quotients of 20 bits' 1 "{q 20 20 $length}"
    benchmark_operands 'quotients of 40 bits' 1 "{q 40 40 $length}"
    benchmark_operands 'quotients of 5,000 bits' 1 "{q 5000 5000 $length}"
    benchmark_operands 'quotients of 1 to 5,000 bits' 1 "{q 1 5000 $length}"
}

benchmark_against_gmp() {
    if [[ ! -x bin/gmp-baseline ]]; then
        printf '\nSkipped the comparison with GMP: %s\n' \
            "$BUILD/gmp-baseline is built only where gmp.h exists (Debian: libgmp-dev)."
        return
    fi
    print_section_header 'Long operands against GMP, in CPU time'
    benchmark_random_operands 20 100000
    benchmark_random_operands 30 80000
    benchmark_random_operands 100 20000
    benchmark_random_operands 300 5000
    benchmark_random_operands 1,000 1200
    benchmark_random_operands 3,000 250
    benchmark_random_operands 10,000 35
    benchmark_random_operands 30,000 7
    benchmark_random_operands 100,000 2
    benchmark_random_operands 131,000 1
    benchmark_operand_shapes
}
