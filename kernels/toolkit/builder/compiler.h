/* The compiler's command lines. A precompiled header fits only the flags that it was made with. */
#ifndef TOOLKIT_BUILDER_COMPILER_H
#define TOOLKIT_BUILDER_COMPILER_H

#include "kernels/toolkit/builder/command.h"

#define COMPILER_FRONT_END "bin/npu-cc"

/*
 * Each adds a command that compiles the source after its precompiled header, and returns it. A
 * kernel's command links too, and needs only its -o.
 */
GPtrArray *compiler_add_host(GPtrArray *commands, const struct build *build, const char *source);
GPtrArray *compiler_add_kernel(GPtrArray *commands, const struct build *build, const char *source);

/* Adds a folder of the project to the search for headers. */
void compiler_search(GPtrArray *command, const char *folder);

/* Makes the command link a shared library at `path`, against one of the toolkit's. */
int compiler_link(GPtrArray *command, const struct build *build, const char *path,
                  const char *library, struct message *error);

/* Precompiles the host's header, and the kernels' for each instruction set, in the toolkit. */
int compiler_precompile(struct message *error);

#endif
