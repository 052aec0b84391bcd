#!/usr/bin/env bats
# Pictures and windows, compared with golden files and with programs that share no code with limn.
# shellcheck source=tests/helpers.bash
. "$BATS_TEST_DIRNAME/../helpers.bash"

@test "the example pictures match their golden file" {
    limn "$project_root/fixtures/examples.jobs" | cmp - "$project_root/fixtures/examples.out"
}

@test "the example windows match their golden file" {
    limn "$project_root/fixtures/windows.jobs" | cmp - "$project_root/fixtures/windows.out"
}

@test "--info for huge pictures matches its golden file" {
    limn --info "$project_root/fixtures/info/huge.jobs" | cmp - "$project_root/fixtures/info/huge.info"
}

@test "the reference programs match the golden files" {
    reference <"$project_root/fixtures/examples.jobs" | cmp - "$project_root/fixtures/examples.out"
    verify "$project_root/fixtures/windows.jobs" <"$project_root/fixtures/windows.out"
}

@test "verify detects one incorrect, missing or extra byte" {
    echo 'bezout 4 6' >input.jobs
    run_expecting_status 0 verify input.jobs < <(printf 'o...O.O.o...o\n\n')
    run_expecting_status 1 verify input.jobs < <(printf 'o...O.o.o...o\n\n')
    assert_file_lines stdout 'job 1: incorrect byte at offset 6 of the stream'
    run_expecting_status 1 verify input.jobs < <(printf 'o...O.O.o...o\n')
    run_expecting_status 1 verify input.jobs < <(printf 'o...O.O.o...o\n\n\n')
}

@test "the reference programs reject an unknown kind" {
    local job
    for job in 'stairs 4 9' 'grid 4' box; do
        run_expecting_status 2 reference <<<"$job"
        assert_file_lines stderr "naive: unsupported kind in job: $job"
        run_expecting_status 2 verify <(echo "$job") </dev/null
        assert_file_lines stderr "verify: unsupported kind in job: $job"
    done
}

@test "all 361 Go boards match the reference" {
    printf 'go %s\n' {{A..H},{J..T}}{1..19} >input.jobs
    assert_equal "$(wc -l <input.jobs)" 361
    assert_matches_reference input.jobs
}

@test "every small shelf matches the reference" {
    skip_unless_file_size_limit 8
    printf 'shelf %s\n' {1..30}' '{1..70} >input.jobs
    assert_matches_reference input.jobs
}

@test "every small Bezout picture matches the reference" {
    skip_unless_file_size_limit 8
    printf 'bezout %s\n' {1..70}' '{1..70} >input.jobs
    assert_matches_reference input.jobs
}

@test "every window of a small picture of each kind matches the reference" {
    printf 'go K10 %s\n' skip={0..378}' count='{1,2,190,400} >input.jobs
    printf 'shelf 2 3 %s\n' skip={0..88}' count='{1..90} >>input.jobs
    printf 'bezout %s\n' {'8 6','6 8','5 7','3 24','24 24'}' skip='{0..24}' count='{1..36} >>input.jobs
    assert_matches_reference input.jobs
}

@test "a batch of 60,000 small jobs and windows matches the reference" {
    skip_unless_file_size_limit 32
    jobgen 7 60000 'go {p}' 'shelf {u 1 12} {u 1 40}' 'bezout {u 1 50} {u 1 50}' \
        'go {p} skip={u 0 378} count={l 1 400}' 'shelf {u 1 40} {u 40 99} skip={u 0 600}' \
        'bezout {u 40 90} {n 1 9} skip={u 0 200} count={l 1 900}' >input.jobs
    assert_matches_reference input.jobs
}

@test "random pictures from bytes to megabytes match the reference" {
    skip_unless_file_size_limit 100
    jobgen 1 150 'shelf {l 1 300000} {l 1 300000}' 'bezout {l 1 2500} {l 1 2500}' \
        'bezout {l 1 9} {l 1 1000000}' 'bezout {l 1 40}00 {l 1 900}00' >input.jobs
    assert_matches_reference input.jobs
}

# Buffer sizes, batch sizes and thresholds are all powers of two.
@test "window lengths around each power of two match the reference" {
    local size count
    skip_unless_file_size_limit 100
    for ((size = 32; size <= 2097152; size *= 2)); do
        for count in $((size - 2)) $((size - 1)) "$size" $((size + 1)); do
            printf '%s\n' {'shelf 7 999999 skip=5','bezout 1999 2003','bezout 5 999983'}" count=$count"
        done
    done >input.jobs
    assert_matches_reference input.jobs
}

@test "periods around each power of two match the reference" {
    local size period
    skip_unless_file_size_limit 256
    for ((size = 32; size <= 262144; size *= 2)); do
        for period in $((size - 1)) "$size" $((size + 1)) $((3 * size - 1)) $((3 * size)); do
            printf 'bezout %s skip=3 count=600000\n' "$period "{700001,$((period + 1))}
            echo "shelf $((period / 3)) 200001 count=900000"
            echo "shelf $((period / 15)) 200001 count=600000"
        done
    done >input.jobs
    assert_matches_reference input.jobs
}

@test "random windows at large offsets match the reference" {
    skip_unless_file_size_limit 100
    jobgen 8 900 'shelf {l 1 200000} 9000000 skip={l 1 9000000} count={l 1000 500000}' \
        'bezout {l 1 20000} {l 2000 90000}1 skip={u 0 2000} count={l 1000 500000}' \
        'bezout {l 1 20000} {l 2000 90000} skip=pair-{l 1 90000} count={l 1000 500000}' |
        canonicalize_jobs >input.jobs
    assert_matches_reference input.jobs
}

@test "random windows are substrings of the whole picture" {
    local job skip count
    skip_unless_file_size_limit 8
    for job in 'shelf 3 100000' 'shelf 20000 130001' 'shelf 100000 170000' 'bezout 1499 1511' \
        'bezout 1200000 1800000' 'bezout 6 700001'; do
        render_reference "$job" | head -c -2 >picture
        jobgen 2 12 "{u 0 $(($(wc -c <picture) - 1))} {l 1 4000000}" >windows
        assert_equal "$(wc -l <windows)" 12
        while read -r skip count; do
            limn -d '' -e "$job skip=$skip count=$count" |
                cmp - <(tail -c +$((skip + 1)) picture | head -c "$count")
        done <windows
    done
}

@test "windows across offsets 2^31, 2^32, 10^18, 2^63 and 2^64 pass verification" {
    local prefix # each boundary without its last three digits
    for prefix in 2147483 4294967 999999999999999 9223372036854775 18446744073709551; do
        jobgen 3 40 "bezout {l 1 999} ${prefix}{u 100 999}1 skip=${prefix}000 count=2000" \
            "bezout ${prefix}{u 100 999} ${prefix}{u 100 999} skip=pair-999 count=2000" \
            "bezout ${prefix}{u 100 999} 1${prefix}000 skip=${prefix}000 count=2000" \
            "shelf {l 1 999} ${prefix}999 skip=${prefix}000 count=2000" \
            "shelf ${prefix}{u 100 999} {d 1 22} skip=end-99"
    done | canonicalize_jobs >input.jobs
    limn input.jobs | verify input.jobs
}

@test "windows at the line and book boundaries of a wide shelf pass verification" {
    local width=333333333333333332 line_size=999999999999999999 line_count
    for line_count in 1 2 4 5 6 9; do
        echo "shelf $width $((width + 1000)) skip=$((line_count * line_size - 20)) count=4000"
    done >input.jobs
    limn input.jobs | verify input.jobs
}

@test "windows at large offsets pass verification for operands of hundreds of digits" {
    jobgen 4 60 'bezout {d 19 200} {d 19 200} skip=pair-{l 1 999} count=2000' \
        'bezout {d 1 40}000000000000000000000 {d 1 40}000000000000000000000 skip=pair count=9' \
        'bezout {l 1 500000} {d 19 200} skip=pair-{l 1 999999} count=1100K' \
        'bezout {d 19 200} {l 1 50} skip=end-{l 1 9999}' \
        'shelf {l 1 200000} {d 100 200} skip={d 19 99} count=1100K' \
        'shelf {d 19 90} {d 100 200} skip={d 19 99} count=99' | canonicalize_jobs >input.jobs
    limn input.jobs | verify input.jobs
}

@test "a picture with two 1,000-digit operands is streamed from its start" {
    limn -e "$(jobgen 5 1 'bezout {d 1000 1000} {d 1000 1000}')" | head -c 1M >actual || true
    { printf o && repeat_char 1048575 .; } | cmp - actual
}

@test "drawing in short spans does not change a picture" {
    span_test 1500
}
