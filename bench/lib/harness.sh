# shellcheck shell=bash source-path=bench/lib
# Load the libraries that every timed script needs. Each uses only the functions and the upper-case
# constants of those before it. Lower-case global variables are private to their library.
# shellcheck source=bench/lib/environment.sh
. "$(dirname "${BASH_SOURCE[0]}")/environment.sh"
. "$LIB_DIRECTORY/user_environment.sh"
. "$LIB_DIRECTORY/jobs.sh"
. "$LIB_DIRECTORY/table.sh"
. "$LIB_DIRECTORY/user_command.sh"
. "$LIB_DIRECTORY/timing.sh"
. "$LIB_DIRECTORY/pipe.sh"
