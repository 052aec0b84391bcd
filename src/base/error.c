#include "base/error.h"

#include "base/status_line.h"

#include <stdlib.h>
#include <unistd.h>

static const char *program_name;
static void (*flush_hook)(void);

void set_program_name(const char *name)
{
    program_name = name;
}

void set_error_flush_hook(void (*flush)(void))
{
    flush_hook = flush;
}

void print_error(const char *message)
{
    if (flush_hook)
        flush_hook();
    /* A failed write to stderr cannot be reported. */
    (void)status_line_print(STDERR_FILENO, program_name, message);
}

[[noreturn]]
void die(const char *message)
{
    print_error(message);
    exit(EXIT_STATUS_ERROR);
}
