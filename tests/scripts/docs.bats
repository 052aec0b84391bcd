#!/usr/bin/env bats
# The examples and recipes in the README and the manual.
# shellcheck source=tests/helpers.bash
. "$BATS_TEST_DIRNAME/../helpers.bash"

# assert_transcript FILE
# Run each line of FILE that starts with "$ ", and assert that the output equals the other lines.
assert_transcript() {
    local line
    while IFS= read -r line; do
        [[ $line == '$ '* ]] || continue
        printf '%s\n' "$line"
        bash -c "${line#$ }" </dev/null 2>&1 || true
    done <"$1" >actual_transcript
    diff "$1" actual_transcript
}

# extract_readme_blocks LANGUAGE
# Print the contents of the README's code blocks that are tagged LANGUAGE.
extract_readme_blocks() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$project_root/README.md"
}

# Create the file `transcript`, and the git repository and solution that its commands require.
prepare_readme_transcript() {
    skip_unless_installed git
    unset "${!GIT_@}"
    export HOME=$PWD XDG_CONFIG_HOME=$PWD GIT_CONFIG_NOSYSTEM=1
    printf '%s\n' '[user]' 'name = test' 'email = test@example.invalid' >.gitconfig
    git init -q
    extract_readme_blocks console >transcript
    assert_integer "$(grep -c '^\$ ' transcript)" -ge 4
    create_solution go
    ln -s my-go mine
}

# Write each of the manual's examples to a separate file, exampleNN.
split_manual_examples() {
    sed -n '/^\.Sh EXAMPLES/,$p' "$project_root/src/limn.1" | sed -n '/^\.Bd/,/^\.Ed/{/^\.Ed/!p}' |
        sed 's/\\&//g; s/\\(aq/'\''/g; s/\\e/\\/g' | csplit -szf example --suppress-matched - '/^\.Bd/' '{*}'
}

# assert_manual_examples GREP_ARGUMENT...
# Run assert_transcript, in order, on each example file that grep lists with these arguments.
assert_manual_examples() {
    local example_file
    split_manual_examples
    grep "$@" example* >selected_files || true
    assert_integer "$(wc -l <selected_files)" -gt 0
    while read -r example_file; do
        HOME=$PWD assert_transcript "$example_file"
    done <selected_files
}

@test "README: the console examples produce the documented results" {
    prepare_readme_transcript
    assert_transcript transcript
    assert_equal "$(LC_ALL=C && echo golden/*)" 'golden/go-Q16.txt golden/go-notes.txt golden/shelf-1-2.txt golden/shelf-4-9.txt'
}

@test "README: the console examples fail with an incorrect solution" {
    prepare_readme_transcript
    create_solution go '| tr O o'
    run -1 assert_transcript transcript
    assert_regex_match "$(grep '^> .* passed, ' <<<"$output")" '^> 0 passed, [1-9][0-9]* failed$'
}

@test "README: the benchmark example has over 50 MB of output" {
    extract_readme_blocks sh | grep '>bench.jobs' | bash
    assert_integer "$(limn --size bench.jobs)" -gt 50000000
}

@test "manual: the examples without optional tools print the documented output" {
    assert_manual_examples -LwE 'jq|parallel'
}

@test "manual: the jq examples print the documented output" {
    skip_unless_installed jq
    assert_manual_examples -lw jq
}

@test "manual: the GNU parallel example prints the documented output" {
    skip_unless_file_size_limit 8
    skip_unless_gnu_parallel
    assert_manual_examples -lw parallel
}

@test "manual: the table of options and modes matches the usage errors" {
    local option row mode index expected_status
    local modes=(--progress=never --size --info --write=golden --check=golden)
    limn --write=golden go A1
    sed -n '/^\.It Fl .* Ta /{s/^\.It Fl /-/; s/d , //; s/ Ta//gp}' "$project_root/src/limn.1" >table
    assert_equal "$(wc -l <table)" 5
    while read -ra row; do
        option=${row[0]}
        for index in "${!modes[@]}"; do
            mode=${modes[index]} expected_status=2
            [[ ${row[index + 1]} != yes ]] || expected_status=0
            run_expecting_status $expected_status limn "$option" "$mode" go A1
        done
    done <table
}

@test "manual: every option in --help is documented" {
    local option
    limn --help | grep -oE -- '--[a-z]+' | sort -u >options
    assert_integer "$(wc -l <options)" -ge 12
    grep '^\.It ' "$project_root/src/limn.1" >list_items
    while read -r option; do
        assert_file_contains list_items "Fl ${option#-}"
    done <options
}
