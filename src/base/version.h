/* The version of limn and of the judge. `make dist` reads it from this file. */
#ifndef LIMN_VERSION_H
#define LIMN_VERSION_H

#define LIMN_VERSION "1.5.0"

#endif
