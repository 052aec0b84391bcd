#!/usr/bin/env bats
# The excerpt that the judge prints for a wrong answer.
# shellcheck disable=SC2016 # single-quoted scripts are expanded by the shell that runs them
# shellcheck source=tests/judge/helpers.bash
. "$BATS_TEST_DIRNAME/helpers.bash"

# judge_output JOB
# Judge the bytes on stdin as the output for JOB, and assert a failure. The solution writes them in
# one call, so the excerpt does not depend on scheduling.
judge_output() {
    cat >output && run_expecting_status 1 judge - cat output <<<"$1"
}

# render_picture JOB
render_picture() {
    render_reference "$1" | head -c -1
}

# assert_actual_excerpt LINE...
assert_actual_excerpt() {
    sed '1,/^actual:$/d' stderr >actual_excerpt && assert_file_lines actual_excerpt "$@"
}

@test "excerpt: shows two lines before the mismatch and five after it" {
    render_picture 'shelf 1 3' | sed '7s/X/x/' | judge_output 'shelf 1 3'
    local preceding=('   5: |---|\n' '   6: |---|\n') caret='        ^'
    local following=('   8: ||X||\n' '   9: ||X||\n' '  10: |---|\n' '  11: |---|\n' '  12: ||X||\n')
    assert_file_lines stderr expected: "${preceding[@]}" '   7: ||X||\n' "$caret" "${following[@]}" \
        actual: "${preceding[@]}" '   7: ||x||\n' "$caret" "${following[@]}"
}

@test "excerpt: the manual's example is real" {
    echo 'o.OOo. o' | judge_output 'bezout 2 3'
    sed -n '/^bezout 2 3:/,/^\.Ed/p' "$project_root/src/limn-judge.1" |
        sed "\$d; s/\\\\(aq/'/g; s/\\\\(ha/^/; s/\\\\e/\\\\/" | diff - <(head -n 1 stdout && cat stderr)
}

@test "excerpt: is printed only for the first wrong answer" {
    write_jobs 'go A1' 'bezout 1 1' 'bezout 1 2'
    run_expecting_status 1 judge input.jobs sh -c 'grep -q A1 && exit 3; echo x'
    assert_file_lines stderr expected: '  1: OO<EOF>' '     ^' actual: '  1: x\n' '     ^'
}

@test "excerpt: is printed for every wrong answer with --verbose" {
    write_jobs 'bezout 1 1' 'bezout 1 2'
    run_expecting_status 1 judge -v input.jobs echo x
    assert_integer "$(grep -c '^actual:$' stderr)" -eq 2
}

@test "excerpt: escapes whitespace, control bytes and bytes that are not ASCII" {
    printf 'OO \t\\\0\033\377\302\240\r\n' | judge_output 'bezout 1 1'
    assert_actual_excerpt '  1: OO \x09\\\x00\x1B\xFF\xC2\xA0\r\n' '       ^'
}

@test "excerpt: aligns the caret after escaped bytes" {
    printf '\t\t|-x\n' | judge_output 'shelf 1 1'
    assert_actual_excerpt '  1: \x09\x09|-x\n' '               ^'
}

@test "excerpt: marks the end of truncated output" {
    printf o.O | judge_output 'bezout 2 3'
    assert_actual_excerpt '  1: o.O<EOF>' '        ^'
    judge_output 'bezout 2 3' </dev/null
    assert_actual_excerpt '  1: <EOF>' '     ^'
}

@test "excerpt: numbers the lines of each output separately" {
    { echo && echo && render_picture 'shelf 1 1' && echo && echo extra; } | judge_output 'shelf 1 1'
    assert_file_lines stderr expected: '   3: ||X||\n' '   4: ||X||\n' '   5: |---|<EOF>' '           ^' \
        actual: '   7: |---|\n' '   8: \n' '   9: extra\n' '      ^'
}

@test "excerpt: points at a CR in the leading whitespace" {
    printf ' \r  |\n' | judge_output 'shelf 1 1'
    assert_actual_excerpt '  1:  \r  |\n' '      ^'
}

@test "excerpt: is omitted if the mismatch is too far behind the comparison" {
    printf '\r%300000s|\n' '' | judge_output 'shelf 1 1'
    assert_file_lines stdout "shelf 1 1:1:1: expected '|', found '\\r' (stdin:1)" '0 passed, 1 failed'
    assert_file_empty stderr
}

@test "excerpt: clips every line to the same columns" {
    local line_number expected_lines=()
    render_picture 'shelf 60 60' | sed '2s/./x/100' >output.txt
    judge_output 'shelf 60 60' <output.txt
    for line_number in 1 2 3 4 5; do
        expected_lines+=("  $line_number: <...>$(sed -n ${line_number}p output.txt | cut -c 70-129)<...>")
    done
    assert_actual_excerpt "${expected_lines[@]:0:2}" "$(printf '%40s^' '')" "${expected_lines[@]:2}"
}

@test "excerpt: shows text from before the read that contains the mismatch" {
    write_jobs 'bezout 2 3'
    run_expecting_status 1 judge input.jobs sh -c 'printf o.; sleep 0.1; printf OO; sleep 0.1; echo x'
    assert_actual_excerpt '  1: o.OOx\n' '         ^'
}

@test "excerpt: does not wait for the rest of a line" {
    assert_rejected 'bezout 2 3' "1:3: expected 'O', found 'x'" sh -c 'printf o.x; sleep 999'
    assert_actual_excerpt '  1: o.x<...>' '       ^'
}

@test "excerpt: distinguishes clipped text from the dots of a picture" {
    render_picture 'bezout 100 101' | sed 's/./x/90' | judge_output 'bezout 100 101'
    assert_regex_match "$(sed -n 2p stderr)" '^  1: <\.\.\.>[.oO]{60}<\.\.\.>$'
}

@test "excerpt: shows a mismatch 1 GB into a line, in under 8 MiB" {
    skip_if_sanitized
    write_jobs 'bezout 1 99999999999999'
    run_expecting_status 1 run-with peak-rss judge input.jobs \
        sh -c 'limn -d "" bezout 1 99999999999999 count=1000000000; echo x'
    assert_integer "$(cut -d ' ' -f 2 stdout)" -lt 8192
    assert_actual_excerpt "  1: <...>$(repeat_char 30 o)x\\n" "$(printf '%40s^' '')"
}
