#include "judge/shebang.h"

#include "process/executable.h"

#include "base/io.h"
#include "base/quote.h"
#include "base/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

constexpr size_t SHEBANG_LENGTH_MAX = 256; /* the number of bytes that Linux reads of a #! line */

static const char SEPARATORS[] = " \t";
static const char CR_MESSAGE[] = "the #! line ends in CR: expected LF line terminators";

/* Linux passes all the text after the interpreter as one argument. */
struct shebang {
    const char *line;                   /* without its LF; nullptr if the file cannot be read */
    const char *interpreter, *argument; /* nullptr unless `line` starts with #! */
};

/* Return up to SHEBANG_LENGTH_MAX bytes of the first line of `program`, or nullptr if the file
 * cannot be found or read. */
static const char *read_first_line(const char *program)
{
    const char *path = find_executable(program);
    int fd = path ? open(path, O_RDONLY) : -1;
    if (fd < 0)
        return nullptr;
    char *line = memset(scratch_alloc(SHEBANG_LENGTH_MAX + 1), '\0', SHEBANG_LENGTH_MAX + 1);
    ssize_t read_size = io_read(fd, line, SHEBANG_LENGTH_MAX);
    (void)close(fd);
    line[strcspn(line, "\n")] = '\0';
    return read_size < 0 ? nullptr : line;
}

static const char *trim_separators(const char *text)
{
    text += strspn(text, SEPARATORS);
    size_t length = strlen(text);
    while (length > 0 && strchr(SEPARATORS, text[length - 1]))
        length--;
    return scratch_printf("%.*s", (int)length, text);
}

static struct shebang read_shebang(const char *program)
{
    const char *line = read_first_line(program);
    if (!line || strncmp(line, "#!", strlen("#!")) != 0)
        return (struct shebang){.line = line};
    const char *command = trim_separators(line + strlen("#!"));
    size_t length = strcspn(command, SEPARATORS);
    return (struct shebang){line, scratch_printf("%.*s", (int)length, command),
                            trim_separators(command + length)};
}

static bool ends_with_cr(const char *text)
{
    return *text != '\0' && text[strlen(text) - 1] == '\r';
}

/* `interpreter` is the name on `line` that could not be executed. */
static const char *format_interpreter_error(const char *line, const char *interpreter)
{
    if (ends_with_cr(interpreter))
        return CR_MESSAGE;
    return scratch_printf("invalid #! line %s: expected an executable interpreter",
                          quote_truncated(sv_wrap_cstr(line)));
}

const char *diagnose_exec_failure(const char *program, int exec_errno)
{
    struct shebang shebang = read_shebang(program);
    if (!shebang.line)
        return nullptr;
    if (shebang.interpreter) {
        bool is_interpreter_error = exec_errno == ENOENT || exec_errno == ENOTDIR ||
                                    exec_errno == ENOEXEC || exec_errno == EACCES;
        return is_interpreter_error ? format_interpreter_error(shebang.line, shebang.interpreter)
                                    : nullptr;
    }
    if (strncmp(shebang.line, "\177ELF", strlen("\177ELF")) == 0)
        return exec_errno == ENOENT ? "its ELF interpreter (dynamic loader) is missing" : nullptr;
    return exec_errno == ENOEXEC ? scratch_printf("invalid first line %s: expected a #! line",
                                                  quote_truncated(sv_wrap_cstr(shebang.line)))
                                 : nullptr;
}

/* Return true if `shebang` runs env on a command name, not on an option such as -S or on an
 * assignment, and Linux did not truncate that name. */
static bool is_plain_env_command(struct shebang shebang)
{
    return shebang.interpreter && strlen(shebang.line) < SHEBANG_LENGTH_MAX &&
           (strcmp(shebang.interpreter, "/usr/bin/env") == 0 ||
            strcmp(shebang.interpreter, "/bin/env") == 0) &&
           *shebang.argument != '\0' && *shebang.argument != '-' && !strchr(shebang.argument, '=');
}

const char *diagnose_env_failure(const char *program)
{
    struct shebang shebang = read_shebang(program);
    if (!is_plain_env_command(shebang))
        return nullptr;
    /* With PATH unset, env searches directories that depend on its C library. */
    bool is_search_known = getenv("PATH") || strchr(shebang.argument, '/');
    return is_search_known && !find_executable(shebang.argument)
               ? format_interpreter_error(shebang.line, shebang.argument)
               : nullptr;
}

const char *diagnose_carriage_return(const char *program)
{
    struct shebang shebang = read_shebang(program);
    return shebang.interpreter && ends_with_cr(shebang.line) ? CR_MESSAGE : nullptr;
}
