/* Runs g++ as the vendor's compiler would have run. */
#ifndef TOOLKIT_COMPILER_DRIVER_H
#define TOOLKIT_COMPILER_DRIVER_H

#include "kernels/toolkit/compiler/options.h"

/* Returns BUILD_REFUSED if a command failed, which has then said why. */
int driver_run(const struct options *options, struct message *error);

#endif
