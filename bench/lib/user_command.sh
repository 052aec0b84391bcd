# shellcheck shell=bash
# Verify that the user command, $AGAINST, prints the same output as limn for input.jobs.

# quote_for_sh STRING
# printf %q is unsuitable, as it may use bash's own syntax.
quote_for_sh() {
    echo "'${1//\'/\'\\\'\'}'"
}

# These commands follow an `exec`. All use `eval`, so that their start-up costs are equal.
# LIMN_COMMANDS is indexed by the number of newlines after each picture.
USER_COMMAND="<input.jobs && cd $(quote_for_sh "$INVOCATION_DIRECTORY") && unset OLDPWD"
USER_COMMAND+=" && eval $(quote_for_sh "$AGAINST")"
LIMN_COMMANDS=([1]='<input.jobs && eval "bin/limn -d \\\\n"' [2]='<input.jobs && eval bin/limn')
USER_TIMEOUT_SECONDS=$(bin/time-commands --print-timeout)

newline_count=2 # after each picture, in the user command's most recent output: 1 or 2
has_verification_failed=false

# record_verification_failure NAME ERROR_MESSAGE
# Report that the workload NAME gets no row. The script fails after the remaining workloads.
record_verification_failure() {
    has_verification_failed=true
    discard_notes
    echo "$(truncate_middle "$1"): $2; not timed"
}

exit_if_verification_failed() {
    $has_verification_failed || return 0
    echo "AGAINST, run in $INVOCATION_DIRECTORY, failed or did not match limn's output." \
        'No results were saved.' >&2
    exit 1
}

# compare_outputs NEWLINE_COUNT BYTE_LIMIT
# Print "NEWLINE_COUNT SIZE MATCHED_BYTES [ERROR_MESSAGE]". SIZE is from compute_output_size.
compare_outputs() {
    local size compared_size
    size=$(compute_output_size input.jobs "$1" "$2")
    # One extra byte detects output that continues after limn's ends.
    [[ $size == *+ ]] && compared_size=${size%+} || compared_size=$((size + 1))
    printf '%s %s ' "$1" "$size"
    run_in_user_environment bin/compare-output "$compared_size" "$USER_TIMEOUT_SECONDS" \
        "exec ${LIMN_COMMANDS[$1]}" "exec $USER_COMMAND"
}

# compare_with_either_delimiter BYTE_LIMIT
# Run compare_outputs, and after a mismatch at a newline, retry with the other newline count.
# Print the result that has no error or, failing that, the longer match.
compare_with_either_delimiter() {
    local result matched_bytes error_message retry_result retry_matched_bytes
    result=$(compare_outputs "$newline_count" "$1")
    read -r _ _ matched_bytes error_message <<<"$result"
    if [[ $error_message == *"'\\n'"* ]]; then
        retry_result=$(compare_outputs $((3 - newline_count)) "$1")
        read -r _ _ retry_matched_bytes error_message <<<"$retry_result"
        if [[ -z $error_message ]] || ((retry_matched_bytes > matched_bytes)); then
            result=$retry_result
        fi
    fi
    echo "$result"
}

# find_unverified_pair MATCHED_BYTES
# If the comparison ended in a Bézout job before the second mark of its pair, print the pair's offset.
find_unverified_pair() {
    local remaining_bytes=$1 size gcd pair job skip=0 expr_status=0
    while read -r size gcd pair job; do
        ((${#size} < 18 && size + newline_count <= remaining_bytes)) || break
        remaining_bytes=$((remaining_bytes - size - newline_count))
    done < <(bin/limn --info input.jobs | extract_info_fields bytes gcd pair job)
    [[ $pair == [0-9]* ]] || return 0
    [[ ! $job =~ ' skip='([0-9]+) ]] || skip=${BASH_REMATCH[1]}
    # Status 1 means false. If the operands are too long even for expr, report the pair to be safe.
    # shellcheck disable=SC2003 # shell arithmetic is limited to 64 bits
    expr "$skip" + "$remaining_bytes" '<=' "$pair" + "$gcd" '&' "$pair" '<' "$skip" + "$size" \
        &>/dev/null || expr_status=$?
    ((expr_status == 1)) || echo "$pair"
}

# add_partial_comparison_notes MATCHED_BYTES
add_partial_comparison_notes() {
    local pair
    add_note AGAINST "partial comparison: only the first $1 bytes"
    pair=$(find_unverified_pair "$1")
    [[ -z $pair ]] || add_note AGAINST "it ends before the pair, at offset $pair"
}

# is_delimiter_unverified SIZE MATCHED_BYTES
# Succeed if the comparison timed out before it could distinguish one newline from two.
is_delimiter_unverified() {
    local size=${1%+} matched_bytes=$2 first_record_size
    first_record_size=$(compute_output_size <(head -n 1 input.jobs) 1 "$size")
    ((matched_bytes < size && matched_bytes <= ${first_record_size%+}))
}

# verify_user_command NAME BYTE_LIMIT LIMN_SIZE_VARIABLE USER_SIZE_VARIABLE
# Compare up to BYTE_LIMIT bytes. On a match, set the two named variables to the SIZE arguments of
# time-commands for limn and for the user command. Otherwise record the failure and return 1.
verify_user_command() {
    local name=$1 byte_limit=$2 size alternative_size='' matched_bytes error_message
    read -r newline_count size matched_bytes error_message \
        <<<"$(compare_with_either_delimiter "$byte_limit")"
    if [[ $error_message ]]; then
        if [[ $error_message == *'status 127 '* ]]; then
            error_message="the command was not found in $INVOCATION_DIRECTORY or on the PATH"
        fi
        record_verification_failure "$name" "$error_message"
        return 1
    fi
    if is_delimiter_unverified "$size" "$matched_bytes"; then
        # Time limn with one newline, and accept two from a run that finishes. Two newlines at most
        # double the size.
        newline_count=1
        size=$(compute_output_size input.jobs 1 "$byte_limit")
        [[ $size == *+ ]] || alternative_size=$(compute_output_size input.jobs 2 $((2 * size)))
    fi
    if [[ $size == *+ ]] || ((matched_bytes < size)); then
        add_partial_comparison_notes "$matched_bytes"
    fi
    printf -v "$3" %s "$size"
    printf -v "$4" %s "$size${alternative_size:+,$alternative_size}"
}

# Print the limn command whose delimiter matches the user command's most recent output.
get_matching_limn_command() {
    echo "${LIMN_COMMANDS[newline_count]}"
}
