#!/usr/bin/env bats
# The make targets, and the scripts that they run.
# shellcheck source=tests/helpers.bash
. "$BATS_TEST_DIRNAME/../helpers.bash"

CC=${CC:-cc}

# The PATH without the programs under test, and without the internal commands of bats.
original_path=${PATH//"$BUILD:"/}
original_path=${original_path//"$BATS_LIBEXEC:"/}

checkout=project

# The variables that a test adds to the environment of run_make.
make_environment=()

# The settings of the shared build. The shell metacharacters test that they are saved verbatim.
build_settings=(CFLAGS=-O0 CPPFLAGS="-DNDEBUG -DX='\"\$\$y #\"'" "LDFLAGS=-Wl,--defsym=ldflags_probe=1")

compiler_error="limn needs GCC 16 or clang 22, and './test-cc' is older or missing. Name one, as in: make CC=gcc-16"

# run_make ARG...
# Run make in $checkout, isolated from the variables of the make that runs the tests.
run_make() {
    env -i PATH="$original_path" HOME="$PWD/a home" CC=./test-cc "${make_environment[@]}" \
        make --no-print-directory -C "$checkout" "$@"
}

# create_script PATH BODY
create_script() {
    mkdir -p "$(dirname "$1")"
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

# Copy the sources to ./project, with a compiler wrapper that a test can replace.
copy_sources() {
    mkdir project
    cp -R "$project_root"/{Makefile,README.md,src,tests,fixtures,bench} project
    create_script project/test-cc "exec $CC \"\$@\""
}

# Copy the shared build to ./project. The timestamps are preserved, so it is up to date.
copy_built_project() {
    cp -a "$BATS_FILE_TMPDIR/project" .
}

# Build once for all tests, with an empty header that exactly two source files include.
setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    copy_sources
    touch project/src/probe.h
    echo '#include "probe.h"' | tee -a project/src/cli/main.c >>project/src/output/stream.c
    run_make -j2 "${build_settings[@]}" >build.log
}

# assert_files DIRECTORY [RELATIVE_PATH...]
# Assert that DIRECTORY contains exactly these regular files, given in byte order.
assert_files() {
    (cd "$1" && find . -type f | cut -c 3- | LC_ALL=C sort) >file_list &&
        assert_file_lines file_list "${@:2}"
}

# assert_absent PATH
assert_absent() {
    [[ ! -e $1 && ! -L $1 ]] || report_mismatch "$1 exists" 'no such file' "$(ls -ld "$1")"
}

# assert_limn_works PATH
assert_limn_works() {
    "$1" go Q16 | cmp - <(render_reference 'go Q16')
}

# --- Building

@test "make: prints one short line per file" {
    local source_count
    source_count=$(cd "$project_root" && find src -name '*.c' | wc -l)
    assert_equal "$(wc -l <"$BATS_FILE_TMPDIR/build.log")" $((source_count + 3))
    assert_integer "$(wc -L <"$BATS_FILE_TMPDIR/build.log")" -lt 50
}

@test "make: V=1 prints the full commands" {
    copy_built_project
    run -0 run_make "${build_settings[@]}" -W src/cli/main.c V=1
    assert_glob_match "${lines[0]}" '*-O0 * -c -o build/src/cli/main.o src/cli/main.c'
}

@test "make: passes LDFLAGS to the linker" {
    assert_file_contains "$BATS_FILE_TMPDIR/project/build/limn" ldflags_probe
}

@test "make: a changed header rebuilds only the files that include it" {
    copy_built_project
    run_make "${build_settings[@]}" -W src/probe.h | sort >stdout
    assert_file_lines stdout '  compile build/src/'{cli/main,output/stream}.o '  link build/limn'
}

@test "make: a changed suite rebuilds the judge" {
    copy_built_project
    printf 'static_assert(sizeof (char[]){\n#embed <go.jobs>\n});\n' >project/src/judge/probe.c
    run_make -s "${build_settings[@]}"
    run_expecting_status 0 run_make -n "${build_settings[@]}" -W fixtures/go.jobs
    assert_file_contains stdout '-o build/src/judge/probe.o'
}

@test "make: build/judge is a link to limn-judge" {
    assert_equal "$(readlink "$BATS_FILE_TMPDIR/project/build/judge")" limn-judge
}

@test "make -q: exits with status 0 on an up-to-date tree" {
    copy_built_project
    run -0 run_make -q "${build_settings[@]}"
}

@test "make -n: prints no command on an up-to-date tree" {
    copy_built_project
    run_expecting_status 0 run_make -n "${build_settings[@]}"
    assert_file_lines stdout "make: Nothing to be done for 'all'."
}

@test "make -q: reports changed settings without saving them" {
    copy_built_project
    run -1 run_make -q CFLAGS=-O1
    run -0 run_make -q "${build_settings[@]}"
}

@test "make: the project's headers precede the directories in CPPFLAGS and CFLAGS" {
    copy_sources
    mkdir -p project/other/base
    echo '#error shadowed' >project/other/base/quote.h
    run -0 run_make build/src/base/quote.o CPPFLAGS='-Iother -iquote other' CFLAGS=-Iother
}

@test "make: the environment overrides no internal variable" {
    local name make_environment=()
    local public_names='CC|CPPFLAGS|CFLAGS|LDFLAGS|LDLIBS|PREFIX|DESTDIR|V|JOBS|AGAINST|MAKE.*'
    copy_built_project
    for name in VERSION ARCHIVE $(grep -oE '\$\((call )?[A-Za-z_][A-Za-z0-9_]*[,:)]' project/Makefile |
        sed -E 's/^..(call )?//; s/.$//' | sort -u | grep -vxE "$public_names"); do
        make_environment+=("$name=--invalid-$name")
    done
    assert_integer "${#make_environment[@]}" -gt 30
    run_expecting_status 0 run_make -s -W src/cli/main.c install PREFIX="$PWD/usr"
    assert_file_empty stderr
    assert_limn_works usr/bin/limn
}

@test "make: recipes inherit the user's LANGUAGE and VERSION" {
    local make_environment=(LANGUAGE=en VERSION=7)
    copy_sources
    # shellcheck disable=SC2016 # the recipe expands them
    run -0 run_make -s --eval='probe: ; @echo $$LANGUAGE $$VERSION' probe
    assert_equal "$output" 'en 7'
}

@test "make: PORTABLE or SANITIZED in the environment does not reach the tests" {
    local make_environment=(PORTABLE=1 SANITIZED=1)
    copy_sources
    # shellcheck disable=SC2016 # the recipe expands them
    run -0 run_make -s --eval='probe: ; @echo "[$$PORTABLE$$SANITIZED]"' probe
    assert_equal "$output" '[]'
}

@test "make: rejects an old or broken compiler in one line, before creating any file" {
    local flags
    copy_sources
    for flags in -D__GNUC__=15 '-D__GNUC__=4 -D__clang_major__=21' --unknown-option; do
        create_script project/test-cc "exec $CC -U__GNUC__ -U__clang_major__ $flags \"\$@\""
        run_expecting_status 2 run_make -j2
        assert_equal "$(wc -l <stderr)" 1
        assert_file_contains stderr "$compiler_error"
        assert_absent project/build
    done
}

@test "make: rejects an empty BUILD" {
    copy_sources
    run_expecting_status 2 run_make -n clean BUILD=
    assert_file_contains stderr "invalid BUILD ''"
}

@test "make: rejects a BUILD that contains a space after tilde expansion" {
    copy_sources
    run_expecting_status 2 run_make -n clean BUILD=\~/out
    assert_file_contains stderr "invalid BUILD '$PWD/a home/out'"
}

@test "make: rejects a BUILD that contains a metacharacter" {
    local build_path
    copy_sources
    for build_path in "it's" a:b 'a*'; do
        run_expecting_status 2 run_make -n clean BUILD="$build_path"
        assert_file_contains stderr "invalid BUILD '$build_path'"
    done
}

@test "make demo: builds limn before drawing the examples" {
    copy_built_project
    rm project/build/limn
    run_expecting_status 0 run_make -s demo "${build_settings[@]}"
    assert_equal "$(grep -m 1 -F o...O.O.o...o stdout)" o...O.O.o...o
}

@test "make bench: expands only the leading tilde of JOBS" {
    copy_built_project
    run_expecting_status 0 run_make -n bench JOBS=\~/\$x.jobs
    assert_file_contains stdout "JOBS='$PWD/a home/\$x.jobs'"
}

# --- GMP

# mock_gmp_header STATUS
# Replace the compiler with one whose probe for gmp.h creates project/probed and exits with STATUS.
mock_gmp_header() {
    create_script project/test-cc "if grep -q gmp.h; then touch probed; exit $1; fi"
}

@test "make bench: links gmp-baseline with GMP if gmp.h exists" {
    copy_sources
    mock_gmp_header 0
    run_expecting_status 0 run_make -n bench </dev/null
    assert_glob_match "$(grep -e -lgmp stdout)" '* -o build/gmp-baseline *'
}

@test "make bench: removes a stale gmp-baseline if gmp.h is missing" {
    copy_built_project
    mock_gmp_header 1
    create_script project/bench/bench.sh 'ls build'
    touch project/build/gmp-baseline
    run -0 run_make -s bench TOOLS= "${build_settings[@]}" </dev/null
    assert_equal "$(grep -E '^(limn|gmp-baseline)$' <<<"$output")" limn
}

@test "make all test install: does not probe for GMP" {
    copy_sources
    mock_gmp_header 0
    run_expecting_status 0 run_make -n all test install </dev/null
    assert_absent project/probed
    run -1 grep gmp stdout
}

# --- Lint

# run_lint ARG...
# Lint only project/probe.c, and only with the compiler unless an ARG names another tool.
run_lint() {
    local make_environment=(PATH="$PWD/bin:$original_path")
    create_script bin/shellcheck :
    create_script bin/mandoc :
    run_make -s lint SOURCES=probe.c OTHER_SOURCES= CLANG_FORMAT=true CLANG_TIDY=true "$@"
}

@test "make lint: rejects a parameter that only an assertion uses" {
    copy_sources
    printf '#include <assert.h>\nvoid f(int x);\nvoid f(int x) { assert(x); }\n' >project/probe.c
    run_expecting_status 2 run_lint
    assert_file_contains stderr unused-parameter
}

@test "make lint: rejects a constant that x87 arithmetic cannot represent" {
    copy_sources
    echo 'constexpr double X = 0.2; double f(void); double f(void) { return X; }' >project/probe.c
    $CC -std=c23 -mfpmath=387 -fsyntax-only project/probe.c 2>&1 | grep constexpr >diagnostics || :
    [[ -s diagnostics ]] || skip 'this compiler has no x87 excess precision'
    run_expecting_status 2 run_lint
    assert_file_contains stderr constexpr
}

@test "make lint: fails if clang-tidy fails" {
    copy_sources
    echo 'void f(void);' >project/probe.c
    run -0 run_lint
    run -2 run_lint CLANG_TIDY=false
}

# --- Unusual checkout paths

# Copy the shared build to a path with metacharacters, and export a CDPATH that has a decoy.
create_unusual_checkout() {
    checkout="$PWD/it's a:\"\$path\""
    make_environment=(CDPATH="$PWD/decoy" PATH="$PWD/bin:$original_path")
    mkdir -p decoy/tests
    cp -a "$BATS_FILE_TMPDIR/project" "$checkout"
}

@test "make test: works in a checkout whose path has metacharacters" {
    create_unusual_checkout
    rm "$checkout"/tests/*/*.bats
    # shellcheck disable=SC2016 # the inner bats expands them
    printf '%s\n' '. "$BATS_TEST_DIRNAME/../helpers.bash"' \
        '@test "probe" { limn "$project_root/fixtures/demo.jobs"; test "$(command -v limn)" -ef "$BUILD/limn"; }' \
        >"$checkout/tests/limn/probe.bats"
    run -0 run_make -s test LIMN_VARIANTS=build/limn TOOLS= UNIT_TESTS= "${build_settings[@]}"
    assert_equal "${lines[-1]}" '1 passed, 0 failed, 0 skipped'
}

@test "make bench: passes the absolute BUILD of a checkout whose path has metacharacters" {
    create_unusual_checkout
    create_script "$checkout/bench/bench.sh" 'printenv BUILD'
    run -0 run_make -s bench TOOLS= HAS_GMP= "${build_settings[@]}"
    assert_equal "$output" "$(realpath "$checkout/build")"
}

@test "make memcheck: finds the programs of a checkout whose path has metacharacters" {
    create_unusual_checkout
    create_script "$checkout/build/jobgen" :
    create_script bin/valgrind "realpath \"\$(command -v limn)\" >'$PWD/limn_path'; touch valgrind.log; exit 99"
    run -2 run_make -s memcheck -o build/jobgen UNIT_TESTS= "${build_settings[@]}"
    assert_file_lines limn_path "$(realpath "$checkout/build/limn")"
}

@test "layers.sh: ignores CDPATH" {
    mkdir -p decoy/tests
    run -0 env -C "$project_root" CDPATH="$PWD/decoy" tests/layers.sh
    assert_equal "$output" ''
}

# --- Cleaning

@test "make clean: finishes before the next goal starts in a parallel build" {
    copy_built_project
    touch project/build/stale
    run_make -s -j2 clean all "${build_settings[@]}"
    assert_absent project/build/stale
    assert_limn_works project/build/limn
}

@test "make clean: ignores a BUILD in the environment" {
    local make_environment=(BUILD="$PWD/unrelated")
    copy_built_project
    mkdir unrelated
    touch unrelated/file
    run_make -s clean
    assert_files unrelated file
    assert_absent project/build
}

@test "make clean: expands a leading tilde in BUILD" {
    local make_environment=(HOME=/home/me)
    copy_sources
    run_expecting_status 0 run_make -n clean BUILD=\~/out
    assert_file_lines stdout "rm -rf '/home/me/out'"
}

# --- Installing

@test "make install: reuses the settings of the last build" {
    copy_built_project
    run_make -s install DESTDIR="$PWD/a stage" PREFIX=/opt/limn
    cmp "$BATS_FILE_TMPDIR/project/build/limn" 'a stage/opt/limn/bin/limn'
}

@test "make install: installs a limn that runs without the source tree" {
    copy_built_project
    run_make -s install PREFIX="$PWD/usr"
    rm -r project
    assert_limn_works usr/bin/limn
}

@test "make install: installs a limn-judge that runs without the source tree" {
    copy_built_project
    run_make -s install PREFIX="$PWD/usr"
    rm -r project
    create_solution go
    run -0 usr/bin/limn-judge - ./my-go <<<'go Q16'
    assert_equal "$output" '1 passed, 0 failed'
}

@test "make install: builds and installs only limn if the compiler's target is not Linux" {
    copy_built_project
    rm project/build/{settings,judge,limn-judge}
    create_script project/test-cc "exec $CC -U__linux__ \"\$@\""
    run_make -s build/settings "${build_settings[@]}"
    # Backdate the settings, to reuse the objects of the shared build.
    touch -r project/build/src/cli/main.o -d '-1 hour' project/build/settings
    run_make -s "${build_settings[@]}"
    run_make -s install PREFIX="$PWD/usr"
    assert_absent project/build/limn-judge
    assert_files usr bin/limn share/man/man1/limn.1
}

@test "make install: installs the manuals" {
    copy_built_project
    run_make -s install PREFIX="$PWD/usr"
    cmp usr/share/man/man1/limn.1 "$project_root/src/limn.1"
    cmp usr/share/man/man1/limn-judge.1 "$project_root/src/limn-judge.1"
}

@test "make install: preserves the mode of an existing directory" {
    copy_built_project
    mkdir -p usr/bin
    chmod 2775 usr/bin
    (umask 077 && run_make -s install PREFIX="$PWD/usr")
    assert_equal "$(stat -c %a usr/bin)" 2775
}

@test "make install: creates directories with mode 755 under any umask" {
    copy_built_project
    (umask 077 && run_make -s install PREFIX="$PWD/usr")
    assert_equal "$(stat -c %a usr/share/man)" 755
}

@test "make install: expands a leading tilde in PREFIX, DESTDIR and the GNU directory variables" {
    copy_built_project
    run_make -s install PREFIX=\~/.local
    run_make -s install prefix=\~
    run_make -s install DESTDIR="~""/it's" prefix=/p bindir=/b
    run_make -s install bindir=\~/b mandir=\~/m
    assert_files 'a home' .local/{bin/limn{,-judge},share/man/man1/limn{-judge,}.1} \
        {b,bin}/limn{,-judge} "it's/"{b/limn{,-judge},p/share/man/man1/limn{-judge,}.1} \
        {m,share/man}/man1/limn{-judge,}.1
    assert_equal "$(find project -name '~*')" ''
}

@test "make install: rejects a PREFIX that starts with ~USER" {
    copy_built_project
    run_expecting_status 2 run_make -s install PREFIX=\~nobody/x
    assert_file_contains stderr "cannot expand the ~ in '~nobody/x/bin'"
    assert_equal "$(find project -name '~*')" ''
}

@test "make install: ignores a BUILD or bindir in the environment" {
    local make_environment=(BUILD="$PWD/unrelated" bindir="$PWD/unrelated")
    copy_built_project
    run_make -s install PREFIX="$PWD/usr"
    assert_files usr bin/limn{,-judge} share/man/man1/limn{-judge,}.1
    assert_absent unrelated
}

@test "make install: needs no compiler for an up-to-date build, even after a rejected rebuild" {
    copy_built_project
    create_script project/test-cc 'exit 1'
    run -2 run_make -s CFLAGS=-O1
    run_make -s install PREFIX="$PWD/usr"
    cmp project/build/limn usr/bin/limn
    cmp project/build/limn-judge usr/bin/limn-judge
}

@test "make install: rejects a broken compiler when a file is out of date" {
    copy_built_project
    create_script project/test-cc 'exit 1'
    run_expecting_status 2 run_make -s -W src/cli/main.c install PREFIX="$PWD/usr"
    assert_file_contains stderr "$compiler_error"
}

@test "make uninstall: removes every installed file" {
    copy_built_project
    run_make -s install DESTDIR="$PWD/a stage" PREFIX=/opt/limn
    assert_files 'a stage' opt/limn/{bin/limn{,-judge},share/man/man1/limn{-judge,}.1}
    run_make -s uninstall DESTDIR="$PWD/a stage" PREFIX=/opt/limn
    assert_files 'a stage'
}

@test "make uninstall clean: needs no compiler" {
    copy_built_project
    run_make -s install PREFIX="$PWD/usr"
    create_script project/test-cc 'exit 1'
    run_make -s uninstall clean PREFIX="$PWD/usr"
    assert_files usr
    assert_absent project/build
}

# --- The release archive

# Commit the sources in ./project, and set `archive_name` to limn-VERSION.
create_repository() {
    local git=(env -i PATH="$PATH" git -C project -c user.name=test -c user.email=test@example.invalid)
    skip_unless_installed git
    skip_unless_file_size_limit 4
    copy_sources
    "${git[@]}" init -q
    "${git[@]}" add .
    "${git[@]}" commit -qm 'Add the sources'
    archive_name=$(limn --version | tr ' ' -)
}

@test "make dist: fails outside a git checkout" {
    copy_sources
    run_expecting_status 2 run_make -s dist
    assert_file_contains stderr 'make dist needs a git checkout'
}

@test "make dist: the archive depends only on the last commit" {
    create_repository
    run_make -s dist BUILD="$PWD/first"
    echo untracked >project/src/untracked
    echo modified >>project/README.md
    touch -d 2001-01-01 project/src/cli/main.c
    (umask 077 && run_make -s dist BUILD="$PWD/second")
    cmp {first,second}/"$archive_name.tar.gz"
}

@test "make dist: the archive builds a working limn" {
    create_repository
    run_make -s dist BUILD="$PWD"
    rm -rf project
    tar -xzf "$archive_name.tar.gz"
    mv "$archive_name" project
    run_make -s -j2 CFLAGS=-O0
    assert_limn_works project/build/limn
}

# --- The layer check

# assert_include_rejected DIRECTORY HEADER MESSAGE
assert_include_rejected() {
    mkdir -p "project/$1"
    echo "#include \"$2\"" >"project/$1/probe.c"
    run_expecting_status 1 project/tests/layers.sh && assert_file_contains stderr "$3" &&
        rm "project/$1/probe.c"
}

@test "layers.sh: accepts the source tree" {
    run -0 "$project_root/tests/layers.sh"
}

@test "layers.sh: rejects an include from a layer that the directory may not use" {
    copy_sources
    assert_include_rejected src/output plan/plan.h 'invalid include in src/output/'
    assert_include_rejected src/judge tools/tool.h 'invalid include in src/judge/'
    assert_include_rejected src/process judge/checker.h 'invalid include in src/process/'
    assert_include_rejected bench/tools plan/plan.h 'invalid include in bench/tools/'
}

@test "layers.sh: rejects a directory that has no layer" {
    copy_sources
    assert_include_rejected src/new base/common.h 'no layer for the subdirectory of src/'
    rmdir project/src/new
    assert_include_rejected bench/new base/common.h 'no layer for the subdirectory of bench/'
}

# --- Dependencies

# run_with_mock_path SCRIPT [ARG...]
# Run tests/SCRIPT with only ./bin in PATH, so that it cannot reach a real package manager.
run_with_mock_path() {
    mkdir -p bin
    ln -sf "$(command -v env)" "$(command -v dirname)" "$(command -v bash)" bin
    env PATH="$PWD/bin" "$project_root/tests/$1" "${@:2}"
}

# mock_package_manager USER_ID [APT_GET_SCRIPT]
mock_package_manager() {
    create_script bin/apt-get "echo \"apt-get \$*\"; ${2-}"
    create_script bin/sudo 'printf "sudo "; "$@"'
    create_script bin/id "echo $1"
    create_script bin/present :
}

# mock_bats VERSION
mock_bats() {
    echo "$1" >bats_version
    # shellcheck disable=SC2016 # the mock expands it
    create_script bin/bats 'read -r version <bats_version; echo "Bats $version"'
}

@test "deps.sh: needs no package manager when nothing is missing" {
    create_script bin/present :
    run -0 run_with_mock_path deps.sh present
}

@test "deps.sh: lists the missing commands when there is no package manager" {
    create_script bin/present :
    run_expecting_status 1 run_with_mock_path deps.sh present absent
    assert_file_lines stderr 'deps.sh: found no apt-get, dnf or apk; install or upgrade manually: absent'
}

@test "deps.sh: installs only the missing commands" {
    mock_package_manager 0
    run_expecting_status 0 run_with_mock_path deps.sh present absent
    assert_file_lines stdout 'apt-get update -qq' 'apt-get install -y -qq absent'
}

@test "deps.sh: installs the Debian packages that provide setfacl and gmp.h" {
    mock_package_manager 0
    CC=false run_expecting_status 0 run_with_mock_path deps.sh setfacl gmp.h
    assert_file_lines stdout 'apt-get update -qq' 'apt-get install -y -qq acl libgmp-dev'
}

@test "deps.sh: uses sudo for a user other than root" {
    mock_package_manager 1000
    run_expecting_status 0 run_with_mock_path deps.sh present absent
    assert_file_lines stdout 'sudo apt-get update -qq' 'sudo apt-get install -y -qq absent'
}

@test "deps.sh: accepts bats 1.8 or later" {
    local version
    for version in 1.8.0 1.9.0 1.10.0 1.13.0 2.0.0; do
        mock_bats "$version"
        run -0 run_with_mock_path deps.sh bats
    done
}

@test "deps.sh: upgrades a bats older than 1.8" {
    mock_bats 1.7.0
    mock_package_manager 0 'echo 1.8.2 >bats_version'
    run_expecting_status 0 run_with_mock_path deps.sh bats
    assert_file_lines stdout 'apt-get update -qq' 'apt-get install -y -qq bats'
}

@test "deps.sh: fails if bats is still too old after the upgrade" {
    mock_bats 1.2.1
    mock_package_manager 0
    run_expecting_status 1 run_with_mock_path deps.sh bats
    assert_file_contains stderr "need bats 1.8 or later, and $PWD/bin/bats is 'Bats 1.2.1'"
}

@test "run.sh: rejects a bats older than 1.8" {
    local version
    for version in 0.4.0 1.1.0 1.7.0; do
        mock_bats "$version"
        run_expecting_status 1 run_with_mock_path run.sh
        assert_file_contains stderr "need bats 1.8 or later, and $PWD/bin/bats is 'Bats $version'"
    done
}

@test "run.sh: suggests make deps when bats is missing" {
    run_expecting_status 1 run_with_mock_path run.sh
    assert_file_lines stderr "the tests need bats 1.8 or later, and PATH has no bats: run 'make deps'"
}
