PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
FUZZ_SECONDS ?= 60

# Only the command line overrides these: `make clean` must not remove a BUILD from the environment.
BUILD = build
prefix = $(PREFIX)
bindir = $(prefix)/bin
mandir = $(prefix)/share/man
CLANG = clang-22
CLANG_FORMAT = clang-format-22
CLANG_TIDY = clang-tidy-22

# `make sanitize` and `make portable` set these, to skip the tests that do not apply.
SANITIZED =
PORTABLE =

shell_quote = '$(subst ','\'',$(1))'

# Expand a leading ~ in the path $(1), which sh does not do in `make PREFIX=~/.local`.
expand_path = $(if $(filter ~%,$(firstword $(1))),$(or $(shell $(call expand_home,$(1))), \
           $(error cannot expand the ~ in '$(1)': expected ~ or ~/PATH with HOME set; use an absolute path)),$(1))
expand_home = p=$(call shell_quote,$(1)); case $$p in (\~ | \~/*) printf %s "$${HOME:+$$HOME$${p\#?}}" ;; esac
override BUILD := $(call expand_path,$(BUILD))

# BUILD is part of target names and commands. It may be relative, so the checkout can have any path.
METACHARACTERS := ' " ` \ $$ % : ; & | < > * ?
$(if $(strip $(filter-out 1,$(words $(BUILD))) $(foreach char,$(METACHARACTERS),$(findstring $(char),$(BUILD)))), \
     $(error invalid BUILD '$(BUILD)': expected one path with no spaces and none of $(METACHARACTERS)))

# Flags that apply in addition to CFLAGS and CPPFLAGS. The arithmetic kernels are faster with FMA,
# which GCC uses for vectors only under -ffp-contract=fast. They are exact without it too.
LANGUAGE_FLAGS := -std=c23 -ffp-contract=fast -pthread -D_XOPEN_SOURCE=700 -D_FILE_OFFSET_BITS=64
WARNINGS := -Wall -Wextra -Wpedantic
STRICT := -Werror -Wconversion -Wsign-conversion -Wshadow -Wmissing-prototypes \
          -Wmissing-variable-declarations -Wwrite-strings -Wformat=2 -Wundef -Wvla \
          -Wdouble-promotion

# INCLUDES is set per directory. It comes first and uses -iquote, which is searched before -I, so
# that no directory in CPPFLAGS or CFLAGS can shadow the project's headers.
INCLUDES :=
COMPILE = $(CC) $(LANGUAGE_FLAGS) $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS)

# `make install` reuses the settings of the last build, unless the command line sets a variable of
# SETTINGS.
SETTINGS := CC CPPFLAGS CFLAGS LDFLAGS LDLIBS
SETTINGS_FILE := $(BUILD)/settings
SETTING_ORIGINS := $(foreach name,$(SETTINGS),$(origin $(name)))
ifeq ($(MAKECMDGOALS)$(filter command,$(SETTING_ORIGINS)) $(wildcard $(SETTINGS_FILE)),install $(SETTINGS_FILE))
$(foreach name,$(SETTINGS),$(eval $(name) := $$(shell sed -n 's/^$(name)=//p' $(SETTINGS_FILE))))
endif

PRINT_SETTINGS = printf '%s\n' \
    $(foreach name,$(SETTINGS) LANGUAGE_FLAGS WARNINGS,$(call shell_quote,$(name)=$($(name))))
SETTINGS_CHANGED := $(shell $(PRINT_SETTINGS) | cmp -s - $(SETTINGS_FILE) || echo yes)

# Expand to `yes` if the preprocessor condition $(1) is true with the flags $(2), or else to nothing.
CONDITION_TEST := \#if !(%s)\n\#error\n\#endif\n
test_condition = $(shell printf '$(CONDITION_TEST)' '$(1)' | $(CC) $(2) -E -x c - >/dev/null 2>&1 && echo yes)

# The judge needs Linux. Ask the compiler, because a cross-compiler's target differs from uname's.
# The answer is saved with the settings, so that `make install` needs no compiler.
IS_LINUX_FILE := $(BUILD)/is-linux
ifeq ($(SETTINGS_CHANGED),)
IS_LINUX := $(shell cat $(IS_LINUX_FILE))
else
IS_LINUX := $(if $(call test_condition,!defined __linux__,$(CPPFLAGS) $(CFLAGS)),,yes)
endif

# GMP is an optional baseline for the benchmark. No other goal than these two probes for it.
HAS_GMP := $(and $(filter bench lint,$(MAKECMDGOALS)), \
                 $(call test_condition,__has_include(<gmp.h>),$(CPPFLAGS) $(CFLAGS)))

# Stop make if the compiler is too old. Only recipes that compile or link expand this, so root needs
# no compiler to install a finished build. The variable clears itself, so the check runs once.
require_compiler = $(eval require_compiler :=) \
    $(if $(call test_condition,__GNUC__ >= 16 || __clang_major__ >= 22,),, \
         $(error limn needs GCC 16 or clang 22, and '$(CC)' is older or missing. Name one, as in: make CC=gcc-16))

# Print the action $(1) and the target. V=1 prints the command instead, and -s prints neither.
print_action = $(if $(filter 1,$(V)),,@$(if $(findstring s,$(firstword -$(MAKEFLAGS))),,echo '  $(1)' $@;))
get_objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

SOURCES := $(sort $(filter-out src/process/% src/judge/%,$(wildcard src/*/*.c)))
OTHER_SOURCES := $(wildcard src/process/*.c src/judge/*.c tests/*/*.c bench/*/*.c)
HEADERS := $(wildcard src/*/*.h tests/*/*.h bench/*/*.h)
SCRIPTS := .ci/run $(wildcard tests/*.sh tests/*/*.sh tests/*.bash tests/*/*.bash tests/*/*.bats bench/*.sh bench/*/*.sh)
LIBRARY_OBJECTS := $(call get_objects,$(filter-out src/cli/main.c,$(SOURCES)))
ORACLE_OBJECTS := $(call get_objects,tests/tools/naive.c tests/tools/decimal.c)
LIMN_VARIANTS := $(addprefix $(BUILD)/,limn limn-faulty limn-fsblkcnt32)
TOOLS := $(addprefix $(BUILD)/,reference verify jobgen run-with time-commands compare-output ceiling tune)
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/%,$(wildcard tests/unit/*.c))
GOLDEN_JOBS := $(addprefix fixtures/,demo.jobs examples.jobs windows.jobs)
SCRIPT_ENVIRONMENT = BUILD=$(call shell_quote,$(abspath $(BUILD)))

.PHONY: all demo judge deps test check memcheck sanitize portable armel platforms fuzz lint format \
        fixtures bench curve sweep stress remove-gmp-baseline install uninstall dist clean FORCE
.DELETE_ON_ERROR:
ifneq ($(filter clean,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

# --- The programs

all: $(BUILD)/limn $(if $(IS_LINUX),$(BUILD)/judge)

$(BUILD)/limn: $(call get_objects,$(SOURCES))

BASE_OBJECTS := $(call get_objects,$(wildcard src/base/*.c))
PROCESS_OBJECTS := $(call get_objects,$(wildcard src/process/*.c)) $(BASE_OBJECTS)
JUDGE_OBJECTS := $(call get_objects,$(wildcard src/judge/*.c)) $(PROCESS_OBJECTS)
$(BUILD)/limn-judge: $(JUDGE_OBJECTS)

$(BUILD)/judge: $(BUILD)/limn-judge
	$(call print_action,symlink)ln -sf $(<F) $@

LINK_FLAGS :=
$(LIMN_VARIANTS) $(addprefix $(BUILD)/,limn-judge fuzzer gmp-baseline) $(TOOLS) $(UNIT_TESTS):
	$(require_compiler)
	$(call print_action,link)$(COMPILE) $(LDFLAGS) -o $@ $^ $(LINK_FLAGS) $(LDLIBS)

define compile
$(require_compiler)
@mkdir -p $(@D)
$(call print_action,compile)$(COMPILE) -MMD -MP -c -o $@ $<
endef

$(BUILD)/%.o: %.c $(SETTINGS_FILE)
	$(compile)

$(BUILD)/src/%.o: INCLUDES := -iquote src
$(BUILD)/src/judge/%.o: INCLUDES := -iquote src --embed-dir=fixtures
-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/src/*/*.d)

# Rewrite the settings file when the compiler or its flags change, which rebuilds every object.
$(SETTINGS_FILE): $(if $(SETTINGS_CHANGED),FORCE)
	$(require_compiler)
	@mkdir -p $(@D) && echo $(IS_LINUX) >$(IS_LINUX_FILE) && $(PRINT_SETTINGS) >$@

demo: $(BUILD)/limn
	$(BUILD)/limn --label fixtures/demo.jobs

judge: $(BUILD)/judge $(BUILD)/limn

fixtures: $(BUILD)/limn
	$(BUILD)/limn --write=fixtures/golden $(GOLDEN_JOBS)

get_install_path = $(call shell_quote,$(call expand_path,$(DESTDIR))$(call expand_path,$(1)))

PROGRAM_NAMES := limn limn-judge
INSTALLED_NAMES := $(if $(IS_LINUX),$(PROGRAM_NAMES),limn)

# install -d would reset the mode of a directory that exists.
install: $(INSTALLED_NAMES:%=$(BUILD)/%)
	umask 022 && mkdir -p $(call get_install_path,$(bindir)) $(call get_install_path,$(mandir)/man1)
	install -m 755 $^ $(call get_install_path,$(bindir))
	install -m 644 $(INSTALLED_NAMES:%=src/%.1) $(call get_install_path,$(mandir)/man1)

uninstall:
	rm -f $(foreach name,$(PROGRAM_NAMES),$(call get_install_path,$(bindir)/$(name)) \
	    $(call get_install_path,$(mandir)/man1/$(name).1))

# Archive the last commit, with its own version and timestamp, so that the archive is reproducible.
ARCHIVE_VERSION = $(shell git show HEAD:./src/base/version.h | sed -n 's/^.define LIMN_VERSION "\(.*\)"/\1/p')
ARCHIVE_NAME = limn-$(or $(ARCHIVE_VERSION),$(error make dist needs a git checkout))
dist:
	mkdir -p $(BUILD)
	git -c tar.umask=022 archive --prefix=$(ARCHIVE_NAME)/ -o $(BUILD)/$(ARCHIVE_NAME).tar HEAD
	GZIP= gzip -9nf $(BUILD)/$(ARCHIVE_NAME).tar

clean:
	rm -rf $(call shell_quote,$(BUILD))

# --- Programs for the tests and the benchmark. Those in tests/tools share no code with limn.

$(BUILD)/reference: $(call get_objects,tests/tools/reference.c tests/tools/naive.c)
$(BUILD)/verify: $(call get_objects,tests/tools/verify.c tests/tools/decimal.c)
$(BUILD)/jobgen: $(BUILD)/tests/tools/jobgen.o
$(BUILD)/run-with: $(call get_objects,$(wildcard tests/tools/run_with*.c))
$(BUILD)/tests/tools/%.o: INCLUDES := -iquote tests

$(BUILD)/time-commands: $(BUILD)/bench/tools/time_commands.o $(PROCESS_OBJECTS)
$(BUILD)/compare-output: $(BUILD)/bench/tools/compare_output.o $(PROCESS_OBJECTS)
$(BUILD)/ceiling: $(BUILD)/bench/tools/ceiling.o $(BASE_OBJECTS)
$(BUILD)/tune: $(call get_objects,bench/tools/tune.c $(wildcard src/nat/*.c)) $(BASE_OBJECTS)
$(BUILD)/gmp-baseline: $(BUILD)/bench/tools/gmp_baseline.o
$(BUILD)/gmp-baseline: LINK_FLAGS := -lgmp
$(BUILD)/bench/%.o: INCLUDES := -iquote src

$(UNIT_TESTS): $(BUILD)/%: $(BUILD)/tests/unit/%.o $(ORACLE_OBJECTS) $(LIBRARY_OBJECTS)
$(BUILD)/checker_test: $(call get_objects,src/judge/checker.c src/process/comparison.c)
$(BUILD)/fuzzer: $(BUILD)/tests/fuzz/fuzzer.o $(ORACLE_OBJECTS) $(LIBRARY_OBJECTS)
$(BUILD)/tests/unit/%.o $(BUILD)/tests/fuzz/%.o: INCLUDES := -iquote src -iquote tests

# limn with fault injection; see tests/tools/faults.h.
$(BUILD)/limn-faulty: $(SOURCES:%.c=$(BUILD)/faulty/%.o) \
    $(call get_objects,$(wildcard tests/tools/faults*.c) tests/tools/counts.c)
$(BUILD)/faulty/%.o: INCLUDES := -iquote src -include tests/tools/faults.h
$(BUILD)/faulty/%.o: %.c $(SETTINGS_FILE)
	$(compile)

# limn with a 32-bit fsblkcnt_t; see tests/tools/fsblkcnt32.h.
$(BUILD)/limn-fsblkcnt32: $(call get_objects,$(filter-out src/output/free_space.c,$(SOURCES))) \
    $(BUILD)/fsblkcnt32/src/output/free_space.o
$(BUILD)/fsblkcnt32/%.o: INCLUDES := -iquote src -include tests/tools/fsblkcnt32.h
$(BUILD)/fsblkcnt32/%.o: %.c $(SETTINGS_FILE)
	$(compile)

# --- Checks

deps:
	@tests/deps.sh bats valgrind

test: $(LIMN_VARIANTS) $(BUILD)/judge $(TOOLS) $(UNIT_TESTS) | $(filter deps,$(MAKECMDGOALS))
	@$(SCRIPT_ENVIRONMENT) CC=$(call shell_quote,$(CC)) tests/run.sh

check: test

memcheck: $(BUILD)/limn $(BUILD)/limn-judge $(BUILD)/jobgen $(UNIT_TESTS)
	@$(SCRIPT_ENVIRONMENT) tests/memcheck.sh

sanitize:
	$(MAKE) test SANITIZED=1 BUILD=$(BUILD)/sanitize \
	    CFLAGS='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all'

portable:
	$(MAKE) test PORTABLE=1 BUILD=$(BUILD)/portable CPPFLAGS=-DLIMN_PORTABLE

# A CPU with no 64-bit atomics and no FPU. The test tools do not run under qemu, so this has
# its own checks.
ARMEL_BUILD = $(BUILD)/armel
armel:
	$(MAKE) $(addprefix $(ARMEL_BUILD)/,limn nat_test limbs_test gcd_test) BUILD=$(ARMEL_BUILD) \
	    LDFLAGS=-static CC='$(CLANG) --target=arm-linux-gnueabi'
	qemu-arm $(ARMEL_BUILD)/limn --progress --check=fixtures/golden --strict $(GOLDEN_JOBS)
	qemu-arm $(ARMEL_BUILD)/limn fixtures/windows.jobs | cmp - fixtures/windows.out
	qemu-arm $(ARMEL_BUILD)/nat_test 20
	qemu-arm $(ARMEL_BUILD)/limbs_test 40
	qemu-arm $(ARMEL_BUILD)/gcd_test 20

# Use clang for the other targets, because a GCC installation may have only its native libraries.
# Debian's cross compilers conflict with gcc-multilib, whose symlink gives -m32 the kernel headers.
platforms: portable armel
	$(MAKE) test BUILD=$(BUILD)/with-clang CC=$(CLANG)
	$(MAKE) test BUILD=$(BUILD)/musl CC='env REALGCC=$(CC) musl-gcc'
	$(MAKE) test BUILD=$(BUILD)/32-bit CC='$(CLANG) -m32 -idirafter /usr/include/x86_64-linux-gnu'

fuzz:
	$(MAKE) $(BUILD)/fuzz/fuzzer BUILD=$(BUILD)/fuzz CC=$(CLANG) \
	    CFLAGS='-O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all'
	mkdir -p $(BUILD)/corpus
	$(BUILD)/fuzz/fuzzer -max_total_time=$(FUZZ_SECONDS) -max_len=1024 -timeout=10 \
	    -dict=tests/fuzz/tokens.dict -artifact_prefix=$(BUILD)/ $(BUILD)/corpus tests/data fixtures

format:
	@$(CLANG_FORMAT) -i $(SOURCES) $(OTHER_SOURCES) $(HEADERS)

LINT_SOURCES := $(SOURCES) $(filter-out $(if $(HAS_GMP),,%/gmp_baseline.c),$(OTHER_SOURCES))
LINT_FLAGS := $(LANGUAGE_FLAGS) -iquote src -iquote tests --embed-dir=fixtures
CHECK_SYNTAX = $(CC) $(LINT_FLAGS) $(WARNINGS) $(STRICT) -fsyntax-only

# With x87 arithmetic, as on i386, constants have excess precision, so `constexpr double X = 0.2` is
# an error. Only GCC accepts the option on x86-64.
SUPPORTS_X87 = $(call test_condition,__i386__ || __x86_64__,-mfpmath=387)

lint:
	$(require_compiler)
	$(CLANG_FORMAT) --dry-run --Werror $(SOURCES) $(OTHER_SOURCES) $(HEADERS)
	$(CHECK_SYNTAX) $(LINT_SOURCES)
	$(CHECK_SYNTAX) -DNDEBUG $(LINT_SOURCES)
	$(CHECK_SYNTAX) -DLIMN_PORTABLE $(SOURCES)
	$(if $(SUPPORTS_X87),$(CHECK_SYNTAX) -mfpmath=387 $(LINT_SOURCES))
	printf '%s\n' $(LINT_SOURCES) | \
	    xargs -P "$$(nproc)" -I {} $(CLANG_TIDY) --quiet {} -- $(LINT_FLAGS) -fno-caret-diagnostics
	tests/layers.sh
	shellcheck -x $(SCRIPTS)
	mandoc -Tlint $(PROGRAM_NAMES:%=src/%.1)

# bench.sh uses gmp-baseline if it exists, so remove one that was built while GMP was installed.
bench: $(if $(HAS_GMP),$(BUILD)/gmp-baseline,remove-gmp-baseline)
remove-gmp-baseline:
	@rm -f $(BUILD)/gmp-baseline

# Pass JOBS and AGAINST to the script verbatim, including any quotes and dollar signs.
unexport JOBS AGAINST
bench curve sweep stress: $(BUILD)/limn $(BUILD)/judge $(TOOLS)
	@$(SCRIPT_ENVIRONMENT) JOBS=$(call shell_quote,$(call expand_path,$(value JOBS))) \
	    AGAINST=$(call shell_quote,$(value AGAINST)) bench/$@.sh

# If the environment has a variable that this file also defines, make expands this file's value and
# exports it to every recipe. Prevent that for all of them, so this line must stay last.
unexport $(foreach name,$(filter-out .% MAKE% SHELL,$(.VARIABLES)), \
                   $(if $(filter file override,$(origin $(name))),$(name)))
