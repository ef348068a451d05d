/* How the tiler and the runner end, and what that means to a learner. */
#ifndef WORKER_HARNESS_STATUS_H
#define WORKER_HARNESS_STATUS_H

#include "common/message.h"
#include "common/verdict.h"

/* The failures avoid the small numbers with which learners' code exits. */
enum harness_status {
    HARNESS_DONE = 0,
    HARNESS_BROKEN = 80,
    HARNESS_NOT_LOADED,
    HARNESS_NO_TILING_FUNCTION,
    HARNESS_TILING_FAILED,
    HARNESS_NO_BLOCKS,
    HARNESS_TILING_TOO_LARGE,
    HARNESS_NO_RECORD,
    HARNESS_CALL_REFUSED,
    HARNESS_OUT_OF_MEMORY,
    HARNESS_KERNEL_FAILED,
    HARNESS_GUARD_OVERWRITTEN,
};

/* Prints a line of detail on standard error, and returns the status. */
enum harness_status harness_fail(enum harness_status status, const char *format, ...)
    G_GNUC_PRINTF(2, 3);

/* Takes any exit code but 0. Returns the verdict, and words the reason. */
enum verdict harness_status_explain(int exit_code, struct message *reason);

#endif
