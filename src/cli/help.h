/* The --help text. */
#ifndef LIMN_HELP_H
#define LIMN_HELP_H

/* Return the help text, in scratch memory. */
const char *format_help(void);

#endif
