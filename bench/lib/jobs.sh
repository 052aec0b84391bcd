# shellcheck shell=bash
# Generate jobs, and query limn for their sizes and metadata.

# generate_canonical_jobs SEED JOB_COUNT TEMPLATE...
# Print the jobs that jobgen generates from these arguments, in canonical form.
generate_canonical_jobs() {
    bin/jobgen "$@" | bin/limn --size --label | cut -f 2
}

# compute_output_size JOB_FILE DELIMITER_SIZE BYTE_LIMIT
# Print the total size in bytes of the pictures, each followed by DELIMITER_SIZE bytes. If that
# exceeds BYTE_LIMIT, print "BYTE_LIMIT+", the SIZE at which time-commands cuts the output off.
compute_output_size() {
    local job_file=$1 delimiter_size=$2 byte_limit=$3 job_count size total_size=0
    while read -r job_count size; do
        # The first two conditions prevent 64-bit overflow in the third.
        if ((${#size} > 18 || size > byte_limit / job_count ||
            (total_size += job_count * (size + delimiter_size)) > byte_limit)); then
            echo "$byte_limit+"
            return
        fi
    done < <(bin/limn --size "$job_file" | sort | uniq -c)
    echo "$total_size"
}

# extract_info_fields KEY...
# For each --info object on stdin, print a line with the values of the KEYs, separated by spaces, and
# "-" for a key that it lacks. Only the last KEY may have spaces in its value, as `job` does.
extract_info_fields() {
    local key script=
    # Append each value to the object, after a tab, which JSON never contains unescaped.
    for key; do
        script+="/\"$key\":\"/!s/\$/\t-/; s/\"$key\":\"\([^\"]*\)\".*/&\t\1/;"
    done
    sed "$script" | cut -f 2- --output-delimiter=' '
}
