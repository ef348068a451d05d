/* How the tiler and the runner end, and what that means to a learner. */
#ifndef WORKER_PROGRAMS_HARNESS_STATUS_H
#define WORKER_PROGRAMS_HARNESS_STATUS_H

#include "common/message.h"
#include "common/protocol/verdict.h"
#include "worker/programs/harness/exit_status.h"

/* Prints a line of detail on standard error, and returns the status. */
enum harness_status harness_fail(enum harness_status status, const char *format, ...)
    G_GNUC_PRINTF(2, 3);

/* Takes any exit code but 0. Returns the verdict, and words the reason. */
enum verdict harness_status_explain(int exit_code, struct message *reason);

#endif
