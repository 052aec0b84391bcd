/* The built-in job files, one for each puzzle. */
#ifndef LIMN_SUITES_H
#define LIMN_SUITES_H

/* For the help and for error messages. */
#define SUITE_NAMES "shelf, go or bezout"

/* Return the text of the suite `name`, ignoring case, or nullptr if there is no such suite. */
const char *find_suite(const char *name);

#endif
