/* Error messages on stderr, for every program in the project. Callers escape user-supplied text
 * with quote.h first. */
#ifndef LIMN_ERROR_H
#define LIMN_ERROR_H

/* Set the name that prefixes each message. `name` must remain valid until exit. */
void set_program_name(const char *name);

/* Register `flush` to run before each message, so that earlier output precedes the message. */
void set_error_flush_hook(void (*flush)(void));

/* Write "PROGRAM: MESSAGE" and a newline to stderr. Allocates no memory. */
void print_error(const char *message);

/* Print `message` as print_error does, and exit with EXIT_STATUS_ERROR. */
[[noreturn]]
void die(const char *message);

#endif
