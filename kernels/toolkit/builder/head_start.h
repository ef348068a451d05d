/*
 * A kernel is compiled from a generated file, which only running op_host can tell for sure. So that
 * it need not wait, its compile starts beside op_host's, from a guess. The result counts only if
 * the command and the file then prove to be the very same.
 */
#ifndef TOOLKIT_BUILDER_HEAD_START_H
#define TOOLKIT_BUILDER_HEAD_START_H

#include "kernels/toolkit/builder/command.h"

struct head_start {
    GPtrArray *command; /* NULL if none has started. */
    char *generated;    /* The text of the file that it compiles. */
};

void head_start_begin(struct head_start *head_start, const struct build *build);
/*
 * Takes the command out of the true ones if it is among them, and leaves it to end in their run.
 * Otherwise stops it, and removes what it made.
 */
void head_start_settle(struct head_start *head_start, const struct build *build,
                       GPtrArray *commands);

#endif
