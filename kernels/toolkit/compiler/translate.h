/* Turns preprocessed Ascend C into C++ that calls npupool/device_source.h. */
#ifndef TOOLKIT_COMPILER_TRANSLATE_H
#define TOOLKIT_COMPILER_TRANSLATE_H

#include "kernels/toolkit/compiler/options.h"

/*
 * Registers each kernel and rewrites each launch, leaving every token on its line. Given a folder
 * for launchers, also defines each kernel's aclrtlaunch function and writes its header there.
 */
char *translate(const char *text, const struct options *options, struct message *error);

#endif
