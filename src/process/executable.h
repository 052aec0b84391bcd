/* The search for a command in PATH. */
#ifndef LIMN_EXECUTABLE_H
#define LIMN_EXECUTABLE_H

/* Return the path of the executable regular file that execvp would run for `name`: `name` itself,
 * or a string in scratch memory. If there is none, return nullptr and set errno as execvp does. */
const char *find_executable(const char *name);

#endif
