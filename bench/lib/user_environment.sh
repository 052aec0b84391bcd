# shellcheck shell=bash
# Recover the environment that the user had on typing `make`.

# The variables that control make, and the settings of these scripts.
EXCLUDED_VARIABLE_REGEX='MAKE(FLAGS|LEVEL|OVERRIDES|_TERMOUT|_TERMERR|_RESTARTS)|GNUMAKEFLAGS|MFLAGS'
EXCLUDED_VARIABLE_REGEX+='|BUILD|JOBS|AGAINST|QUICK|SMALL_PAGES|TIME_LIMIT|SEED|SHAPES'

# Print the PID of the make whose recipe runs this script, or this script's PID if there is none.
# make is the parent, or the grandparent if the recipe's shell forks.
find_make_pid() {
    local pid
    for pid in "$PPID" $(sed -n 's/^PPid:\t//p' "/proc/$PPID/status" 2>/dev/null); do
        if grep -qsxE 'g?make' "/proc/$pid/comm"; then
            echo "$pid"
            return
        fi
    done
    echo $$
}

# run_in_user_environment PROGRAM [ARG...]
# A recipe's own environment is unsuitable: make adds its command-line variables, such as CC, and
# overwrites each variable that the Makefile assigns, such as LANGUAGE. /proc/PID/environ is the
# environment with which a process started.
run_in_user_environment() {
    local variables
    mapfile -d '' variables < <(
        grep -zvE "^($EXCLUDED_VARIABLE_REGEX)=" "/proc/$(find_make_pid)/environ"
    )
    env -i -- "${variables[@]}" "$@"
}
